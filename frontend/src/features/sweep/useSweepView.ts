import { useMemo } from "react";

import type { Configuration } from "@/api/types";
import { type Changes, useAddress } from "@/components/useAddress";

import { axesOf, type Dimension } from "./dimensions";
import { facetsOf, sliceOf, type View } from "./slice";

const SELECTOR = "at.";

/** The planes in view and the open cell, kept in the URL as `x`, `y`, `at.AXIS`, `facet` and `cell`. */
export function useSweepView(plan: Configuration[]) {
  const address = useAddress();
  const { search } = address;
  const axes = useMemo(() => axesOf(plan), [plan]);
  const index = address.whole("cell");
  const selected = useMemo(() => plan.find((cell) => cell.index === index), [plan, index]);

  // The open cell decides the plane, so that it stays in view when the axes change.
  const valueAt = (axis: Dimension) =>
    (selected && axis.of(selected)) ?? search.get(SELECTOR + axis.name) ?? "";
  const asked = { x: search.get("x"), y: search.get("y"), facet: search.get("facet") };
  const inPlane = useMemo(() => {
    const { x, y } = sliceOf(plan, axes, { x: asked.x, y: asked.y, at: {} });
    return [x?.name, y?.name, asked.facet];
  }, [plan, axes, asked.x, asked.y, asked.facet]);
  // As text, so that moving within a plane does not cut it again.
  const others = axes.filter(({ name }) => !inPlane.includes(name));
  const at = Object.fromEntries(others.map((axis) => [axis.name, valueAt(axis)]));
  const wanted = JSON.stringify({ ...asked, at });
  const { slice, facet, planes } = useMemo(
    () => facetsOf(plan, axes, JSON.parse(wanted) as View),
    [plan, axes, wanted],
  );

  function update(changes: Changes) {
    const held = slice.selectors.map(({ axis, value }) => [SELECTOR + axis.name, value] as const);
    address.update({ ...Object.fromEntries(held), ...changes });
  }

  const [x, y] = [slice.x?.name, slice.y?.name];
  return {
    axes,
    slice,
    facet,
    planes,
    selected,
    setX: (name: string) => update({ x: name, y: name === y ? x : y }),
    setY: (name: string) => update({ y: name, x: name === x ? y : x }),
    setFacet: (name: string) => update({ facet: name }),
    setSelector: (name: string, value: string) => update({ [SELECTOR + name]: value, cell: null }),
    select: (cell: Configuration) => update({ cell: cell.index }),
  };
}

export type SweepViewState = ReturnType<typeof useSweepView>;
