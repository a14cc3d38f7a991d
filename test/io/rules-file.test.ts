// The same text must give the same game, or the same fault at the same line, in Node and on the page.
import { join } from "node:path";
import { expect, test } from "vitest";
import { solve } from "../../src/engine/solve.js";
import { describeFault } from "../../src/node/faults.js";
import { loadGame } from "../../src/node/load.js";
import type { Game } from "../../src/rules/game.js";
import { compile } from "../../web/src/worker/compile.js";
import { faultOf } from "../../web/src/worker/faults.js";
import { folderWith } from "../cli/run.js";

const IMPORT = 'import { impartial, int } from "whowins";\n';
const TAKES = "moves: (n) => list.filter((k) => k <= n).map((k) => n - k)";
const GAME = `impartial({ position: int(), ${TAKES.replace("list", "[2, 3]")} })`;
/** `moves` is on line 3, and `more` starts on line 5. */
const rules = (moves: string, more = "") =>
  `${IMPORT}export default impartial({ position: int(),\n  ${moves}\n});\n${more}`;
const takes = (more: string) => rules(TAKES, more);

const values = (game: Game): Promise<string> =>
  Promise.all([4, 5, 6, 7].map(async (n) => (await solve(game, n)).grundy)).then((found) => found.join(" "));

async function inNode(text: string): Promise<string> {
  const said = await loadGame(join(folderWith({ "g.ts": text }), "g.ts")).then(
    (game) => values(game).catch((error) => describeFault(error, game)),
    (error) => error.message,
  );
  return said.replace(/^.*g\.ts:(?:(\d+):)? /, (_, line = "?") => `${line}: `);
}

function onPage(text: string): Promise<string> {
  return compile(text)
    .then(values)
    .catch((error) => {
      const { line = "?", message } = faultOf(error, text);
      return `${line}: ${message}`;
    });
}

/** What all three ways of loading say of `text`. A mention of `__filename` sends a file through jiti. */
async function said(text: string): Promise<string> {
  const answer = await inNode(text);
  expect(await onPage(text)).toBe(answer);
  expect(await inNode(`${text}\n;typeof __filename;`)).toBe(answer);
  return answer;
}

test.each([
  ["several names in one export", takes("export const LOW = 2, HIGH: number = 3\nconst list = [LOW, HIGH];")],
  ["patterns in an export", takes("export const [a = 2] = [], { b, ...c } = { b: 3 }, list = [a, b];")],
  ["an export with no value yet", takes("export let a, list;\na = 2;\nlist = [a++, a];")],
  [
    "exported functions and classes",
    takes("export class A { b = 3 }\nexport function* f() { yield 2 }\nconst list = [...f(), new A().b];"),
  ],
  [
    "an exported bigint that is changed",
    takes("export let a = 1n, b = 0;\na++;\n[b] = [3];\nconst list = [Number(a), b];"),
  ],
  ["an exported enum", takes("export enum Take { Two = 2, Three }\nconst list = [Take.Two, Take.Three];")],
  [
    "exported types",
    takes("export type T = 2 | 3;\nexport interface I {}\nexport declare const x: T;\nconst list: T[] = [2, 3];"),
  ],
  ["a renamed export", `${IMPORT}const game = ${GAME};\nexport { game as default };`],
  ["export =", `${IMPORT}export = ${GAME};`],
  ["CommonJS", `const { impartial, int } = require("whowins");\nmodule.exports = ${GAME};`],
  ["import *", `import * as w from "whowins";\nconst { impartial, int } = w;\nexport default ${GAME};`],
  ["import =", `import w = require("whowins");\nconst { impartial, int } = w;\nexport default ${GAME};`],
  ["import()", `const { impartial, int } = await import("whowins");\nexport default ${GAME};`],
  [
    "imported types",
    takes('import { Game, type Shape } from "whowins";\nimport type { T } from "./none";\nconst list = [2, 3];'),
  ],
  ["an imported built-in", takes('import { nim as heaps } from "whowins/games";\nconst list = heaps ? [2, 3] : [];')],
  ["a #! line", `#!/usr/bin/env node\n${takes("const list = [2, 3];")}`],
  ["a namespace of types", takes("namespace list { export type T = 1 }\nconst list = [2, 3];")],
  [
    "a declared namespace",
    takes("declare global { namespace A { const a: 1 } }\ndeclare namespace B {}\nconst list = [2, 3];"),
  ],
  ["code in a namespace", takes("const list = [2]\nnamespace More\n{ var list2 = 3; list.push(list2) }")],
  [
    "a namespace's exports",
    takes(
      "export namespace A { export let a = 1, b = 0; a++; export enum E { X = 3 } }\nA.b = A.E.X;\nconst list = [A.a, A.b];",
    ),
  ],
  [
    "nested namespaces",
    takes(
      "namespace A.B { export const a = 2 }\nnamespace A { export namespace B { export const b = B.a + 1 } }\nconst list = [A.B.a, A.B.b];",
    ),
  ],
  [
    "a namespace added to a class",
    takes("class A { static a = 2 }\nnamespace A { export function b() { return 3 } }\nconst list = [A.a, A.b()];"),
  ],
  [
    "the words of a namespace in a string",
    takes('// module x {\nconst list = ["namespace A {".length - 11, `module B {`.indexOf("u")];'),
  ],
])("%s gives the same game", async (_, text) => {
  expect(await said(text)).toBe("2 0 0 1");
});

test.each([
  [rules("moves: (n) => [n - ,]"), /^3: syntax error: Unexpected token/],
  [rules("moves() { let a; let a; }"), /^3: syntax error: .*already been declared/],
  [takes("export const a = 1, b = 2;\nconst b = 3;"), /^6: syntax error: .*already been declared/],
  [takes("with (Math) {}"), /^5: syntax error/],
  [takes("interface A {\n  a: 1\n}\nthrow new Error('early');"), /^8: early$/],
  [takes("export const a = 1,\n  b = null.x;"), /^6: Cannot read/],
  [takes("namespace A\n{\n  export const a = null.x;\n}"), /^7: Cannot read/],
  [takes("namespace A { export type T = 1 }\nawait 0;\nnull.x;"), /^7: Cannot read/],
  [takes("throw 'early';"), /^\?: the rules threw "early"$/],
  [rules("move: () => []"), /^3: impartial\(\) has no field "move"/],
  [rules("moves: (n) => splat(n)", 'import { splat } from "whowins";'), /^3: "whowins" has no export "splat"$/],
  [takes("").replace("export default", "const game ="), /^2: there is no default export/],
  ["\nexport default 3;", /^2: the default export is 3, not a game/],
  [rules("moves: () => [NaN]"), /^3: moves gave NaN at 4/],
  [rules("moves() { throw 'boom'; }"), /^3: moves failed at 4: "boom"/],
  [rules("moves(n: number): number[] {\n\n throw new Error('boom'); }"), /^5: moves failed at 4: boom/],
  [rules("moves: (n) => f(n)", "export function f(n) {\n  return n.a.b;\n}"), /^6: moves failed at 4/],
])("a fault gets the same message and line: %#", async (text, message) => {
  expect(await said(text)).toMatch(message);
});

test("the page names the line of what only Node has", async () => {
  expect(await onPage(takes('import fs from "node:fs";\nfs;'))).toMatch(/^5: cannot import "node:fs"/);
  expect(await onPage(takes("\nimport.meta.url;"))).toMatch(/^6: syntax error: .*import\.meta/);
});
