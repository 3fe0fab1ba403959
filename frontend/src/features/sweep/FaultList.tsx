import type { Point } from "@/api/types";

import { FAULTS } from "./cells";
import { type Dimension, nameCell } from "./dimensions";

const MAX_NAMED_CELLS = 6;

interface Props {
  points: Point[];
  axes: Dimension[];
  onSelect: (point: Point) => void;
}

/** Why cells have no speed, in every plane of the sweep, one line a reason. */
export function FaultList({ points, axes, onSelect }: Props) {
  const faults = new Map<
    string,
    { status: keyof typeof FAULTS; reason: string | null; cells: Point[] }
  >();
  for (const point of points) {
    const { status, reason } = point;
    if (status === "ok") continue;
    const fault = faults.get(status + reason) ?? { status, reason, cells: [] };
    fault.cells.push(point);
    faults.set(status + reason, fault);
  }
  if (!faults.size) return null;
  return (
    <section className="card stack" aria-label="Cells without a speed">
      <h2>Cells without a speed</h2>
      {[...faults].map(([key, { status, reason, cells }]) => (
        <div key={key}>
          <p>
            <span className={`badge ${status === "wrong" ? "bad" : ""}`}>{FAULTS[status]}</span>{" "}
            {reason}
          </p>
          <div className="sweep-fault-cells small muted">
            {cells.slice(0, MAX_NAMED_CELLS).map((cell) => (
              <button key={cell.index} className="text-button" onClick={() => onSelect(cell)}>
                {nameCell(cell, axes)}
              </button>
            ))}
            {cells.length > MAX_NAMED_CELLS && `and ${cells.length - MAX_NAMED_CELLS} more`}
          </div>
        </div>
      ))}
    </section>
  );
}
