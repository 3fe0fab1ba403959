import "./presets.css";

import { Link } from "react-router";

import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { AutotuneForm } from "@/features/autotune/AutotuneForm";
import { distinct } from "@/format/text";

import { type PresetSummary, usePresets } from "./queries";
import { RunButton } from "./RunButton";

function Group({ source, presets }: { source: string | null; presets: PresetSummary[] }) {
  return (
    <section className="card stack tight">
      <h2>{source ? presets[0]?.title.split(",")[0] : "This hardware"}</h2>
      {source && <p className="muted small">{source}</p>}
      <ul className="preset-list">
        {presets.map((preset) => (
          <li key={preset.name}>
            <div>
              <Link to={preset.name}>{preset.title}</Link>
              <p className="muted small">{preset.description}</p>
            </div>
            <RunButton preset={preset} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function PresetListPage() {
  const presets = usePresets();
  const all = presets.data ?? [];
  return (
    <>
      <PageHeader title="Presets">
        Rerun a paper's experiment here, and read the result beside the published one.
      </PageHeader>
      {presets.data ? (
        <div className="with-aside">
          <div className="stack">
            {distinct(all.map(({ source }) => source)).map((source) => (
              <Group
                key={source}
                source={source}
                presets={all.filter((preset) => preset.source === source)}
              />
            ))}
          </div>
          <AutotuneForm />
        </div>
      ) : (
        <Pending what="the presets" queries={[presets]} />
      )}
    </>
  );
}
