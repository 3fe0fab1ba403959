import type { ReactNode } from "react";

import { FieldGroup } from "./Field";

interface Props<T> {
  name: string;
  options: readonly T[];
  values: readonly T[];
  onChange: (values: T[]) => void;
  describe?: (option: T) => string | undefined;
  hint?: ReactNode;
  error?: string;
  children?: ReactNode;
}

/** A choice of any number of options. Values are reported in the options' order. */
export function Chips<T extends string | number>({
  options,
  values,
  onChange,
  describe,
  children,
  ...field
}: Props<T>) {
  const toggle = (toggled: T) =>
    onChange(options.filter((option) => values.includes(option) !== (option === toggled)));
  const actions = options.length > 3 && (
    <>
      <button type="button" className="text-button" onClick={() => onChange([...options])}>
        All
      </button>
      <button type="button" className="text-button" onClick={() => onChange([])}>
        None
      </button>
    </>
  );
  return (
    <FieldGroup {...field} actions={actions}>
      <div className="chips">
        {options.map((option) => (
          <label key={option} className="chip" title={describe?.(option)}>
            <input
              type="checkbox"
              checked={values.includes(option)}
              onChange={() => toggle(option)}
            />
            {option}
          </label>
        ))}
        {children}
      </div>
    </FieldGroup>
  );
}
