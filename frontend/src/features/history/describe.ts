import type { Configuration } from "@/api/types";
import { formatSize } from "@/format/units";

export const MODES = ["ctr", "ecb", "cbc", "gcm"] as const;
export const OPERATIONS = ["encrypt", "decrypt", "keystream", "random"] as const;
export const SCOPES = ["kernel", "end-to-end"] as const;

export const formatChange = (share: number) =>
  `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}%`;

/** The size, and the launch settings that were not left to the engine. */
export function launchOf({ bytes, threads, blocks, streams, parameters }: Configuration) {
  const settings = Object.entries<unknown>({ threads, blocks, streams, ...parameters })
    .filter(([, value]) => value != null && value !== "auto")
    .map(([name, value]) => `${name} ${value}`);
  return [formatSize(bytes), ...settings].join(", ");
}

export const workOf = ({ mode, operation, scope }: Configuration) =>
  `${mode.toUpperCase()} ${operation}, ${scope} scope`;

export const shortCommit = (commit: string) => commit.replace(/^([0-9a-f]{8})[0-9a-f]{32,}$/, "$1");
