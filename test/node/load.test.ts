import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { solve } from "../../src/engine/solve.js";
import { describeFault } from "../../src/node/faults.js";
import { loadGame } from "../../src/node/load.js";
import { resolveGame } from "../../src/node/resolve-game.js";
import { folderWith } from "../cli/run.js";

const IMPORT = 'import { impartial, int } from "whowins";\n';
const rules = (moves: string, more = "") =>
  `${IMPORT}export default impartial({ position: int(),\n  ${moves}\n});\n${more}`;
const takes = (list: string, more = "") =>
  rules(`moves: (n) => ${list}.filter((k) => k <= n).map((k) => n - k),`, more);
const grundyAt4 = async (path: string) => (await solve(await loadGame(path), 4)).grundy;

describe("loadGame", () => {
  const plain = takes("[2, 3]");
  test.each<[string, Record<string, string | Uint8Array>]>([
    ["TypeScript", { "g.ts": takes("[Take.Two, 3 as number]", "enum Take { Two = 2 }") }],
    [".js under a CommonJS package", { "g.js": plain, "package.json": '{ "type": "commonjs" }' }],
    [".js under a module package", { "g.js": plain, "package.json": '{ "type": "module" }' }],
    [".mjs, in a folder with a space", { "a b #1/g.mjs": plain }],
    ["a BOM and CRLF", { "g.ts": `\ufeff${plain.replaceAll("\n", "\r\n")}` }],
    ["UTF-16", { "g.ts": Buffer.from(`\ufeff${plain}`, "utf16le") }],
    ["several names in one export", { "g.ts": takes("[a, b]", "export const a = 2, b: number = 3;") }],
    ["a pattern in an export", { "g.js": takes("[a, b]", "export const [a] = [2], b = 3;") }],
    ["code in a namespace", { "g.ts": takes("list", "const list = [2];\nnamespace More { list.push(3); }") }],
    ["a #! line", { "g.mjs": `#!/usr/bin/env node\n${plain}` }],
    ["top-level await", { "g.mjs": takes("list", "const list = await Promise.resolve([2, 3]);") }],
    ["import.meta", { "g.mjs": takes("list", 'const list = import.meta.url.endsWith("g.mjs") ? [2, 3] : [];') }],
    [
      "a .ts import spelt .js",
      { "g.ts": takes("list", 'import list from "./h.js";'), "h.ts": "export default [2, 3] as number[];" },
    ],
    ["an .mjs import that uses whowins", { "g.mjs": 'export { default } from "./sub/h.mjs";', "sub/h.mjs": plain }],
    [
      "an import in UTF-16",
      {
        "g.ts": takes("list", 'import list from "./h";'),
        "h.ts": Buffer.from("\ufeffexport default [2, 3];", "utf16le"),
      },
    ],
    [
      "an import that imports the rules in turn",
      {
        "g.ts": takes("list()", 'import { list } from "./h";\nexport let low = 1, high = 3;\nlow++;'),
        "h.ts": 'import { low, high } from "./g";\nexport const list = () => [low, high];',
      },
    ],
    ["__dirname", { "g.js": takes("list", "const list = __filename.startsWith(__dirname) ? [2, 3] : [];") }],
    [
      "an import with `assert`",
      { "g.mjs": takes("list", 'import list from "./t.json" assert { type: "json" };'), "t.json": "[2, 3]" },
    ],
    [
      "an imported enum and namespace",
      {
        "g.ts": takes("[Take.Two, More.three]", 'import { More, Take } from "./h";'),
        "h.ts": "export enum Take { Two = 2 }\nexport namespace More { export const three = Take.Two + 1 }",
      },
    ],
    ["a JSON import", { "g.ts": takes("list", 'import list from "./t.json";'), "t.json": "[2, 3]" }],
    [
      "CommonJS",
      {
        "g.js": plain
          .replace(IMPORT, 'const { impartial, int } = require("whowins");')
          .replace("export default", "module.exports ="),
      },
    ],
  ])("reads %s, and leaves no file behind", async (_, files) => {
    const folder = folderWith(files);
    const before = readdirSync(folder, { recursive: true });
    expect(await grundyAt4(join(folder, Object.keys(files)[0]))).toBe(2);
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  });

  test("gives the built-ins to a file that imports them", async () => {
    const folder = folderWith({ "g.ts": 'export { kayles as default } from "whowins/games";' });
    expect(await grundyAt4(join(folder, "g.ts"))).toBe(1);
  });

  test('gives all of "whowins/node" to a file that imports it', async () => {
    const listed = 'import * as node from "whowins/node";\nthrow Object.keys(node).sort().join();';
    const names = ["__esModule", ...Object.keys(await import("../../src/node/index.js"))].sort();
    await expect(loadGame(join(folderWith({ "g.ts": listed }), "g.ts"))).rejects.toThrow(`"${names}"`);
  });

  test("names the line of an `await` at the top of an imported file", async () => {
    const folder = folderWith({
      "g.ts": takes("list", 'import list from "./h";'),
      "h.ts": "\nexport default await Promise.resolve([2]);",
    });
    await expect(loadGame(join(folder, "g.ts"))).rejects.toThrow(/h\.ts:2: .*await is only valid/);
  });

  test.each([
    ["g.mjs", { "g.mjs": plain }, takes("[1]")],
    [
      "h.mjs",
      { "g.mjs": takes("list", 'import list from "./h.mjs";'), "h.mjs": "export default [2, 3];" },
      "export default [1];",
    ],
    ["t.json", { "g.mjs": takes("list", 'import list from "./t.json";'), "t.json": "[2, 3]" }, "[1]"],
  ])("sees an edit of %s", async (name, files, edited) => {
    const folder = folderWith(files);
    expect(await grundyAt4(join(folder, "g.mjs"))).toBe(2);
    writeFileSync(join(folder, name), edited);
    expect(await grundyAt4(join(folder, "g.mjs"))).toBe(0);
  });

  test("keeps the source, also of a built-in", async () => {
    const path = join(folderWith({ "g.ts": plain }), "g.ts");
    expect((await loadGame(path)).source).toEqual({ path, text: plain });
    expect((await resolveGame("kayles")).source?.text).toContain("export default impartial(");
  });
});

test.each([
  [rules("moves: (n) => [n - ,]"), /g\.ts:3: syntax error/],
  [rules("moves() { let a; let a; }"), /g\.ts:3: syntax error: .*already been declared/],
  [rules("moves: () => [NaN]"), /g\.ts:3: moves gave NaN at 4/],
  [rules("moves(n: number): number[] {\n\n throw new Error('boom'); }"), /g\.ts:5: moves failed at 4: boom/],
  [rules("moves() { throw 'boom'; }"), /g\.ts:3: moves failed at 4: "boom"/],
  [rules("move: () => []"), /g\.ts:3: impartial\(\) has no field "move"/],
  [rules("moves: () => []", "throw new Error('early');"), /g\.ts:5: early/],
  [rules("moves: () => x", 'import x from "./none";'), /g\.ts:5: cannot find the import ".\/none"/],
  [rules("moves: (n) => f(n)", 'import { f } from "./h";'), /h\.ts:2: moves failed at 4/],
  [rules("moves: (n) => splat(n)", 'import { splat } from "whowins";'), /g\.ts:3: "whowins" has no export "splat"/],
  [rules("moves: () => []").replace("export default", "const game ="), /g\.ts:2: there is no default export/],
  ["\nexport default 3;", /g\.ts:2: the default export is 3, not a game/],
])("a fault names its place: %#", async (text, message) => {
  const path = join(folderWith({ "g.ts": text, "h.ts": "export const f = (n) =>\n n.a.b;" }), "g.ts");
  const said = await loadGame(path).then(
    (game) => solve(game, 4).catch((error) => describeFault(error, game)),
    (error) => error.message,
  );
  expect(said).toMatch(message);
  expect(said).not.toContain("\n");
});

test.each([
  ["qeens", "Did you mean queens?"],
  ["nmi", "Did you mean nim?"],
  ["dominoes", "Did you mean domineering?"],
  ["Buddy_Nim", "Did you mean buddy-nim?"],
  ["fib", "Did you mean fibonacci-nim?"],
  ["substract:1,2", "Did you mean subtract:1,2?"],
  ["octal", "Did you mean octal:0.77?"],
  [".1777", "Did you mean octal:.1777?"],
  ["2,3,5", "Did you mean subtract:2,3,5?"],
  ["backgammon", "`whowins games` lists"],
  ["none.ts", "cannot read none.ts: there is no such file"],
])("the game %s is refused with advice", async (name, advice) => {
  await expect(resolveGame(name)).rejects.toThrow(advice);
});
