// Random programs, run by JavaScript and as formulas. Wherever the formulas have no hazard, the two must agree.
import { expect, test } from "vitest";
import { Budget } from "../../src/rules/limits.js";
import { Random } from "../../src/rules/random.js";
import { listedMoves, requireAgreement } from "../../src/tasks/prove/agreement.js";
import { smallPoints } from "../../src/tasks/prove/induction/samples.js";
import { Layout } from "../../src/tasks/prove/layout.js";
import { Obstacle } from "../../src/tasks/prove/obstacle.js";
import { translate } from "../../src/tasks/prove/translate/translate.js";
import { GAME_COUNT, randomGame } from "../compile/random-rules.js";
import { gameOf } from "./helpers.js";

// E is a number, T a test, L an array of numbers, B a block, and V a new variable.
const GRAMMAR: Record<string, string[]> = {
  E: [
    ..."(E + E);(E - E);(E * 3);(E % 3);(E % E);(E & 6);(E | 5);(E ^ -3);(E >> 1);(E << 30);(E >>> 29);(~E);(-E)".split(
      ";",
    ),
    ..."Math.floor(E / 2);Math.ceil(E / -3);Math.trunc(E / E);(E / 2 | 0);Math.min(E, E);Math.max(E, 1);Math.abs(E)".split(
      ";",
    ),
    ..."(T ? E : E);(E || E);(E && E);(T + 1);(L[E] ?? 7);L.length;L.indexOf(E);(L.at(-1) ?? 0);twice(E);u++;(u += E)".split(
      ";",
    ),
    "L.reduce((V, b) => V - b, E)",
    "(L.find((V) => T) ?? 2)",
    "new Set(L).size",
    ..."Math.floor(Math.sqrt(Math.abs(E)));Math.ceil(Math.sqrt(E) / 2);Math.round(E / 4);Math.floor(Math.log2(E))".split(
      ";",
    ),
  ],
  T: [
    ..."(E < E);(E >= E);(E === E);(E != E);(E / 2 <= E);(E > E / 3);(E / 2 === E);!E;(T && T);(T || T)".split(";"),
    ..."L.includes(E);L.some((V) => T);L.every((V) => T);Number.isInteger(E / 3)".split(";"),
  ],
  L: [
    ..."[E, E];[...L, E];L.concat(L);L.slice(1);L.slice(E, E);L.filter((V) => T);L.map((V) => E);(T ? L : L)".split(
      ";",
    ),
    ..."L.map((a, V) => a + E);L.flatMap((V) => L);[...new Set(L)];[...upTo(x)];[...L.keys()]".split(";"),
    "Array.from({ length: y }, (_, V) => E)",
    "[E, E, E].sort((a, b) => b - a)",
  ],
  B: [
    "r.push([E, E]);",
    "r.push([E, E]); B",
    "B B",
    "if (T) { B }",
    "if (T) { B } else { B }",
    "if (T) return r;",
    "u = E;",
    "q[E & 1] = E;",
    "r.push([...q]);",
    "r.push(q);",
    "L.forEach((V) => r.push([E, V]));",
    "for (const V of L) { J B }",
    "for (let V = E % 4; V < x; V++) { J B J }",
    "for (let V = y; V >= 0 && T; V -= 2) { B J }",
    "for (let V = 0; V < 3; V++) { J B }",
    "{ let V = 0; while (V <= x) { if (T) break; r.push([V, E]); V++; } }",
    "{ let V = x; while (V-- > 0) { J B } }",
    "{ let V = 0; while (true) { V += 2; if (V > y) break; J B } }",
    "{ let V = 1; do { B J } while (++V <= x); }",
    "for (let V = Math.abs(y); V !== 1 && y !== 0; V--) { J B }",
    "for (let V = Math.abs(y); V--; ) { J B }",
    "for (let V = 1; V <= x; V *= 3) { J B }",
    "for (let V = 0; 2 ** V <= y; V++) { r.push([2 ** V, E]); J }",
    "for (let V = 1, w = y, p = 3; V < x; V += 2, w -= 3, p = p * 2) { J r.push([w + E, p]); }",
    "{ const s = new Set([E]); for (const V of L) s.add(E); r.push([s.has(y) ? 1 : 0, 0]); for (const t of s) r.push([t, 9]); }",
    "{ const s = new Set([E]); s.add(E).add(E); r.push([s.size, 8]); }",
    "r.push(q.toSpliced(1, 1, E));",
    "for (let V = 0; V < x; V += Math.abs(y) + 1) { J B }",
    "for (let V = 1; V <= x; V++) { q[0] -= V; r.push([...q]); q[0] += V; J }",
    "{ const V = q[1]; for (let w = 0; w < V; w++) { q[1] = w; r.push([...q]); } q[1] = V; B }",
    "{ let V = 0; while (V < x) V++; r.push([V, E]); }",
    "{ let found = false; for (let V = 2; V < x; V++) if (T) { found = true; break; } if (found) { B } }",
    "switch (E % 3) { case 0: B case 1: B break; default: B }",
  ],
  J: ["", "", "if (T) break;", "if (T) continue;"],
};
const LEAVES: Record<string, string[]> = {
  T: ["(x < y)", "(x > 2)"],
  L: ["TAKES", "q"],
  B: ["r.push([u, x]);"],
  J: [""],
};

function expand(random: Random, symbol: string, depth: number, names: string[]): string {
  const leaves = LEAVES[symbol] ?? [...names, ...names.slice(-1), "0", "1", "2", "5"];
  if (depth <= 0 || (symbol === "E" && random.below(2) === 0)) return random.pick(leaves);
  const fresh = `v${names.length}`;
  let known = names;
  return random.pick(GRAMMAR[symbol]).replace(/\b[ETLBJV]\b|of L\) \{|= E % 4/g, (found, at, text) => {
    if (found === "V") return fresh;
    if (found === "of L) {") return `of ${expand(random, "L", depth - 1, names)}) {`;
    if (found === "= E % 4") return `= ${expand(random, "E", 1, names)} % 4`;
    const before = text.slice(0, at);
    known = /\bV\b/.test(before) && !before.endsWith("b, ") ? [...names, fresh] : names;
    return expand(random, found, found === "J" ? 2 : Math.min(depth - 1, found === "B" ? 9 : 2), known);
  });
}

const RUNS = Number(process.env.PROGRAMS ?? 120);

test("the translation keeps JavaScript's meaning", async () => {
  const random = new Random(Number(process.env.SEED ?? 1));
  let compared = 0;
  for (let run = 0; run < RUNS; run++) {
    const body = expand(random, "B", 4, ["u", "y", "x"]);
    const game = await gameOf(`const TAKES = [1, 3, 4];
      const twice = (n) => { if (n < 0) return n; return 2 * n; };
      function* upTo(n) { for (let i = 0; i <= n; i++) yield i; }
      export default impartial({
        position: tuple({ x: int(), y: int() }),
        moves([x, y]) { const r = []; const q = [x, y]; let u = 1; ${body} return r; },
      });`);
    const model = await translate(game, new Layout(game.position), run % 2 === 0).catch((error) =>
      expect(error, body).toBeInstanceOf(Obstacle),
    );
    if (!model || !("sides" in model)) continue;
    const number = () => BigInt(random.below(12) === 0 ? random.between(-(2 ** 33), 2 ** 33) : random.between(-3, 9));
    const points = Array.from({ length: 14 }, () => [number(), number()]);
    await new Budget()
      .run(requireAgreement(game, model, points))
      .catch((error) => expect.fail(`${error.message}: ${body}`));
    compared += points.filter((point) => listedMoves(model, "alice", point)?.length).length;
  }
  expect(compared).toBeGreaterThan(4 * RUNS);
});

test("so does that of lists, text, sums and every kind of move", async () => {
  const random = new Random(Number(process.env.SEED ?? 1));
  let compared = 0;
  for (let index = 0; index < GAME_COUNT; index += process.env.SEED ? 1 : 4) {
    const text = randomGame(random, index).replace(/^import.*/, "");
    const game = await gameOf(text);
    if (game.rules.start) continue;
    const model = await (async () => translate(game, new Layout(game.position, game.part ? 2 : 3), true))().catch(
      (error) => expect(error, text).toBeInstanceOf(Obstacle),
    );
    if (!model || !("sides" in model)) continue;
    const points = smallPoints(model).filter((_, at) => at % 4 === 0);
    await new Budget()
      .run(requireAgreement(game, model, points))
      .catch((error) => expect.fail(`${error.message}: ${text}`));
    compared += points.filter((point) => listedMoves(model, "alice", point)?.length).length;
  }
  expect(compared).toBeGreaterThan(300);
});

test("formulas that differ from the real rules are refused", async () => {
  const rules = (test: string) =>
    gameOf(`export default impartial({ position: int(), moves: (n) => (${test} ? [n - 1] : []) });`);
  const [game, other] = await Promise.all([rules("n > 0"), rules("n > 0 && n !== 7")]);
  const model = await translate(game, new Layout(game.position));
  await expect(new Budget().run(requireAgreement(other, model, [[6n], [7n]]))).rejects.toThrow(
    "at 7, the real `moves`",
  );
});
