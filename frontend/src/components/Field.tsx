import { type ReactNode, useEffect, useId, useRef } from "react";

import { sentence } from "@/format/text";

interface Common {
  name: string;
  hint?: ReactNode;
  error?: string;
}

interface Control {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

/** A field's error or hint. A new error takes the reader to its field. */
function Note({ id, hint, error }: Omit<Common, "name"> & { id: string }) {
  const note = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!error) return;
    const field = note.current?.parentElement;
    field?.querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: "center" });
  }, [error]);

  if (error)
    return (
      <p id={id} ref={note} className="field-error" role="alert">
        {sentence(error)}
      </p>
    );
  return hint ? (
    <p id={id} className="muted small">
      {hint}
    </p>
  ) : null;
}

/** One labelled control, which must take the attributes handed to `children`. */
export function Field({
  name,
  hint,
  error,
  children,
}: Common & { children: (control: Control) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label className="field-name" htmlFor={id}>
        {name}
      </label>
      {children({ id, "aria-describedby": `${id}-note`, "aria-invalid": Boolean(error) })}
      <Note id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}

/** Several controls under one name. */
export function FieldGroup({
  name,
  hint,
  error,
  actions,
  children,
}: Common & { actions?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <div className="field" role="group" aria-labelledby={id} aria-describedby={`${id}-note`}>
      <div className="row apart">
        <span className="field-name" id={id}>
          {name}
        </span>
        {actions && <span className="row">{actions}</span>}
      </div>
      {children}
      <Note id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}
