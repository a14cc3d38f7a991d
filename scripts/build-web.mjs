// Builds the playground into dist/web. Its addresses are relative, so any static host can serve it under any path.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
await build({ configFile: "web/vite.config.ts", logLevel: "warn" });

// On a host where Z3 cannot run, the page offers the command. It is packed from a copy that has no scripts,
// since `npm pack` would run this build again.
const copy = mkdtempSync(join(tmpdir(), "whowins-pack-"));
const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync(join(copy, "package.json"), JSON.stringify(manifest, null, 2));
for (const path of ["dist", "src/games", "LICENSE"]) cpSync(path, join(copy, path), { recursive: true });
// An outer `npm pack` hands its own flags down through the environment.
const flags = "--silent --no-dry-run --no-json --pack-destination .";
const tarball = execSync(`npm pack ${flags}`, { cwd: copy, encoding: "utf8" }).trim();
cpSync(join(copy, tarball), "dist/web/whowins.tgz");
rmSync(copy, { recursive: true });

// Z3's own script must not be bundled: its threads load it again by its address.
for (const name of ["z3-built.js", "z3-built.wasm"])
  cpSync(`node_modules/z3-solver/build/${name}`, `dist/web/z3/${name}`);
