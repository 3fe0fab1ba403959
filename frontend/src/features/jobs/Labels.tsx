import type { Job } from "@/api/types";
import { shortCommit } from "@/features/history/describe";

export function Labels({ job }: { job: Job }) {
  return Object.entries(job.spec.labels ?? {}).map(([name, value]) => (
    <span key={name} className="badge" title={value}>
      {value ? `${name}: ${name === "commit" ? shortCommit(value) : value}` : name}
    </span>
  ));
}
