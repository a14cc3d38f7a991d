// Builds the playground into dist/web. Its addresses are relative, so any static host can serve it under any path.
import { fileURLToPath } from "node:url";
import { build } from "vite";

await build({ configFile: fileURLToPath(new URL("../web/vite.config.ts", import.meta.url)), logLevel: "warn" });
