import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  // Plotly is one large chunk, fetched when the first chart is drawn.
  build: { chunkSizeWarningLimit: 1600 },
  server: { proxy: { "/api": { target: process.env.CIPHERLAB_URL ?? "http://127.0.0.1:8000" } } },
  test: { include: ["src/**/*.test.ts"] },
});
