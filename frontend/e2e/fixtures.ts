import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

const LOGIN_LINK = /(http:\/\/\S+#token=\S+)\s/;

/** A real `cipherlab serve` with its worker, on a free port, blind to any GPU and to our settings. */
async function serve(use) {
  const dataDir = await mkdtemp(join(tmpdir(), "cipherlab-browser-"));
  const token = randomBytes(24).toString("hex");
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("CIPHERLAB_"));
  const env = {
    ...Object.fromEntries(inherited),
    CIPHERLAB_ADMIN_TOKEN: token,
    CIPHERLAB_LOCK_DIR: join(dataDir, "locks"),
    CIPHERLAB_TUNING_DIR: join(dataDir, "tunings"),
    CUDA_VISIBLE_DEVICES: "",
  };
  const server = spawn("cipherlab", ["serve", "--port", "0", "--data-dir", dataDir], { env });
  const exited = once(server, "exit");
  let log = "";
  const printed = new Promise((resolve) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => {
        log += text;
        if (LOGIN_LINK.test(log)) resolve(LOGIN_LINK.exec(log)[1]);
      });
    }
  });
  try {
    const link = await Promise.race([printed, exited.then(() => null)]);
    if (!link) throw new Error(`cipherlab serve ended early:\n${log}`);
    await use({ link, token, url: new URL(link).origin });
  } finally {
    server.kill("SIGINT");
    await exited;
    await rm(dataDir, { recursive: true });
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  server: [({}, use) => serve(use), { scope: "worker", timeout: 120_000 }],

  baseURL: ({ server }, use) => use(server.url),

  /** The REST API, as a script would call it. */
  api: async ({ server, request }, use) => {
    const headers = { Authorization: `Bearer ${server.token}` };
    const call = async (method, path, data?) => {
      const response = await request.fetch(`/api/v1${path}`, { method, headers, data });
      await expect(response).toBeOK();
      return response.json();
    };
    await expect.poll(async () => (await call("GET", "/workers")).items.length).toBeGreaterThan(0);
    await use({
      get: (path) => call("GET", path),
      post: (path, data?) => call("POST", path, data),
    });
    // A test that failed must not leave the one worker busy for the next.
    for (const job of (await call("GET", "/jobs?state=running")).items)
      await call("POST", `/jobs/${job.id}/cancel`);
  },

  /** Logged in. A script error, a breach of the page's policy or a request elsewhere fails the test. */
  page: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(server.url)) faults.push(url);
    });
    await page.request.post("/api/v1/session", { data: { token: server.token } });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const stateOf = (page) => page.getByRole("status", { name: "State" });

export { expect };
