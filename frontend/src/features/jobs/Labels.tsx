import type { Job } from "@/api/types";

export function Labels({ job }: { job: Job }) {
  return Object.entries(job.spec.labels ?? {}).map(([name, value]) => (
    <span key={name} className="badge">
      {value ? `${name}: ${value}` : name}
    </span>
  ));
}
