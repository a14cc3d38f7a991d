// Bundles the compiled command into dist/bin/. Node is slow to load modules one by one: a built-in answer needs
// nearly 60 of them, and a rules file some 100 more.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { build } from "rolldown";

const DIST = resolve("dist");
const BIN = join(DIST, "bin");
const inDist = (path) => relative(DIST, path).replaceAll(sep, "/");

/** These, with all that they import, make the one chunk that every run loads. */
const CORE = /^(index|cli\/(execute|position|answer-text|claim|flags|command|batch-rest)|engine\/(solve|judge))\.js$/;
/** These find files of their own at run time, so they are loaded from node_modules. All others are bundled. */
const UNBUNDLED = ["@fontsource/dejavu-sans", "@resvg/resvg-wasm", "jiti", "z3-solver"];

/** These start the relay and the worker. */
const STARTERS = /^cli\/(child|relay)\.js$/;

const bundledPackages = new Set();

/** Rewrites what depends on a module's own place. */
function relocate(code, path) {
  const packageFolder = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(path)?.[0];
  if (packageFolder) return void bundledPackages.add(packageFolder);
  const choice = (_, folder, name) => {
    const files = readdirSync(join(dirname(path), folder)).filter((file) => file.endsWith(".js"));
    return `({${files.map((file) => `"${file}": () => import("${folder}${file}")`)}})[${name} + ".js"]()`;
  };
  // Files are found from where the module was compiled to, but for the relay and the worker, which are bundled too.
  const home = STARTERS.test(inDist(path)) ? "import.meta.url" : `new URL("../${inDist(path)}", import.meta.url).href`;
  return code
    .replaceAll("import.meta.url", home)
    .replaceAll("/* @vite-ignore */ ", "")
    .replace(/\bimport\(`(\.[\w./]*\/)\$\{(\w+)\}\.js`\)/g, choice);
}

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).name}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

const common = {
  platform: "node",
  external: (name) => UNBUNDLED.some((dependency) => name === dependency || name.startsWith(`${dependency}/`)),
  resolve: { alias: { whowins: join(DIST, "index.js") } },
  plugins: [{ name: "relocate", transform: relocate }],
  preserveEntrySignatures: false,
  checks: { ineffectiveDynamicImport: false, pluginTimings: false },
};

rmSync(BIN, { recursive: true, force: true });
await build({
  ...common,
  input: { whowins: "dist/cli/main.js", worker: "dist/cli/worker.js" },
  output: { dir: BIN, codeSplitting: { groups: [{ name: "core", test: (path) => CORE.test(inDist(path)) }] } },
});
// The relay is bundled apart, or it would load the whole core for a few constants.
await build({ ...common, input: "dist/cli/relay.js", output: { dir: BIN } });
writeFileSync(join(BIN, "LICENSES.txt"), [...bundledPackages].sort().map(licenceOf).join("\n\n"));
chmodSync(join(BIN, "whowins.js"), 0o755);
