import type { Point } from "@/api/types";
import type { HeatmapCell } from "@/charts/heatmapFigure";
import { formatFigure, formatPercent } from "@/format/units";

export const BEST = "★";
export const THROTTLED = "†";
export const FAULTS = { wrong: "Wrong output", "not-run": "Not run" };

/** Only checked output has a speed. */
export const speedOf = (point?: Point) =>
  point?.status === "ok" && point.verified ? point.gbps : null;

export function fastest(points: Iterable<Point>): Point | undefined {
  let best: Point | undefined;
  for (const point of points) if ((speedOf(point) ?? 0) > (speedOf(best) ?? 0)) best = point;
  return best;
}

export function heatmapCell(name: string, point: Point | undefined, best: boolean): HeatmapCell {
  if (!point) return { value: null, text: "", hover: [name, "Not measured"] };
  if (point.status !== "ok") {
    const faulty = point.status === "wrong";
    const hover = [name, FAULTS[point.status], point.reason ?? ""];
    return { value: null, text: faulty ? "wrong" : "not run", hover, faulty };
  }
  const value = speedOf(point);
  if (value === null) {
    const text = point.verified ? "verified" : "no speed";
    return { value, text, hover: [name, point.reason ?? "No speed"] };
  }
  const figure = formatFigure(value);
  const hover = [name, `${figure} Gbps`];
  if (point.cycles_per_byte) hover.push(`${formatFigure(point.cycles_per_byte)} cycles per byte`);
  if (point.spread !== null) hover.push(`Spread ${formatPercent(point.spread)}`);
  if (point.throttled) hover.push("The clock was throttled");
  return { value, text: `${best ? BEST : ""}${figure}${point.throttled ? THROTTLED : ""}`, hover };
}
