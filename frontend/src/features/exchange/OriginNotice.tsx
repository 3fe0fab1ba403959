import type { Job } from "@/api/types";
import { Notice } from "@/components/Notice";

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

export const dayOf = (job: Job) => day.format(new Date(job.created_at));

/** Says so when a job did not run on this server. */
export function OriginNotice({ job }: { job: Job }) {
  if (job.origin === "submitted") return null;
  const where = job.kind === "inspect" ? "" : ` on ${job.device?.model ?? "unknown hardware"}`;
  return (
    <Notice tone="info">
      {job.origin === "example" ? "An example that came with cipherlab" : "An imported run"}, made
      {where} on {dayOf(job)}.{job.origin === "example" && " It never counts as a baseline."}
    </Notice>
  );
}
