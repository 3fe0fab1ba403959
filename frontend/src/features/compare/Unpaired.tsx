import { Link } from "react-router";

import type { Configuration } from "@/api/types";
import { DataTable } from "@/components/DataTable";
import { namePoint, workOf } from "@/features/history/describe";
import { count } from "@/format/text";
import { formatFigure } from "@/format/units";

import type { Differences } from "./useDifferences";

const MOST_ROWS = 50;

interface ListProps {
  role: string;
  job: string;
  points: { configuration: Configuration; gbps: number | null }[];
}

function List({ role, job, points }: ListProps) {
  if (!points.length) return null;
  const title = `Only in the ${role}`;
  return (
    <div className="stack tight">
      <h3>
        {title}: {count(points.length, "point")}
      </h3>
      <DataTable label={title} of={["Point", "Work", "Gbps"]} figures={["Gbps"]}>
        {points.slice(0, MOST_ROWS).map(({ configuration: cell, gbps }) => (
          <tr key={cell.index}>
            <td>
              <Link to={`/jobs/${job}?cell=${cell.index}`}>{namePoint(cell)}</Link>
            </td>
            <td>{workOf(cell)}</td>
            <td className="figure">{gbps !== null && formatFigure(gbps)}</td>
          </tr>
        ))}
      </DataTable>
      {points.length > MOST_ROWS && (
        <p className="muted small">And {points.length - MOST_ROWS} more.</p>
      )}
    </div>
  );
}

/** Each run's points that have no partner in the other. */
export function Unpaired({ base, candidate, differences, missing }: Differences) {
  const lost = missing.map((point) => ({ ...point, gbps: point.baseline_gbps }));
  const added = [...differences.values()].filter(({ baseline_index }) => baseline_index === null);
  if (!lost.length && !added.length) return null;
  return (
    <section className="card stack" aria-label="Points with no partner">
      <h2>Points with no partner</h2>
      <div className="columns">
        <List role="base" job={base} points={lost} />
        <List role="candidate" job={candidate} points={added} />
      </div>
    </section>
  );
}
