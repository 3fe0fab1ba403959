import type { ReactNode } from "react";

interface Props {
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, children, actions }: Props) {
  return (
    <div className="page-header">
      <div className="stack">
        <title>{`${title} · cipherlab`}</title>
        <h1>{title}</h1>
        <div className="row muted">{children}</div>
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
