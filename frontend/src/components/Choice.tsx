import "./toolbar.css";

export interface Option {
  name: string;
  title: string;
}

export const optionsOf = (names: readonly (string | number)[]): Option[] =>
  names.map((name) => ({ name: String(name), title: String(name) }));

interface Props {
  name: string;
  value: string;
  options: Option[];
  onChange: (value: string) => void;
}

/** A toolbar's drop-down list. */
export function Choice({ name, value, options, onChange }: Props) {
  return (
    <label className="toolbar-control">
      <span className="muted small">{name}</span>
      <select
        className="input"
        aria-label={name}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        {options.map((option) => (
          <option key={option.name} value={option.name}>
            {option.title}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The same choice, for options that have an order. */
export function Slider({ name, value, options, onChange }: Props) {
  const at = options.findIndex((option) => option.name === value);
  const width = `${Math.max(...options.map(({ title }) => title.length))}ch`;
  return (
    <label className="toolbar-control">
      <span className="muted small">{name}</span>
      <input
        type="range"
        aria-label={name}
        aria-valuetext={options[at]?.title}
        max={options.length - 1}
        value={at}
        onChange={(event) => onChange(options[event.target.valueAsNumber]?.name ?? value)}
      />
      <span style={{ minWidth: width }}>{options[at]?.title}</span>
    </label>
  );
}
