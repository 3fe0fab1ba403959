import "./variants.css";

import { lazy, type ReactNode, Suspense } from "react";

import { CopyButton } from "@/components/CopyButton";
import { Loading } from "@/components/Loading";

const Code = lazy(() => import("./Code"));

interface Props {
  name: string;
  code?: string | null;
  language: "cpp" | "assembly";
  /** The toolbar's controls. */
  children: ReactNode;
  footer?: ReactNode;
}

export function CodeCard({ name, code, language, children, footer }: Props) {
  return (
    <section className="card stack" aria-label="Code">
      <div className="toolbar">
        {children}
        <span className="code-copy">
          <CopyButton text={code ?? ""} label="Copy the code" />
        </span>
      </div>
      {code && (
        <Suspense fallback={<Loading />}>
          <Code key={code} name={name} code={code} language={language} />
        </Suspense>
      )}
      {footer}
    </section>
  );
}
