import { expect, test } from "./fixtures";

const [SHARED, PER_BANK] = ["example-trace-shared", "example-trace-shared-per-bank"];

const region = (within, name) =>
  within.getByRole("region", { name, exact: typeof name === "string" });
const figure = (within, name) => within.locator(".figures > div", { hasText: name }).locator("dd");

test("two layouts side by side show their conflicts, down to one look-up", async ({
  page,
  api,
}) => {
  const { memory, profile } = await api.get(`/jobs/${SHARED}/trace`);
  await page.goto(`/jobs/${SHARED}`);
  await page.getByLabel("Beside").selectOption(PER_BANK);
  const [left, right] = ["shared", "shared-per-bank"].map((v) => region(page, `Trace of ${v}`));
  const mean = (of) => (of.transactions / of.requests).toFixed(2);
  await expect(figure(left, "Wavefronts a request")).toHaveText(mean(memory));
  await expect(figure(right, "Wavefronts a request")).toHaveText("1.00");

  await expect(left).toContainText(
    `Bank conflicts bind this kernel: a request takes ${mean(memory)} wavefronts where 1 would do`,
  );
  await expect(right).toContainText("The number of look-ups binds this kernel");
  await expect(left.getByRole("term")).toContainText(["Request", "Bank", "Wavefront"]);

  const costs = region(left, /^Cost of/).getByRole("application");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight"]) {
    const before = page.url();
    await costs.press(key);
    await expect(page).not.toHaveURL(before);
    await expect(costs.locator(".shapelayer path")).toHaveCount(2);
  }
  await page.reload();
  const request = memory.first_warp.filter(({ round }) => round === 3)[1];
  await expect(left).toContainText(
    `Round 3, look-up 2 of the first warp: ${request.transactions} wavefronts`,
  );
  await expect(figure(left, "Wavefronts a request in round 3")).toHaveText(mean(memory.rounds[2]));

  const banks = region(right, /^Banks of/);
  await banks.getByRole("application").press("ArrowDown");
  await expect(banks).toContainText(/Thread 0, bank 0, Byte \d+, 1 different word here/);

  await page.getByRole("radio", { name: "Profile" }).click();
  await expect(left).toContainText(profile.shared_load_conflicts.toLocaleString("en"));
  await expect(left).toContainText("The L1 cache with shared memory binds this kernel");
});

test("a slow and a tuned kernel share a time axis, but not a scale of cost", async ({ page }) => {
  await page.goto("/jobs/example-trace-global?beside=example-trace-tuned");
  const [slow, tuned] = ["global", "tuned"].map((v) => region(page, `Trace of ${v}`));
  await expect(slow).toContainText("Scattered look-ups hold this kernel back");
  await expect(figure(slow, "Requests a byte")).toHaveText("0.375");
  await expect(figure(tuned, "Requests a byte")).toHaveText(/^0\.3[23]/);
  await expect(region(slow, /^Cost of/).locator("figcaption")).toContainText(/0\d\d sectors/);
  await expect(region(tuned, /^Cost of/).locator("figcaption")).toContainText("04 wavefronts");

  await page.getByRole("radio", { name: "Threads" }).click();
  await expect(tuned).toContainText("so the grid does not bind this kernel");
  const ticks = (card) => card.getByRole("application").locator(".xtick text");
  await expect(ticks(slow)).toContainText(["0", "0.4", "1"]);
  await expect(ticks(tuned)).toHaveText(await ticks(slow).allTextContents());
});

test("blocks and streams are shown over time @whole", async ({ page, api }) => {
  const { blocks } = await api.get("/jobs/example-trace-waves/trace");
  await page.goto("/jobs/example-trace-waves");
  await expect(figure(page, "Waves")).toHaveText("4.55");
  await expect(page.getByText("The last of 5 waves is only 55% full")).toBeVisible();
  await expect(figure(page, "Blocks each")).toHaveText(/^\d+ to \d+$/);
  await page.getByRole("application").press("ArrowDown");
  const first = blocks.spans.findIndex(({ multiprocessor }) => multiprocessor === 0);
  await expect(page.getByRole("note", { name: "Open cell" })).toContainText(`Block ${first} ran`);
  const warps = page.getByRole("img", { name: /^Warps on multiprocessor 0/ });
  await expect(warps.locator(".barlayer .point")).toHaveCount(2 * 16);
  await page.getByRole("radio", { name: "Memory" }).click();
  await expect(page.getByText("looks up no table")).toBeVisible();

  const { streams } = await api.get("/jobs/example-trace-with-copies/trace");
  await page.goto("/jobs/example-trace-with-copies");
  await expect(page.getByText("The link to the host binds this run")).toBeVisible();
  await expect(page.locator(".barlayer .point")).toHaveCount(streams.length);
  await expect(page.locator(".ytick")).toHaveText([1, 2, 3, 4].map((n) => `Stream ${n}`));
});

test("a chart can be left while it is being drawn @whole", async ({ page }) => {
  await page.goto("/jobs/example-trace-waves");
  const threads = page.getByRole("radio", { name: "Threads" });
  const memory = await page.getByRole("radio", { name: "Memory" }).elementHandle();
  for (let steps = 0; steps < 6; steps++) {
    await expect(page.locator(".heatmaplayer image").first()).toBeVisible();
    await page.getByRole("application").evaluate(
      async (chart, [memory, steps]) => {
        chart.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
        // Plotly draws in a chain of promises, and each turn leaves at a later link of it.
        for (let step = 0; step < steps; step++) await null;
        memory.click();
      },
      [memory, steps],
    );
    await expect(page.getByText("looks up no table")).toBeVisible();
    await threads.click();
  }
});

test("a variant's page has an example's listing, and compiles its own @whole", async ({
  page,
  api,
}) => {
  await api.get("/workers");
  await page.goto("/variants");
  await page.getByRole("link", { name: "shared", exact: true }).click();
  await expect(region(page, "Source")).toContainText("// A cipher on four tables of 256 words.");
  await expect(page.getByRole("row", { name: "LDS" })).toContainText("192");
  await expect(page.getByRole("row", { name: "Memory throughput" })).toContainText(/9[\d.]+%/);
  await expect(page.getByRole("button", { name: "Trace" })).toBeDisabled();

  await page.getByLabel("Cipher").selectOption("aes-256");
  await expect(page.getByText("Not compiled here yet")).toBeVisible();
  await page.getByLabel("Compile for").selectOption("sm_75");
  await page.getByRole("button", { name: "Compile" }).click();
  await expect(page.getByRole("row", { name: "LDS" })).toContainText("224");
  await page.getByRole("radio", { name: "PTX" }).click();
  await expect(region(page, "PTX")).toContainText(".target sm_75");

  await page.goto("/variants/reference/lea-128/scalar");
  await expect(page.getByLabel("File")).toHaveValue("lea/reference.c");
});
