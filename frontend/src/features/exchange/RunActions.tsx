import { GitCompareArrows, RotateCcw } from "lucide-react";
import { Link } from "react-router";

import type { Job } from "@/api/types";
import { isActive } from "@/features/jobs/describe";

import { ExportMenu } from "./ExportMenu";

const EXPORTABLE = ["benchmark", "trace", "inspect"];

/** What can be done with a benchmark, trace or inspection. */
export function RunActions({ job }: { job: Job }) {
  if (!EXPORTABLE.includes(job.kind)) return null;
  const benchmark = job.kind === "benchmark";
  return (
    <>
      <ExportMenu id={job.id} />
      {benchmark && !isActive(job) && (
        <Link className="button" to={`/compare?candidate=${job.id}`}>
          <GitCompareArrows /> Compare
        </Link>
      )}
      {benchmark && (
        <Link className="button" to={`/?from=${job.id}`}>
          <RotateCcw /> Edit and run again
        </Link>
      )}
    </>
  );
}
