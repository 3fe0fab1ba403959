import { X } from "lucide-react";

import { FieldGroup } from "@/components/Field";
import { IconButton } from "@/components/IconButton";
import { HEX_INPUT } from "@/features/crypt/HexField";
import { capitalise } from "@/format/text";

export const NO_PAIR = { plaintext: "", ciphertext: "" };
const MOST_PAIRS = 8;

type Pair = typeof NO_PAIR;

interface Props {
  value: Pair[];
  onChange: (pairs: Pair[]) => void;
  blockBytes: number;
  error?: string;
}

export function PairsField({ value: pairs, onChange, blockBytes, error }: Props) {
  const add = pairs.length < MOST_PAIRS && (
    <button type="button" className="text-button" onClick={() => onChange([...pairs, NO_PAIR])}>
      Add a pair
    </button>
  );
  return (
    <FieldGroup
      name="Known pairs"
      hint={`One block of each, as ${2 * blockBytes} hex digits. A key must fit them all.`}
      error={error}
      actions={add}
    >
      {pairs.map((pair, at) => (
        <div key={at} className="row">
          {(["plaintext", "ciphertext"] as const).map((side) => (
            <input
              key={side}
              {...HEX_INPUT}
              required
              aria-label={`${capitalise(side)} ${at + 1}`}
              placeholder={capitalise(side)}
              value={pair[side]}
              onChange={({ target }) =>
                onChange(pairs.map((old, n) => (n === at ? { ...old, [side]: target.value } : old)))
              }
            />
          ))}
          {pairs.length > 1 && (
            <IconButton
              icon={X}
              label={`Remove pair ${at + 1}`}
              onClick={() => onChange(pairs.filter((_, n) => n !== at))}
            />
          )}
        </div>
      ))}
    </FieldGroup>
  );
}
