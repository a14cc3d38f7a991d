// Builds the WebAssembly kernels, then the library and the command, then (without --no-web) the playground.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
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

/** Whether dist/ holds a module whose source has moved or gone. `tsc` never removes one, and it would be bundled. */
function hasStaleModule() {
  const modules = readdirSync("dist", { recursive: true }).filter((file) => /^(?!(bin|web)[/\\]).*\.js$/.test(file));
  return modules.some((file) => !existsSync(`src/${file.replace(/js$/, "ts")}`));
}

const withWeb = !process.argv.includes("--no-web");
if (withWeb) rmSync("dist", { recursive: true, force: true });
else if (existsSync("dist") && hasStaleModule()) {
  for (const name of readdirSync("dist")) if (name !== "web") rmSync(`dist/${name}`, { recursive: true });
}
run("scripts/build-kernels.mjs");
run("node_modules/typescript/bin/tsc", "--noCheck");
run("scripts/build-bin.mjs");
if (withWeb) run("scripts/build-web.mjs");
