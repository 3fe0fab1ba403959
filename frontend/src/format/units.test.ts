import { expect, test } from "vitest";

import { formatFigure, formatSeconds, formatSize } from "./units";

test("figures keep three digits and every whole one", () => {
  const figures = [0.012345, 1.2, 999.4, 999.6, 9312.7];
  expect(figures.map(formatFigure)).toEqual(["0.0123", "1.20", "999", "1,000", "9,313"]);
});

test("sizes are exact", () => {
  expect([1024, 1025, 3 * 2 ** 29].map(formatSize)).toEqual(["1 KiB", "1025 B", "1536 MiB"]);
});

test("times take a fitting unit", () => {
  expect([4.5e-7, 0.0021, 135].map(formatSeconds)).toEqual(["450 ns", "2.10 ms", "2 min 15 s"]);
});
