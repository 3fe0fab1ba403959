import type { components } from "@/api/schema";
import type { Point } from "@/api/types";
import type { HeatmapCell } from "@/charts/heatmapFigure";
import { formatFigure } from "@/format/units";

type Judged = components["schemas"]["PointComparison"];

/** One point of the candidate run against its counterpart. */
export interface Difference extends Judged {
  /** The two runs' own samples overlap, or the verdict found no change that matters. */
  withinNoise: boolean;
}

export const UNCONFIRMED = "?";

export function differenceOf(judged: Judged, point?: Point, counterpart?: Point): Difference {
  const scatter = (point?.spread ?? 0) + (counterpart?.spread ?? 0);
  const small = Math.abs(judged.change ?? 0) <= Math.max(scatter, judged.min_effect);
  const withinNoise = judged.verdict === "same" || (judged.verdict === "inconclusive" && small);
  return { ...judged, withinNoise };
}

export function formatChange(change: number): string {
  const digits = Math.abs(change) < 0.1 ? 1 : 0;
  const percent = Math.abs(100 * change).toFixed(digits);
  return `${Number(percent) ? (change < 0 ? "−" : "+") : ""}${percent}%`;
}

export function verdictOf({ verdict, withinNoise, change }: Difference): string {
  if (withinNoise) return "Within the noise";
  if (verdict === "inconclusive") return `${(change ?? 0) < 0 ? "Slower" : "Faster"}, unconfirmed`;
  const names = { "no-baseline": "No counterpart", "not-run": "Not run", failed: "Failed" };
  return { ...names, faster: "Faster", slower: "Slower", same: "The same" }[verdict];
}

/** Half the speed and twice the speed are equally far from the middle of the scale. */
export const onScale = (change: number) => Math.log2(1 + change);

export function differenceCell(name: string, difference?: Difference): HeatmapCell {
  if (!difference) return { value: null, text: "", hover: [name, "Not measured"] };
  const { change, gbps, baseline_gbps, verdict, withinNoise, reason } = difference;
  if (change === null || gbps === null || baseline_gbps === null) {
    const faulty = verdict === "failed";
    const hover = [name, verdictOf(difference), reason ?? ""];
    return { value: null, text: faulty ? "failed" : "n/a", hover, faulty };
  }
  const mark = verdict === "inconclusive" && !withinNoise ? UNCONFIRMED : "";
  const speeds = `${formatFigure(baseline_gbps)} to ${formatFigure(gbps)} Gbps`;
  return {
    value: withinNoise ? null : onScale(change),
    text: formatChange(change) + mark,
    hover: [name, `${formatChange(change)}: ${speeds}`, verdictOf(difference)],
  };
}
