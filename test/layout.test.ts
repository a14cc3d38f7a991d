import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../src", import.meta.url));
// "." is the package's entry point: it stands above the library and below the games that are written on it.
const LAYERS = ["rules", "io", "theory", "lang", "backends", "engine", "tasks", ".", "games", "node", "cli"];
const layerOf = (file) => (file.includes("/") ? file.split("/")[0] : ".");

const sources = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts") && !file.endsWith(".generated.ts"))
  .map((file) => {
    // Emitters and templates hold other programs in template strings.
    const code = readFileSync(join(root, file), "utf8").replace(/`(?:[^`\\]|\\.)*`/gs, "``");
    const imports = [...code.matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)].map((found) => found[1]);
    return { file, code, imports };
  });

test("imports point down the layers", () => {
  expect(new Set(sources.map(({ file }) => layerOf(file)))).toEqual(new Set(LAYERS));
  const upward = sources.flatMap(({ file, imports }) =>
    imports
      .filter((name) => name.startsWith(".") || name === "whowins")
      .map((name) => (name === "whowins" ? "index.js" : relative(".", join(dirname(file), name)).replaceAll("\\", "/")))
      .filter((target) => LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layerOf(file)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("only node/ and cli/ touch Node's APIs", () => {
  const touching = sources
    .filter(
      ({ code, imports }) =>
        imports.some((name) => name.startsWith("node:")) || /\b(process\.[a-z]|Buffer\.)/.test(code),
    )
    .map(({ file }) => layerOf(file));
  expect(new Set(touching)).toEqual(new Set(["node", "cli"]));
});
