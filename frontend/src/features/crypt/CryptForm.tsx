import { useState } from "react";

import { placeError } from "@/api/client";
import type { CryptSpec } from "@/api/types";
import { Segments } from "@/components/Segments";
import { SelectField, WorkForm } from "@/features/workbench/WorkForm";
import type { Offer } from "@/features/workbench/WorkPage";
import { capitalise, distinct } from "@/format/text";

import { FileField } from "./FileField";
import { HexField } from "./HexField";
import { KeyField } from "./KeyField";
import { ModeNotice } from "./ModeNotice";
import type { useCryptJob } from "./useCryptJob";

const GCM_IV_DIGITS = 24;

type Settings = Required<Pick<CryptSpec, "kind" | "mode" | "engine" | "padding" | "key">> & {
  cipher: string;
  iv: string;
  aad: string;
};

interface Props extends Offer {
  mutation: ReturnType<typeof useCryptJob>["mutation"];
}

export function CryptForm({ catalogue, engines, mutation }: Props) {
  const [file, setFile] = useState<File>();
  const [settings, setSettings] = useState<Settings>({
    kind: "encrypt",
    cipher: catalogue.ciphers[0]?.name ?? "",
    mode: "gcm",
    engine: "auto",
    padding: "pkcs7",
    key: "",
    iv: "",
    aad: "",
  });
  const change = (changes: Partial<Settings>) => setSettings((now) => ({ ...now, ...changes }));
  const cipher = catalogue.ciphers.find(({ name }) => name === settings.cipher);
  if (!cipher) return null;

  const { kind } = settings;
  const hasGcm = cipher.modes.includes("gcm");
  const mode = cipher.modes.includes(settings.mode) ? settings.mode : "ctr";
  const authenticated = mode === "gcm";
  const takesIv = mode !== "ecb";
  const padded = mode === "ecb" || mode === "cbc";
  const errors = placeError(mutation.error, [
    "input",
    "cipher",
    "mode",
    "engine",
    "key",
    ...(takesIv ? ["iv"] : []),
    ...(authenticated ? ["aad"] : []),
  ]);
  const bind = <K extends keyof Settings>(field: K) => ({
    name: capitalise(field),
    value: settings[field],
    onChange: (value: Settings[K]) => change({ [field]: value }),
    error: errors.at(field),
  });

  function submit() {
    const iv = (takesIv && settings.iv.trim()) || null;
    const aad = (authenticated && settings.aad.trim()) || null;
    if (file)
      mutation.mutate({
        file,
        spec: { ...settings, cipher: settings.cipher as CryptSpec["cipher"], mode, iv, aad },
      });
  }

  return (
    <WorkForm
      action={capitalise(kind)}
      pending={mutation.isPending}
      error={errors.general}
      onSubmit={submit}
    >
      {/* An IV typed for decryption must not be used to encrypt something else. */}
      <Segments
        name="Direction"
        options={["encrypt", "decrypt"]}
        value={kind}
        onChange={(kind) => change({ kind, iv: "" })}
      />
      <FileField file={file} onChange={setFile} error={errors.at("input")} />
      <div className="fields">
        <SelectField {...bind("cipher")} options={catalogue.ciphers.map(({ name }) => name)} />
        <Segments
          {...bind("mode")}
          value={mode}
          options={distinct([...(hasGcm ? ["gcm" as const] : []), ...cipher.modes])}
        />
        {padded && <Segments {...bind("padding")} options={["pkcs7", "none"]} />}
        <Segments
          {...bind("engine")}
          options={distinct(["auto" as const, ...engines, settings.engine])}
        />
      </div>
      <ModeNotice mode={mode} cipher={cipher.name} hasGcm={hasGcm} />
      <KeyField {...bind("key")} bytes={cipher.key_bytes} canGenerate={kind === "encrypt"} />
      {takesIv && (
        <HexField
          {...bind("iv")}
          name="IV"
          required={kind === "decrypt"}
          placeholder={`${authenticated ? GCM_IV_DIGITS : 2 * cipher.block_bytes} hex digits`}
          hint={
            kind === "encrypt"
              ? "Leave it empty for a random one, shown with the result. Never use an IV twice with one key."
              : "The IV that the file was encrypted with."
          }
        />
      )}
      {authenticated && (
        <HexField
          {...bind("aad")}
          name="Associated data"
          placeholder="Optional, in hex"
          hint="Checked but not encrypted, and kept with the job. Decryption needs the same bytes."
        />
      )}
    </WorkForm>
  );
}
