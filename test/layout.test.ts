import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = new URL("../src/", import.meta.url);
// From the bottom up. "." is the package's entry point: above the library, and below the games that are written on it.
const LAYERS = "rules io theory lang backends engine explore tasks . games node cli".split(" ");
const ENTRY_POINTS: Readonly<Record<string, string>> = {
  whowins: "index.ts",
  "whowins/games": "games/index.ts",
  "whowins/node": "node/index.ts",
};
/** Each group is the cases of one recursive walk over the syntax tree of the rules. They alone may import each other. */
const TREE_WALKS = Object.entries({
  "lang/reader": ["expressions", "functions", "patterns", "statements"],
}).map(([folder, names]) => names.map((name) => `${folder}/${name}.ts`));

interface Source {
  readonly file: string;
  /** The files of src/ that it imports, be it late or only for their types. */
  readonly imports: readonly string[];
  /** The other modules that it names. */
  readonly packages: readonly string[];
  /** Each `import()` that could load anything. */
  readonly untraceable: readonly string[];
  readonly usesNodeGlobals: boolean;
}

const FILES = readdirSync(ROOT, { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"))
  .sort();

const layerOf = (file: string): string => (file.includes("/") ? file.split("/")[0] : ".");
const heightOf = (file: string): number => LAYERS.indexOf(layerOf(file));

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  return ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword
    ? node.arguments[0]
    : undefined;
}

function read(file: string, text: string): Source {
  const imports: string[] = [];
  const packages: string[] = [];
  const untraceable: string[] = [];
  let usesNodeGlobals = false;
  const resolved = (path: string): string => posix.join(posix.dirname(file), path);
  const note = (specifier: ts.Node): void => {
    if (ts.isStringLiteralLike(specifier)) {
      const name = specifier.text;
      if (name.startsWith(".")) imports.push(`${resolved(name).replace(/\.js$/, "")}.ts`);
      else if (name in ENTRY_POINTS) imports.push(ENTRY_POINTS[name]);
      else packages.push(name);
    } else if (ts.isTemplateExpression(specifier) && /^\.\.?\/.+\/$/.test(specifier.head.text)) {
      // A name that is chosen within a folder counts as all of that folder.
      imports.push(...FILES.filter((other) => other.startsWith(resolved(specifier.head.text))));
    } else untraceable.push(specifier.getText());
  };
  const visit = (node: ts.Node): void => {
    const specifier = specifierOf(node);
    if (specifier) note(specifier);
    usesNodeGlobals ||= ts.isPropertyAccessExpression(node) && /^(process|Buffer)$/.test(node.expression.getText());
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return { file, imports, packages, untraceable, usesNodeGlobals };
}

/** Each largest group of files that all lead to each other by imports. */
function circlesIn(sources: readonly Source[]): string[][] {
  const importsOf = new Map(sources.map(({ file, imports }) => [file, imports]));
  const reachedFrom = new Map(
    sources.map(({ file, imports }) => {
      const reached = new Set(imports);
      for (const next of reached) for (const further of importsOf.get(next) ?? []) reached.add(further);
      return [file, reached];
    }),
  );
  return [...reachedFrom].flatMap(([file, reached]) => {
    const circle = [...reached].filter((other) => reachedFrom.get(other)?.has(file)).sort();
    return circle[0] === file ? [circle] : [];
  });
}

const SOURCES = FILES.map((file) => read(file, readFileSync(new URL(file, ROOT), "utf8")));

test("imports point down the layers", () => {
  expect(FILES.filter((file) => heightOf(file) < 0)).toEqual([]);
  const upward = SOURCES.flatMap(({ file, imports }) =>
    imports
      .filter((target) => !FILES.includes(target) || heightOf(target) > heightOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("nothing is imported through a variable", () => {
  expect(SOURCES.flatMap(({ file, untraceable }) => untraceable.map((code) => `${file} imports ${code}`))).toEqual([]);
});

test("only the entry point reaches up, for the prover, by a condition in the package's imports", () => {
  const conditional = SOURCES.flatMap(({ file, packages }) =>
    packages.filter((name) => name.startsWith("#")).map((name) => `${file} imports ${name}`),
  );
  expect(new Set(conditional)).toEqual(new Set(["library.ts imports #prover"]));
});

test("no files import each other in a circle", () => {
  expect(circlesIn(SOURCES)).toEqual(TREE_WALKS);
});

test("only node/ and cli/ touch Node's APIs", () => {
  const touching = SOURCES.filter(
    ({ packages, usesNodeGlobals }) => usesNodeGlobals || packages.some((name) => name.startsWith("node:")),
  );
  expect(new Set(touching.map(({ file }) => layerOf(file)))).toEqual(new Set(["node", "cli"]));
});

test("these checks see every form of import", () => {
  const sources = [
    read("io/a.ts", 'import type { B } from "./b.js";'),
    read("io/b.ts", 'export * from "../rules/c.js";'),
    read("rules/c.ts", 'type D = import("./d.js").D;'),
    read("rules/d.ts", 'await import("../io/a.js"); await import(path); const text = `import "./e.js"`;'),
    read("rules/e.ts", 'import "./d.js";'),
  ];
  expect(circlesIn(sources)).toEqual([["io/a.ts", "io/b.ts", "rules/c.ts", "rules/d.ts"]]);
  expect(sources.flatMap(({ untraceable }) => untraceable)).toEqual(["path"]);
});
