import "./dataTable.css";
import "./toolbar.css";

import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useMemo } from "react";

import { useAddress } from "./useAddress";

const PAGE_ROWS = 100;

export interface Column<Row> {
  name: string;
  title: string;
  /** What it sorts by. Nulls go last. */
  value: (row: Row) => string | number | null | undefined;
  show?: (row: Row) => ReactNode;
  figure?: boolean;
}

interface Props<Row> {
  name: string;
  columns: Column<Row>[];
  rows: Row[];
  selected?: Row;
  onSelect: (row: Row) => void;
}

function sorted<Row>(rows: Row[], column: Column<Row> | undefined, sign: number) {
  if (!column) return rows;
  const keyed = rows.map((row) => ({ row, key: column.value(row) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (Number(a > b) - Number(a < b));
  });
  return keyed.map(({ row }) => row);
}

function Pager({ page, pages, go }: { page: number; pages: number; go: (page: number) => void }) {
  return (
    <div className="row apart">
      <button className="button" disabled={page === 1} onClick={() => go(page - 1)}>
        Previous
      </button>
      <span className="muted small">
        Page {page} of {pages}
      </span>
      <button className="button" disabled={page === pages} onClick={() => go(page + 1)}>
        Next
      </button>
    </div>
  );
}

/** Sortable and paged. The URL holds `sort` (with a minus for descending) and `page`. */
export function SortedTable<Row>({ name, columns, rows, selected, onSelect }: Props<Row>) {
  const address = useAddress();
  const sort = address.search.get("sort") ?? "";
  const descending = sort.startsWith("-");
  const by = columns.find((column) => column.name === sort.replace(/^-/, ""));
  const ordered = useMemo(() => sorted(rows, by, descending ? -1 : 1), [rows, by, descending]);
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const page = Math.max(1, Math.min(address.whole("page") ?? 1, pages));
  const shown = ordered.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS);
  const Arrow = descending ? ArrowDown : ArrowUp;

  function sortBy(column: Column<Row>) {
    const down = column === by ? !descending : column.figure;
    address.update({ sort: (down ? "-" : "") + column.name, page: null });
  }

  return (
    <>
      <div className="data-table sorted">
        <table aria-label={name}>
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  key={column.name}
                  className={column.figure ? "figure" : undefined}
                  aria-sort={column === by ? (descending ? "descending" : "ascending") : undefined}
                >
                  <button onClick={() => sortBy(column)}>
                    {column.title} {column === by && <Arrow />}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, place) => (
              <tr key={place} aria-current={row === selected} onClick={() => onSelect(row)}>
                {columns.map(({ name, value, show = value, figure }, i) => (
                  <td key={name} className={figure ? "figure" : undefined}>
                    {i ? show(row) : <button>{show(row) ?? "n/a"}</button>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pages > 1 && <Pager page={page} pages={pages} go={(page) => address.update({ page })} />}
    </>
  );
}
