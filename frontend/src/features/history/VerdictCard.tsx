import { Flag } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import type { Job } from "@/api/types";
import { DataTable } from "@/components/DataTable";
import { Notice } from "@/components/Notice";
import { useMayWrite } from "@/features/session/useSession";
import { count } from "@/format/text";

import { baselineOf, namePoint, TONES } from "./describe";
import { MissingPoints } from "./MissingPoints";
import { useAccept, useDefaultBranch, useVerdict, type Verdict } from "./queries";
import { VerdictBadge } from "./VerdictBadge";
import { VerdictCells } from "./VerdictCells";

const FIRST_ROWS = 6;
const gravity = (verdict: Verdict) => Object.keys(TONES).indexOf(verdict);

export function VerdictCard({ job }: { job: Job }) {
  const [typed, setBranch] = useState<string>();
  const usual = useDefaultBranch().data?.name;
  const gated = job.gate?.requested ? job.gate.branch : null;
  const branch = typed ?? job.accepted_branch ?? gated ?? usual ?? "";
  const [all, setAll] = useState(false);
  const { data, error } = useVerdict(job.id, branch.trim());
  const accept = useAccept();
  const mayWrite = useMayWrite();
  const items = data?.items.toSorted((a, b) => gravity(a.verdict) - gravity(b.verdict)) ?? [];
  const fault = error ?? accept.error;
  return (
    <section className="card stack" aria-label="Verdict">
      <div className="row apart">
        <div className="row">
          <h2>Against the history of</h2>
          <input
            className="input short"
            aria-label="Baseline branch"
            value={branch}
            onChange={(event) => setBranch(event.target.value)}
          />
          {data && <VerdictBadge verdict={data.verdict} />}
        </div>
        {mayWrite && !job.excluded && items.some((item) => item.gbps) && (
          <button
            className="button"
            disabled={accept.isPending}
            onClick={() =>
              accept.mutate({ id: job.id, branch: branch.trim(), withdraw: data?.accepted })
            }
          >
            <Flag /> {data?.accepted ? "Withdraw acceptance" : "Accept as new baseline"}
          </button>
        )}
      </div>
      {fault && <Notice tone="bad">{fault.message}</Notice>}
      {job.acceptances.map(({ author, branch }) => (
        <Notice key={branch} tone="info">
          {author} accepted this run as the baseline of {branch}.
        </Notice>
      ))}
      {data &&
        job.gate &&
        (job.gate.branch !== data.branch || job.gate.verdict !== data.verdict) && (
          <Notice tone="info" title={`What its gate said then, against ${baselineOf(job.gate)}`}>
            <p className="summary">{job.gate.summary}</p>
          </Notice>
        )}
      {data && <p className="muted summary">{data.summary}</p>}
      {data && (
        <DataTable
          label="Verdicts"
          of={["Series", "Verdict", "Gbps", "Baseline", "Change"]}
          figures={["Gbps", "Baseline", "Change"]}
        >
          {items.slice(0, all ? undefined : FIRST_ROWS).map(({ configuration, ...item }) => {
            const name = namePoint(configuration);
            return (
              <tr key={configuration.index} title={item.reason ?? undefined}>
                <td>{item.gbps ? <Link to={`/trends/${item.series_id}`}>{name}</Link> : name}</td>
                <VerdictCells item={item} />
              </tr>
            );
          })}
        </DataTable>
      )}
      {!all && items.length > FIRST_ROWS && (
        <button className="text-button" onClick={() => setAll(true)}>
          Show all {count(items.length, "point")}
        </button>
      )}
      {data && <MissingPoints points={data.missing} />}
    </section>
  );
}
