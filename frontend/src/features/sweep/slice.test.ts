import { expect, test } from "vitest";

import { fastest, heatmapCell } from "./cells";
import { axesOf } from "./dimensions";
import { sliceOf } from "./slice";

const planOf = (cells) =>
  cells.map((cell, index) => ({
    index,
    engine: "cuda",
    cipher: "a",
    variant: "v",
    bytes: 1024,
    parameters: {},
    ...cell,
  }));
const byThreads = (cells) =>
  cells.flatMap((cell) => [32, 64].map((threads) => ({ ...cell, threads })));
const indexes = (slice) => slice.cells.map((row) => row.map((cell) => cell?.index));

test("a setting that follows from another is not an axis", () => {
  const plan = planOf(
    byThreads([{ variant: "fast", parameters: { layout: "auto" } }, { variant: "slow" }]),
  );
  expect(axesOf(plan).map(({ name }) => name)).toEqual(["variant", "threads"]);
});

const ragged = planOf(
  byThreads([
    { variant: "fast", parameters: { layout: "wide" } },
    { variant: "fast", parameters: { layout: "compact" } },
    { variant: "slow" },
  ]),
);

test("a third axis is a selector, and variants without it stay in view", () => {
  const slice = sliceOf(ragged, axesOf(ragged), { at: { layout: "compact" } });
  expect(slice.selectors).toMatchObject([{ options: ["wide", "compact"], value: "compact" }]);
  expect(indexes(slice)).toEqual([
    [2, 3],
    [4, 5],
  ]);
});

test("combinations outside the plan are holes", () => {
  const slice = sliceOf(ragged, axesOf(ragged), { x: "layout", at: { threads: "64" } });
  expect(slice.columns).toEqual(["wide", "compact", "n/a"]);
  expect(indexes(slice)).toEqual([
    [1, 3, undefined],
    [undefined, undefined, 5],
  ]);
});

test("every cell can be reached whichever axes are chosen", () => {
  const axes = axesOf(ragged);
  const names = [...axes.map(({ name }) => name), "unknown"];
  for (const x of names)
    for (const y of names)
      for (const cell of ragged) {
        const at = Object.fromEntries(axes.map((axis) => [axis.name, axis.of(cell)]));
        expect(sliceOf(ragged, axes, { x, y, at }).cells.flat()).toContain(cell);
      }
});

test("a single point is a grid of one", () => {
  const plan = planOf([{}]);
  expect(indexes(sliceOf(plan, axesOf(plan), { at: {} }))).toEqual([[0]]);
});

test("a wrong point has no speed and is never the fastest", () => {
  const good = { status: "ok", verified: true, gbps: 4321.4, spread: 0, throttled: true };
  const wrong = { status: "wrong", verified: false, gbps: 9000, reason: "block 3 differs" };
  expect(fastest([wrong, good])).toBe(good);
  expect(heatmapCell("", good, true)).toMatchObject({ value: 4321.4, text: "★4,321†" });
  expect(heatmapCell("", wrong, false)).toMatchObject({
    value: null,
    text: "wrong",
    hover: expect.arrayContaining(["block 3 differs"]),
  });
});
