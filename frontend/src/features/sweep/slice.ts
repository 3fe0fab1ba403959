import type { Configuration } from "@/api/types";
import { distinct } from "@/format/text";

import { type Dimension, valuesOf } from "./dimensions";

/** What the reader asked for. Anything missing or not in the sweep takes its default. */
export interface View {
  x?: string | null;
  y?: string | null;
  facet?: string | null;
  at: Record<string, string>;
}

/** A plane through a sweep. Every grid position holds at most one cell: nothing is averaged. */
export interface Slice {
  x?: Dimension;
  y?: Dimension;
  selectors: { axis: Dimension; options: string[]; value: string }[];
  columns: string[];
  rows: string[];
  cells: (Configuration | undefined)[][];
}

export function sliceOf(plan: Configuration[], axes: Dimension[], view: View): Slice {
  const named = (name?: string | null) => axes.find((axis) => axis.name === name);
  const y =
    named(view.y) ?? [named("variant"), ...axes].find((axis) => axis && axis.name !== view.x);
  const others = axes.filter((axis) => axis !== y);
  const x = others.find((axis) => axis.name === view.x) ?? others.at(-1);

  let shown = plan;
  const selectors: Slice["selectors"] = [];
  for (const axis of others.filter((other) => other !== x)) {
    const options = valuesOf(axis, shown);
    const usual = axis.name === "bytes" ? options.at(-1) : options[0]; // large sizes say the most
    const value = options.find((option) => option === view.at[axis.name]) ?? usual;
    if (value === undefined) continue;
    selectors.push({ axis, options, value });
    // A variant that lacks a parameter stays in view whichever value is chosen.
    shown = shown.filter((cell) => (axis.of(cell) ?? value) === value);
  }

  const label = (cell: Configuration, axis?: Dimension) => (axis ? (axis.of(cell) ?? "n/a") : "");
  const columns = distinct(shown.map((cell) => label(cell, x)));
  const rows = distinct(shown.map((cell) => label(cell, y)));
  const cells: Slice["cells"] = rows.map(() => columns.map(() => undefined));
  const rowOf = new Map(rows.map((name, i) => [name, cells[i]]));
  const columnOf = new Map(columns.map((name, i) => [name, i]));
  for (const cell of shown) {
    const row = rowOf.get(label(cell, y));
    if (row) row[columnOf.get(label(cell, x)) ?? 0] = cell;
  }
  return { x, y, selectors, columns, rows, cells };
}

/** More planes than this are too small, and too slow to draw; the axis stays a selector. */
export const MOST_FACETS = 12;

export interface Plane extends Slice {
  /** The facet's value, or empty for the only plane. */
  name: string;
}

/** The slice, and the planes to draw: one for each value of the facet, if there is one. */
export function facetsOf(plan: Configuration[], axes: Dimension[], view: View) {
  const slice = sliceOf(plan, axes, view);
  const facet = slice.selectors.find(
    ({ axis, options }) => axis.name === view.facet && options.length <= MOST_FACETS,
  );
  const planes: Plane[] = facet?.options.map((name) => ({
    ...sliceOf(plan, axes, { ...view, at: { ...view.at, [facet.axis.name]: name } }),
    name,
  })) ?? [{ ...slice, name: "" }];
  return { slice, facet: facet?.axis, planes };
}
