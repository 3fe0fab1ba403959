import { Field } from "@/components/Field";

/** Keeps a browser from remembering, correcting or spell-checking what is typed. */
export const HEX_INPUT = {
  className: "input mono",
  autoComplete: "off",
  autoCapitalize: "off",
  autoCorrect: "off",
  spellCheck: false,
};

interface Props {
  name: string;
  value: string;
  onChange: (value: string) => void;
  placeholder: string;
  hint: string;
  required?: boolean;
  error?: string;
}

export function HexField({ name, hint, error, onChange, ...input }: Props) {
  return (
    <Field name={name} hint={hint} error={error}>
      {(control) => (
        <input
          {...control}
          {...HEX_INPUT}
          {...input}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
