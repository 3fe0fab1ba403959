interface Props {
  label: string;
  detail?: string;
  done?: number;
  total?: number | null;
}

export function Progress({ label, detail, done, total }: Props) {
  return (
    <div className="stack tight">
      <div className="row apart small muted">
        <span>{label}</span>
        <span>{detail}</span>
      </div>
      <progress aria-label={label} value={total ? done : undefined} max={total ?? undefined} />
    </div>
  );
}
