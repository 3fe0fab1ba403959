import type { Point } from "@/api/types";
import type { HeatmapCell } from "@/charts/heatmapFigure";
import { formatFigure, formatPercent } from "@/format/units";

import { type Metric, speedOf, THROUGHPUT } from "./metrics";

export { speedOf };

export const BEST = "★";
export const THROTTLED = "†";
export const FAULTS = { wrong: "Wrong output", "not-run": "Not run" };

export function fastest(points: Iterable<Point>): Point | undefined {
  let best: Point | undefined;
  for (const point of points) if ((speedOf(point) ?? 0) > (speedOf(best) ?? 0)) best = point;
  return best;
}

export function heatmapCell(
  name: string,
  point: Point | undefined,
  best: boolean,
  metric: Metric = THROUGHPUT,
): HeatmapCell {
  if (!point) return { value: null, text: "", hover: [name, "Not measured"] };
  if (point.status !== "ok") {
    const faulty = point.status === "wrong";
    const hover = [name, FAULTS[point.status], point.reason ?? ""];
    return { value: null, text: faulty ? "wrong" : "not run", hover, faulty };
  }
  const speed = speedOf(point);
  if (speed === null) {
    const text = point.verified ? "verified" : "no speed";
    return { value: null, text, hover: [name, point.reason ?? "No speed"] };
  }
  const value = metric.of(point) ?? null;
  const figure = value === null ? "n/a" : metric.format(value);
  const hover = [name, `${metric === THROUGHPUT ? figure : formatFigure(speed)} Gbps`];
  if (!["gbps", "cycles", "spread"].includes(metric.name)) hover.push(`${metric.title} ${figure}`);
  if (point.cycles_per_byte) hover.push(`${formatFigure(point.cycles_per_byte)} cycles per byte`);
  if (point.spread !== null) hover.push(`Spread ${formatPercent(point.spread)}`);
  if (point.throttled) hover.push("The clock was throttled");
  return { value, text: `${best ? BEST : ""}${figure}${point.throttled ? THROTTLED : ""}`, hover };
}
