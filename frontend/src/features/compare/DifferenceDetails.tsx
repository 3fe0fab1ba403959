import { Link } from "react-router";

import { Facts } from "@/components/Facts";
import { sentence } from "@/format/text";
import { formatFigure, formatPercent } from "@/format/units";

import { type Difference, formatChange, verdictOf } from "./differences";

const TONES: Partial<Record<Difference["verdict"], string>> = {
  faster: "good",
  slower: "bad",
  failed: "bad",
};

interface Props {
  name: string;
  difference: Difference;
  base: string;
  candidate: string;
}

export function DifferenceDetails({ name, difference, base, candidate }: Props) {
  const { change, verdict, reason, detectable, baseline_index, configuration } = difference;
  const link = (job: string, cell: number | null, gbps: number | null) =>
    cell !== null && (
      <Link to={`/jobs/${job}?cell=${cell}`}>
        {gbps === null ? "No speed" : `${formatFigure(gbps)} Gbps`}
      </Link>
    );
  return (
    <aside className="card stack" aria-label="Cell details">
      <h2>{name}</h2>
      <div className="stack tight">
        {change !== null && (
          <p className="sweep-speed">
            <strong>{formatChange(change)}</strong>
          </p>
        )}
        <div className="row">
          <span className={`badge ${TONES[verdict] ?? ""}`}>{verdictOf(difference)}</span>
        </div>
      </div>
      {reason && <p className="muted">{sentence(reason)}</p>}
      <Facts
        of={{
          Base: link(base, baseline_index, difference.baseline_gbps),
          Candidate: link(candidate, configuration.index, difference.gbps),
          "Smallest change that matters": formatPercent(difference.min_effect),
          "Smallest loss it can confirm": detectable !== null && formatPercent(detectable),
        }}
      />
      {verdict === "inconclusive" && !difference.withinNoise && (
        <p className="muted small">
          The change is larger than the samples' spread. More runs of the base would show whether it
          is also larger than the noise between runs.
        </p>
      )}
    </aside>
  );
}
