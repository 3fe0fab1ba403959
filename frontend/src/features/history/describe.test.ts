import { expect, test } from "vitest";

import { launchOf } from "./describe";

test("a launch counts its threads, and leaves out what the engine chose", () => {
  const parameters = { tables: "shared", way: "auto" };
  expect(launchOf({ bytes: 4096, threads: 1, blocks: null, streams: 4, parameters })).toBe(
    "4 KiB, 1 thread, 4 streams, tables shared",
  );
});
