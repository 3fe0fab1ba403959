import { expect, test } from "vitest";

import { differenceCell, differenceOf } from "./differences";

const cell = (verdict, change, spread = 0.001) => {
  const judged = { verdict, change, min_effect: 0.05, gbps: 1 + change, baseline_gbps: 1 };
  return differenceCell("", differenceOf(judged, { spread }, { spread }));
};

test("half and twice the speed are equally far from the middle", () => {
  expect(cell("slower", -0.5)).toMatchObject({ value: -1, text: "−50%" });
  expect(cell("faster", 1)).toMatchObject({ value: 1, text: "+100%" });
});

test("a change inside the noise keeps its figure but loses its colour", () => {
  expect(cell("same", 0.02)).toMatchObject({ value: null, text: "+2.0%" });
  expect(cell("inconclusive", -0.12, 0.08)).toMatchObject({ value: null, text: "−12%" });
  expect(cell("inconclusive", -0.12)).toMatchObject({ value: Math.log2(0.88), text: "−12%?" });
});
