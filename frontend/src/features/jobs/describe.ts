import type { Job } from "@/api/types";
import { abridge, capitalise } from "@/format/text";
import { formatSeconds } from "@/format/units";

export const isActive = ({ state }: Pick<Job, "state">) =>
  state === "queued" || state === "running";

export function titleOf({ spec }: Job): string {
  if (spec.kind === "trace" || spec.kind === "inspect") {
    const kernel = [spec.cipher, spec.variant].filter(Boolean).join(" ");
    return `${spec.kind === "trace" ? "Trace" : "Listing"} of ${kernel}`;
  }
  if (spec.kind === "benchmark") return `Benchmark of ${abridge(spec.ciphers)}`;
  return `${capitalise(spec.kind)} with ${spec.cipher}`;
}

export function settingsOf({ spec }: Job): string {
  if (spec.kind === "trace")
    return `${spec.mode?.toUpperCase()} ${spec.operation}, ${spec.scope} scope`;
  const more = spec.kind === "benchmark" ? ` ${spec.operation}, ${spec.scope} scope` : " mode";
  return `${spec.mode?.toUpperCase()}${more}`;
}

export function durationOf({ started_at, finished_at }: Job): string | null {
  if (!started_at || !finished_at) return null;
  return formatSeconds((Date.parse(finished_at) - Date.parse(started_at)) / 1000);
}
