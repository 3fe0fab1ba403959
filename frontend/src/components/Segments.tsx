import { type ReactNode, useId } from "react";

import { FieldGroup } from "./Field";

interface Props<T> {
  name: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
  hint?: ReactNode;
  error?: string;
}

/** A choice of one among a few. */
export function Segments<T extends string>({ options, value, onChange, ...field }: Props<T>) {
  const group = useId();
  return (
    <FieldGroup {...field}>
      <div className="segments">
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={group}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {option}
          </label>
        ))}
      </div>
    </FieldGroup>
  );
}
