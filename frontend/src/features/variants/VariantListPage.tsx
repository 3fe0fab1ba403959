import "./variants.css";

import { Link } from "react-router";

import { useCatalogue } from "@/api/resources";
import { Choice, optionsOf } from "@/components/Choice";
import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { useAddress } from "@/components/useAddress";

import { variantPath } from "./paths";
import { Traits } from "./Traits";

export function VariantListPage() {
  const [catalogue, address] = [useCatalogue(), useAddress()];
  if (!catalogue.data) return <Pending what="the catalogue" queries={[catalogue]} />;

  const names = catalogue.data.ciphers.map(({ name }) => name);
  const cipher = address.oneOf("cipher", ["aria-128", ...names]);
  const variants = catalogue.data.variants.filter(({ ciphers }) => ciphers.includes(cipher));
  const choice = (
    <Choice
      name="Cipher"
      value={cipher}
      options={optionsOf(names)}
      onChange={(cipher) => address.update({ cipher })}
    />
  );
  return (
    <>
      <PageHeader title="Variants" actions={choice}>
        The ways to run a cipher on each engine. The first is the default.
      </PageHeader>
      {catalogue.data.engines.map(({ name: engine, description }) => {
        const own = variants.filter((variant) => variant.engine === engine);
        return (
          own.length > 0 && (
            <section key={engine} className="card variant-list" aria-label={engine}>
              <h2>
                {engine} <span className="muted small">{description}</span>
              </h2>
              {own.map((variant) => (
                <div key={variant.name}>
                  <Link to={variantPath({ engine, cipher, variant: variant.name })}>
                    {variant.name}
                  </Link>
                  <p>{variant.description}</p>
                  <Traits variant={{ ...variant, credit: null }} />
                </div>
              ))}
            </section>
          )
        );
      })}
    </>
  );
}
