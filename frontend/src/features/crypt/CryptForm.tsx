import { type FormEvent, useState } from "react";

import { placeError } from "@/api/client";
import { liveEngines } from "@/api/resources";
import type { Catalogue, CryptSpec, Device } from "@/api/types";
import { Field } from "@/components/Field";
import { Notice } from "@/components/Notice";
import { Segments } from "@/components/Segments";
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

interface Props {
  catalogue: Catalogue;
  devices: Device[];
  mutation: ReturnType<typeof useCryptJob>["mutation"];
}

export function CryptForm({ catalogue, devices, mutation }: Props) {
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
  const change = (changes: Partial<Settings>) => setSettings({ ...settings, ...changes });
  const cipher = catalogue.ciphers.find(({ name }) => name === settings.cipher);
  if (!cipher) return null;

  const { kind } = settings;
  const hasGcm = cipher.modes.includes("gcm");
  const mode = cipher.modes.includes(settings.mode) ? settings.mode : "ctr";
  const authenticated = mode === "gcm";
  const live = liveEngines(catalogue, devices);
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

  function submit(event: FormEvent) {
    event.preventDefault();
    const iv = (takesIv && settings.iv.trim()) || null;
    const aad = (authenticated && settings.aad.trim()) || null;
    if (file)
      mutation.mutate({
        file,
        spec: { ...settings, cipher: settings.cipher as CryptSpec["cipher"], mode, iv, aad },
      });
  }

  return (
    <form className="card stack" onSubmit={submit}>
      {/* An IV typed for decryption must not be used to encrypt something else. */}
      <Segments
        name="Direction"
        options={["encrypt", "decrypt"]}
        value={kind}
        onChange={(kind) => change({ kind, iv: "" })}
      />
      <FileField file={file} onChange={setFile} error={errors.at("input")} />
      <div className="fields">
        <Field name="Cipher" error={errors.at("cipher")}>
          {(control) => (
            <select
              {...control}
              className="input"
              value={cipher.name}
              onChange={(event) => change({ cipher: event.target.value })}
            >
              {catalogue.ciphers.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        </Field>
        <Segments
          {...bind("mode")}
          value={mode}
          options={distinct([...(hasGcm ? ["gcm" as const] : []), ...cipher.modes])}
        />
        {padded && <Segments {...bind("padding")} options={["pkcs7", "none"]} />}
        <Segments
          {...bind("engine")}
          options={distinct(["auto" as const, ...live.map(({ name }) => name), settings.engine])}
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
      {errors.general && <Notice tone="bad">{errors.general}</Notice>}
      <div className="row">
        <button className="button primary large" disabled={mutation.isPending}>
          {capitalise(kind)}
        </button>
      </div>
    </form>
  );
}
