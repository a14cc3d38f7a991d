// What TypeScript says about rules files, against the built package.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { KINDS } from "../../src/cli/kinds.js";
import { TEMPLATE } from "../../src/cli/templates.js";
import { ROOT } from "../cli/run.js";

const HEAD = `import { type Edge, type Game, type Player, type Shape, graph, impartial, int, list, matrix, move, neighbours,
  partizan, permutation, scored, split, text, tree, tuple, vertex } from "whowins";
type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<A>(value: A): { is<B>(...same: Equal<A, B> extends true ? [] : [never]): void };
const pair = tuple({ x: int(), y: int() });
`;

const NO_OPTIONS = '"moves must yield each next position, or return an array of them"';

/** Rules, and the type that their `moves` is said not to be assignable to. */
const WRONG: readonly [rules: string, complaint: string][] = [
  ["impartial({ position: int(), *moves(n) { yield String(n); } })", '"moves gives a string, but must give a number"'],
  ['impartial({ position: int(), moves: () => ["a"] })', '"moves gives a string, but must give a number"'],
  [
    "impartial({ position: pair, *moves([x, y]) { yield [x, y]; yield x + y; } })",
    '"moves gives a number, but must give a pair of numbers"',
  ],
  [
    'impartial({ position: int(), *moves(n) { yield n; yield move("a"); } })',
    '"moves gives a string in move(), but must give a number"',
  ],
  [
    "impartial({ position: int(), *moves(n) { yield split([n], [n]); } })",
    '"moves gives an array of numbers in split(), but must give a number"',
  ],
  [
    "impartial({ position: int(), moves: (n) => [n > 0 ? n - 1 : undefined] })",
    '"moves gives undefined, but must give a number"',
  ],
  [
    "partizan({ position: list(int()), moves: (a) => a.slice(1) })",
    '"moves gives a number, but must give an array of numbers"',
  ],
  [
    'scored({ position: text("ab"), moves: (s) => [s.split("")] })',
    '"moves gives an array of strings, but must give a string"',
  ],
  [
    "impartial({ position: tree(), *moves(edges) { yield edges[0]; } })",
    '"moves gives a pair of numbers, but must give an array of pairs of numbers"',
  ],
  [
    "impartial({ position: graph(), *moves([n]) { yield n; } })",
    '"moves gives a number, but must give a pair of a number and an array of pairs of numbers"',
  ],
  [
    "impartial({ position: int(), *moves(n) { yield String(n); yield [n]; } })",
    '"moves gives a string, but must give a number" | "moves gives an array of numbers, but must give a number"',
  ],
  [
    "impartial({ position: int(), start: (n) => ({ n, last: 0 }), *moves({ n }) { yield { n }; } })",
    '{ "moves gives": { n: number; }; "but must give": { n: number; last: number; }; }',
  ],
  ["impartial({ position: int(), moves: (n) => n - 1 })", NO_OPTIONS],
  ["impartial({ position: int(), moves(n) { if (n > 0) return [n - 1]; } })", NO_OPTIONS],
  ["impartial({ position: int(), async *moves(n) { yield n; } })", NO_OPTIONS],
];

/** Rules with a fault that TypeScript's own words explain. */
const OTHERWISE_WRONG: readonly [rules: string, message: RegExp][] = [
  [
    'impartial({ position: int(), *moves(n) { yield split(n, "a"); } })',
    /^Argument of type '.*' is not assignable to parameter of type 'number'\.$/,
  ],
  ["impartial({ position: int(), moves: (s: string) => [s.length] })", /Types of parameters 's' and 'state'/],
  ["impartial({ position: int(), moves: (n: number, player: Player) => [n] })", /too few arguments/],
  ["impartial({ position: int() })", /Property 'moves' is missing/],
  ['impartial<number>({ position: int(), moves: () => ["a"] })', /'string' is not assignable/],
  ['scored({ position: int(), moves: () => [], payoff: () => "a" })', /'string' is not assignable to type 'number'/],
  ["partizan({ position: int(), moves: () => [], payoff: () => 1 })", /'payoff' does not exist/],
];

const RIGHT: readonly string[] = [
  "typeOf(impartial({ position: pair, moves: ([x, y]) => [1, 2].map((k) => [x - k, y]) })).is<Game<readonly [number, number]>>()",
  "impartial({ position: list(int()), *moves(a: number[]) { yield a; yield split(); yield move(split(a, a)); } })",
  'impartial({ position: int(), start: (n): { side: "l" | "r"; at: [number, number] } => ({ side: "l", at: [n, n] }), moves: (s) => [1, 2].map((k) => ({ side: "r", at: [s.at[1], k] })) })',
  "impartial<number, string>({ position: int(), start: String, moves: (s) => [s.slice(1)] })",
  "partizan({ position: int(), moves(n, player) { typeOf(player).is<Player>(); return new Set([n]); } })",
  "<P>(position: Shape<P>) => impartial({ position, moves: () => [] })",
  "<T extends number>(k: T) => impartial({ position: int(), *moves() { yield k; yield move(k); } })",
  "<F extends (n: number) => number[]>(moves: F) => impartial({ position: int(), moves })",
  "impartial({ position: tree(), *moves(edges) { typeOf(edges[0]).is<Edge>(); neighbours(9, edges); yield edges.slice(1); } })",
  'impartial({ position: tree({ edge: text("rb") }), *moves(edges) { typeOf(edges[0][2]).is<string>(); yield edges.map(([u, v, colour]) => [v, u, colour]); } })',
  "impartial({ position: graph({ edge: int() }), *moves([n, edges]) { typeOf(n).is<number>(); typeOf(edges[0]).is<Edge<number>>(); yield [n, edges.slice(1)]; } })",
  "impartial({ position: tuple({ g: graph(), at: vertex() }), moves: ([g, at]) => neighbours(g[0], g[1])[at].map((to) => [g, to]) })",
  "impartial({ position: permutation(), moves: (a) => a.map((_, at) => a.toSpliced(at, 1)) })",
  "impartial({ position: matrix(int()), *moves(rows) { typeOf(rows[0][0]).is<number>(); yield rows.slice(1); } })",
  'scored({ position: list(int()), moves: () => [], payoff: (a, player) => (player === "bob" ? a[0] : 0) })',
  "scored({ position: list(int()), moves: () => [], judge: { answer: (a, ask) => (a.reduce((s, v) => s + v, 0) + ask.lead(a)) / 2 } })",
  'impartial({ position: tuple({ n: int(), takes: list(int()) }), moves: () => [], judge: { answer: ([n, takes], ask) => Array.from({ length: n }, (_, i) => (ask.wins([i + 1, takes]) ? "W" : "L")).join("") } })',
];

const TEMPLATES = [["default", TEMPLATE], ...Array.from(KINDS, ([name, { rules }]) => [name, rules])];

/** One program for all the texts, since starting the compiler takes seconds. They lie, unwritten, within the package. */
function checker(texts: readonly string[]): (text: string) => string[] {
  const paths = texts.map((_, index) => join(ROOT, `test/rules/unwritten-${index}.ts`));
  const options = { strict: true, target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.NodeNext, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => texts[paths.indexOf(path)] ?? ts.sys.readFile(path);
  const program = ts.createProgram(paths, options, host);
  return (text) => {
    const file = program.getSourceFile(paths[texts.indexOf(text)]);
    if (!file) throw new Error(`not in the program: ${text}`);
    const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
  };
}

const errorsIn = checker([
  ...[...[...WRONG, ...OTHERWISE_WRONG].map(([rules]) => rules), ...RIGHT].map((rules) => HEAD + rules),
  ...TEMPLATES.map(([, text]) => text),
]);

test.each(WRONG)("one line explains %s", (rules, complaint) => {
  const ends = errorsIn(HEAD + rules).map((message) => message.replace(/^Type '.*' is not assignable to type /, ""));
  expect(ends).toEqual([`'${complaint}'.`]);
});

test.each(OTHERWISE_WRONG)("refuses %s", (rules, message) => {
  expect(errorsIn(HEAD + rules)).toEqual([expect.stringMatching(message)]);
});

test.each(RIGHT)("accepts %s", (rules) => {
  expect(errorsIn(HEAD + rules)).toEqual([]);
});

test.each(TEMPLATES)("the %s template type-checks", (_, text) => {
  expect(errorsIn(text)).toEqual([]);
});
