import type { Job } from "@/api/types";
import { Notice } from "@/components/Notice";
import { formatDay } from "@/format/units";

/** Says so when a job did not run on this server. */
export function OriginNotice({ job }: { job: Job }) {
  if (job.origin === "submitted") return null;
  const day = formatDay(job.created_at);
  if (job.kind === "inspect")
    return <Notice tone="info">This listing was made elsewhere, from the source of {day}.</Notice>;
  const made = `${job.device?.model ?? "unknown hardware"} on ${day}`;
  if (job.origin === "imported") return <Notice tone="info">Imported. It ran on {made}.</Notice>;
  return (
    <Notice tone="info" title={job.spec.labels?.example}>
      {job.note} This example ran on {made}, and never counts as a baseline.
    </Notice>
  );
}
