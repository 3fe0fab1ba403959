import { GitCompareArrows, RotateCcw, ScrollText } from "lucide-react";
import { Link } from "react-router";

import type { Job } from "@/api/types";
import { isActive } from "@/features/jobs/describe";

import { ExportMenu } from "./ExportMenu";

const EXPORTABLE = ["benchmark", "trace", "inspect"];

/** What can be done with a benchmark, trace or inspection. */
export function RunActions({ job }: { job: Job }) {
  if (!EXPORTABLE.includes(job.kind)) return null;
  const benchmark = job.kind === "benchmark";
  const { preset, "preset-run": run } = job.spec.labels ?? {};
  const fromForm = job.spec.kind === "benchmark" && !job.spec.autotune && !job.spec.kernels?.length;
  return (
    <>
      <ExportMenu id={job.id} />
      {benchmark && !isActive(job) && (
        <Link className="button" to={`/compare?candidate=${job.id}`}>
          <GitCompareArrows /> Compare
        </Link>
      )}
      {preset && run && (
        <Link
          className="button"
          to={`/presets/${encodeURIComponent(preset)}?run=${encodeURIComponent(run)}`}
        >
          <ScrollText /> See the preset
        </Link>
      )}
      {fromForm && !run && (
        <Link className="button" to={`/?from=${job.id}`}>
          <RotateCcw /> Edit and run again
        </Link>
      )}
    </>
  );
}
