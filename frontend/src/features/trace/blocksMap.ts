import type { Trace } from "@/api/types";
import type { HeatmapData, Position } from "@/charts/heatmapFigure";
import { formatSeconds, timeUnit } from "@/format/units";

type Blocks = Trace["blocks"];

export const COLOURINGS = ["wave", "resident"] as const;

export const formatNanoseconds = (time: number) => formatSeconds(time / 1e9);

const slicesOf = (blocks: Blocks) => blocks.resident[0]?.length ?? 1;

export function blocksMap(blocks: Blocks, colouring: (typeof COLOURINGS)[number]): HeatmapData {
  const slices = slicesOf(blocks);
  const [unit, factor] = timeUnit(blocks.duration_ns / 1e9);
  const times = Array.from({ length: slices }, (_, i) =>
    String(Number(((i * blocks.duration_ns) / slices / 1e9 / factor).toPrecision(3))),
  );
  let max = colouring === "resident" ? blocks.capacity : 0;
  const cells = blocks.resident.map((row, place) =>
    row.map((resident, i) => {
      const wave = blocks.wave[place]?.[i] ?? null;
      const value = wave && (colouring === "wave" ? wave : resident);
      max = Math.max(max, value ?? 0);
      const state = wave ? [`Wave ${wave}`, `Resident blocks: ${resident}`] : ["Idle"];
      return {
        value,
        text: "",
        hover: [`Multiprocessor ${place} at ${times[i]} ${unit}`, ...state],
      };
    }),
  );
  return {
    x: { title: `Time, ${unit}`, labels: times, step: Math.ceil(slices / 8) },
    y: {
      title: "Multiprocessor",
      labels: cells.map((_, i) => String(i)),
      step: cells.length > 32 ? 12 : 1,
    },
    cells,
    max,
    pictureHeight: Math.max(160, 4 * cells.length),
  };
}

/** The blocks that were resident in one cell, each with its number in the grid. */
export function blocksAt(blocks: Blocks, { row, column }: Position) {
  const slice = blocks.duration_ns / slicesOf(blocks);
  return [...blocks.spans.entries()].filter(
    ([, span]) =>
      span.multiprocessor === row &&
      span.start_ns < (column + 1) * slice &&
      span.end_ns > column * slice,
  );
}
