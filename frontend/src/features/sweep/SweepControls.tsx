import type { SweepViewState } from "./useSweepView";

interface ChoiceProps {
  name: string;
  value: string;
  options: { name: string; title: string }[];
  onChange: (value: string) => void;
}

function Choice({ name, value, options, onChange }: ChoiceProps) {
  return (
    <label>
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

export function SweepControls({ view }: { view: SweepViewState }) {
  const { x, y, selectors } = view.slice;
  if (!x || !y) return null;
  return (
    <div className="sweep-controls">
      <Choice name="Rows" value={y.name} options={view.axes} onChange={view.setY} />
      <Choice name="Columns" value={x.name} options={view.axes} onChange={view.setX} />
      {selectors.map(({ axis, options, value }) => (
        <Choice
          key={axis.name}
          name={axis.title}
          value={value}
          options={options.map((name) => ({ name, title: name }))}
          onChange={(chosen) => view.setSelector(axis.name, chosen)}
        />
      ))}
    </div>
  );
}
