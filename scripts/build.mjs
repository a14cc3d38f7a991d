// Builds the WebAssembly kernels, then the library and the command, then (without --no-web) the playground.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function run(script, ...args) {
  try {
    // All output goes to standard error, so that `npm pack` prints the tarball's name alone.
    execFileSync(process.execPath, [script, ...args], { stdio: ["ignore", 2, 2] });
  } catch {
    process.exit(1);
  }
}

const withWeb = !process.argv.includes("--no-web");
if (withWeb) rmSync("dist", { recursive: true, force: true });
run("scripts/build-kernels.mjs");
run("node_modules/typescript/bin/tsc", "--noCheck");
run("scripts/build-bin.mjs");
if (withWeb) run("scripts/build-web.mjs");
