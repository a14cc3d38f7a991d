import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    include: ["test/browser/**/*.test.ts"],
    // One browser at a time: the tests keep a core busy on purpose.
    fileParallelism: false,
    // Only there to end a hang: no test measures speed.
    testTimeout: 600_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
