import { useMemo } from "react";
import { useSearchParams } from "react-router";

import type { Configuration } from "@/api/types";

import { axesOf } from "./dimensions";
import { sliceOf } from "./slice";

const SELECTOR = "at.";

/** The plane in view and the open cell, kept in the URL as `x`, `y`, `at.AXIS` and `cell`. */
export function useSweepView(plan: Configuration[]) {
  const [search, setSearch] = useSearchParams();
  const axes = useMemo(() => axesOf(plan), [plan]);
  const slice = useMemo(() => {
    const at = Object.fromEntries(
      axes.map(({ name }) => [name, search.get(SELECTOR + name) ?? ""]),
    );
    return sliceOf(plan, axes, { x: search.get("x"), y: search.get("y"), at });
  }, [plan, axes, search]);

  function update(changes: Record<string, string | null | undefined>) {
    const next = new URLSearchParams(search);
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
    selected: plan.find((cell) => String(cell.index) === search.get("cell")),
    setX: (name: string) => update({ x: name, y: name === y ? x : y }),
    setY: (name: string) => update({ y: name, x: name === x ? y : x }),
    setSelector: (name: string, value: string) => update({ [SELECTOR + name]: value, cell: null }),
    /** Open a cell, and turn the selectors to its plane. */
    select(cell: Configuration) {
      const hidden = axes.filter(
        (axis) => axis !== slice.x && axis !== slice.y && axis.of(cell) !== null,
      );
      const plane = Object.fromEntries(hidden.map((axis) => [SELECTOR + axis.name, axis.of(cell)]));
      update({ ...plane, cell: String(cell.index) });
    },
  };
}

export type SweepViewState = ReturnType<typeof useSweepView>;
