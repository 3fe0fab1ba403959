import type { Configuration, Job } from "@/api/types";
import { capitalise, count } from "@/format/text";
import { formatSize } from "@/format/units";

import type { Verdict } from "./queries";

export const SCOPES = ["kernel", "end-to-end"] as const;

/** The gravest first. */
export const TONES: Record<Verdict, string> = {
  failed: "bad",
  slower: "bad",
  inconclusive: "warn",
  faster: "good",
  same: "info",
  "no-baseline": "",
  "not-run": "",
};

export const nameVerdict = (verdict: Verdict) => capitalise(verdict.replace("-", " "));

export const formatChange = (share: number) =>
  `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}%`;

/** The size, and the launch settings that were not left to the engine. */
export function launchOf({ bytes, threads, blocks, streams, parameters }: Configuration) {
  const counts = Object.entries({ thread: threads, block: blocks, stream: streams }).flatMap(
    ([noun, n]) => (n == null ? [] : count(n, noun)),
  );
  const settings = Object.entries(parameters)
    .filter(([, value]) => value !== "auto")
    .map(([name, value]) => `${name} ${value}`);
  return [formatSize(bytes), ...counts, ...settings].join(", ");
}

export const namePoint = (configuration: Configuration) =>
  `${configuration.cipher} ${configuration.variant}, ${launchOf(configuration)}`;

export const workOf = ({ mode, operation, scope }: Configuration) =>
  `${mode.toUpperCase()} ${operation}, ${scope} scope`;

export const shortCommit = (commit: string) => commit.replace(/^([0-9a-f]{8})[0-9a-f]{32,}$/, "$1");

export const baselineOf = ({ branch, baseline_job_id: id }: NonNullable<Job["gate"]>) =>
  branch ?? (id ? `job ${id.slice(0, 8)}` : "the baseline that it carried");

export const nameBranch = (branch: string) => branch || "no branch";
