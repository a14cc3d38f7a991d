import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "#prover", replacement: source("node/prover.ts") },
      { find: /^whowins$/, replacement: source("index.ts") },
      { find: /^whowins\/(games|node)$/, replacement: source("$1/index.ts") },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**"],
    // Only there to end a hang: no test measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
