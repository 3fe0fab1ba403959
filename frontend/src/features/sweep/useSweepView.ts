import { useMemo } from "react";
import { useSearchParams } from "react-router";

import type { Configuration } from "@/api/types";

import { axesOf, type Dimension } from "./dimensions";
import { sliceOf } from "./slice";

const SELECTOR = "at.";

/** The plane in view and the open cell, kept in the URL as `x`, `y`, `at.AXIS` and `cell`. */
export function useSweepView(plan: Configuration[]) {
  const [search, setSearch] = useSearchParams();
  const axes = useMemo(() => axesOf(plan), [plan]);
  const selected = plan.find((cell) => String(cell.index) === search.get("cell"));
  const slice = useMemo(() => {
    // The open cell decides the plane, so that it stays in view when the axes change.
    const valueAt = (axis: Dimension) =>
      (selected && axis.of(selected)) ?? search.get(SELECTOR + axis.name) ?? "";
    const at = Object.fromEntries(axes.map((axis) => [axis.name, valueAt(axis)]));
    return sliceOf(plan, axes, { x: search.get("x"), y: search.get("y"), at });
  }, [plan, axes, search, selected]);

  function update(changes: Record<string, string | null | undefined>) {
    const next = new URLSearchParams(search);
    for (const { axis, value } of slice.selectors) next.set(SELECTOR + axis.name, value);
    for (const [name, value] of Object.entries(changes)) {
      if (value == null) next.delete(name);
      else next.set(name, value);
    }
    setSearch(next, { replace: true });
  }

  const [x, y] = [slice.x?.name, slice.y?.name];
  return {
    axes,
    slice,
    selected,
    setX: (name: string) => update({ x: name, y: name === y ? x : y }),
    setY: (name: string) => update({ y: name, x: name === x ? y : x }),
    setSelector: (name: string, value: string) => update({ [SELECTOR + name]: value, cell: null }),
    select: (cell: Configuration) => update({ cell: String(cell.index) }),
  };
}

export type SweepViewState = ReturnType<typeof useSweepView>;
