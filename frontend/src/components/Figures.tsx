import "./toolbar.css";

/** A few headline figures. One that is null or undefined is left out. */
export function Figures({ of }: { of: Record<string, string | number | null | undefined> }) {
  return (
    <dl className="figures">
      {Object.entries(of).map(
        ([name, value]) =>
          value != null && (
            <div key={name}>
              <dt className="muted small">{name}</dt>
              <dd>{value.toLocaleString("en")}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
