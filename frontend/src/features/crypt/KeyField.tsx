import { Dices, Save } from "lucide-react";

import { CopyButton } from "@/components/CopyButton";
import { Field } from "@/components/Field";
import { IconButton } from "@/components/IconButton";

/** Keeps a browser from remembering, correcting or spell-checking what is typed. */
export const HEX_INPUT = {
  className: "input mono",
  autoComplete: "off",
  autoCapitalize: "off",
  autoCorrect: "off",
  spellCheck: false,
};

function randomHex(bytes: number) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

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
          <CopyButton text={value} label="Copy the key" />
          {value && (
            <IconButton icon={Save} label="Save the key to a file" onClick={() => saveKey(value)} />
          )}
        </div>
      )}
    </Field>
  );
}
