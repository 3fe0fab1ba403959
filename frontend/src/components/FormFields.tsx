import type { ComponentProps, FormEvent } from "react";

import { Field } from "./Field";

interface Labelled {
  label: string;
  name: string;
  hint?: string;
  error?: string;
}

/** An input whose value stays in its form until `onFields` reads it. */
export function TextField({ label, hint, error, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Field name={label} hint={hint} error={error}>
      {(control) => <input {...control} className="input" {...input} />}
    </Field>
  );
}

export function SelectField({
  label,
  hint,
  error,
  ...select
}: Labelled & ComponentProps<"select">) {
  return (
    <Field name={label} hint={hint} error={error}>
      {(control) => <select {...control} className="input" {...select} />}
    </Field>
  );
}

/** A submit handler that is given each field's text by name, and a way to empty the form. */
export const onFields =
  (handle: (text: (name: string) => string, reset: () => void) => void) =>
  (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    handle(
      (name) => String(data.get(name) ?? ""),
      () => form.reset(),
    );
  };
