import { DataTable } from "@/components/DataTable";
import { Notice } from "@/components/Notice";

import { formatChange, namePoint, shortCommit } from "./describe";
import { useGateVerdict } from "./queries";
import { VerdictBadge } from "./VerdictBadge";
import { VerdictCells } from "./VerdictCells";

const FIGURES = ["Gbps", "Baseline", "Change", "Between", "Pairs"];

interface Props {
  id: string;
  against: { ref?: string; commit?: string | null };
}

/** How a gate's code fared in turns with the baseline that the job carried. */
export function GateCard({ id, against: { ref = "", commit } }: Props) {
  const { data, error } = useGateVerdict(id);
  return (
    <section className="card stack" aria-label="Gate">
      <div className="row">
        <h2 className="summary">In turns with {shortCommit(ref)}</h2>
        {commit && commit !== ref && <code className="muted">{shortCommit(commit)}</code>}
        {data && <VerdictBadge verdict={data.verdict} />}
      </div>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {data && <p className="muted summary">{data.summary}</p>}
      {data && (
        <DataTable label="Pairs" of={["Point", "Verdict", ...FIGURES]} figures={FIGURES}>
          {data.items.map(({ configuration, ...item }) => (
            <tr key={configuration.index} title={item.reason ?? undefined}>
              <td>{namePoint(configuration)}</td>
              <VerdictCells item={item} />
              <td className="figure">{item.interval?.map(formatChange).join(" and ")}</td>
              <td className="figure">{item.pairs > 0 && item.pairs.toLocaleString("en")}</td>
            </tr>
          ))}
        </DataTable>
      )}
    </section>
  );
}
