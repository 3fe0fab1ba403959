import "./dataTable.css";

import type { ReactNode } from "react";

interface Props {
  label: string;
  /** The columns' headings. */
  of: string[];
  /** The headings of columns of figures, whose cells take the class `figure`. */
  figures?: string[];
  children: ReactNode;
}

/** Rows under headings. On a narrow screen it scrolls sideways, not the page. */
export function DataTable({ label, of, figures = [], children }: Props) {
  return (
    <div className="data-table">
      <table aria-label={label}>
        <thead>
          <tr>
            {of.map((heading) => (
              <th key={heading} className={figures.includes(heading) ? "figure" : undefined}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
