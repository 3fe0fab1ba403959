import { Dices, FolderOpen, Save } from "lucide-react";
import { type ChangeEvent, useRef } from "react";

import { CopyButton } from "@/components/CopyButton";
import { Field } from "@/components/Field";
import { IconButton } from "@/components/IconButton";

import { HEX_INPUT } from "./HexField";
import { keyFromFile, toHex } from "./keyFile";

const randomHex = (bytes: number) => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

function saveKey(key: string) {
  const href = URL.createObjectURL(new Blob([`${key}\n`]));
  Object.assign(document.createElement("a"), { href, download: "cipherlab.key" }).click();
  URL.revokeObjectURL(href);
}

interface Props {
  value: string;
  bytes: number;
  canGenerate: boolean;
  onChange: (key: string) => void;
  error?: string;
}

export function KeyField({ value, bytes, canGenerate, onChange, error }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  async function load({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) onChange(await keyFromFile(file, bytes));
    target.value = "";
  }
  return (
    <Field
      name="Key"
      error={error}
      hint="Keep your own copy: the server erases the key when the job ends, and this page forgets it when you leave."
    >
      {(control) => (
        <div className="row crypt-key">
          <input
            {...control}
            {...HEX_INPUT}
            required
            placeholder={`${2 * bytes} hex digits`}
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
          {canGenerate && (
            <button type="button" className="button" onClick={() => onChange(randomHex(bytes))}>
              <Dices /> Generate
            </button>
          )}
          <IconButton
            icon={FolderOpen}
            label="Read the key from a file"
            onClick={() => chooser.current?.click()}
          />
          <input ref={chooser} type="file" hidden onChange={(event) => void load(event)} />
          <CopyButton text={value} label="Copy the key" />
          {value && (
            <IconButton icon={Save} label="Save the key to a file" onClick={() => saveKey(value)} />
          )}
        </div>
      )}
    </Field>
  );
}
