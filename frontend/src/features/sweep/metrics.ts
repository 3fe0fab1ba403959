import type { Point } from "@/api/types";
import { formatFigure, formatPercent, formatSeconds } from "@/format/units";

/** A figure that a sweep can be coloured by. */
export interface Metric {
  name: string;
  title: string;
  heading: string;
  unit: string;
  /** Titles an axis of bare values. */
  axis: string;
  of: (point: Point) => number | null | undefined;
  format: (value: number) => string;
}

/** Only checked output has a speed. */
export const speedOf = (point?: Point) =>
  point?.status === "ok" && point.verified ? point.gbps : null;

const hundredfold = (share?: number | null) => (share == null ? null : 100 * share);
const percent = (value: number) => formatPercent(value / 100);

export const THROUGHPUT: Metric = {
  name: "gbps",
  title: "Throughput",
  heading: "Throughput in Gbps",
  unit: "Gbps",
  axis: "Gbps",
  of: speedOf,
  format: formatFigure,
};

export const METRICS: Metric[] = [
  THROUGHPUT,
  {
    name: "time",
    title: "Time",
    heading: "Median time",
    unit: "median time",
    axis: "Seconds",
    of: (point) => point.median_seconds,
    format: formatSeconds,
  },
  {
    name: "limit",
    title: "Share of limit",
    heading: "Share of the hardware limit (modelled)",
    unit: "of the limit",
    axis: "% of the limit",
    of: (point) => hundredfold(point.limit?.share),
    format: percent,
  },
  {
    name: "spread",
    title: "Spread",
    heading: "Spread of the samples",
    unit: "spread",
    axis: "Spread, %",
    of: (point) => hundredfold(point.spread),
    format: (value) => `${Number(value.toPrecision(2))}%`,
  },
  {
    name: "cycles",
    title: "Cycles per byte",
    heading: "Cycles per byte",
    unit: "cycles per byte",
    axis: "Cycles per byte",
    of: (point) => point.cycles_per_byte,
    format: formatFigure,
  },
  {
    name: "registers",
    title: "Registers",
    heading: "Registers a thread",
    unit: "registers",
    axis: "Registers",
    of: (point) => point.launch?.registers,
    format: String,
  },
  {
    name: "occupancy",
    title: "Occupancy",
    heading: "Occupancy",
    unit: "occupancy",
    axis: "Occupancy, %",
    of: (point) => hundredfold(point.launch?.occupancy),
    format: percent,
  },
];

/** Throughput, and whichever others some point has. */
export const metricsOf = (points: Point[]) =>
  METRICS.filter((metric) => metric === THROUGHPUT || points.some((p) => metric.of(p) != null));
