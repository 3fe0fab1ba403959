import { useId } from "react";

import { capitalise } from "@/format/text";

interface Props<T> {
  name: string;
  options: readonly T[];
  titles?: Partial<Record<string, string>>;
  value: T;
  onChange: (value: T) => void;
}

/** Chooses among a few views. Its name is for screen readers alone. */
export function Switch<T extends string>({ name, options, titles, value, onChange }: Props<T>) {
  const group = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={name}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {titles?.[option] ?? capitalise(option)}
        </label>
      ))}
    </div>
  );
}
