import fc from "fast-check";
import { expect, test } from "vitest";
import { sumOf } from "whowins";
import { HeapSolver } from "../../src/engine/heap-verdict.js";
import { heapGame } from "../../src/games/heap-games.js";
import { Budget } from "../../src/rules/limits.js";
import { isSplit } from "../../src/rules/options.js";
import { stateKey, turns } from "../../src/rules/referee.js";
import { solveByDefinition } from "../engine/definition.js";
import { rulesOf, valuesByDefinition } from "./definition.js";
import { octalNames, subtractionNames } from "./names.js";

const names = fc.oneof(octalNames, subtractionNames(12), fc.constant("grundy"));
const solverOf = (name) => new HeapSolver(rulesOf(name), new Budget());
const stateOf = ({ to }) => (isSplit(to) ? { parts: to.parts, apart: true } : { parts: [to], apart: false });
const told = (state, label) => `${label}: ${stateKey(state)} ${state.apart}`;

async function first(count, moves) {
  const found = [];
  for await (const move of moves) if (found.push(move) === count) break;
  return found;
}

test("the winner and the value are those of the definition", async () => {
  const heaps = fc.array(fc.nat(7), { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(names, heaps, fc.constantFrom("alice", "bob"), async (name, parts, player) => {
      const position = parts.toSorted((a, b) => a - b);
      const { winner, grundy } = solveByDefinition(sumOf(heapGame(name)), position, player);
      expect(await solverOf(name).verdict({ parts: position, apart: true }, player)).toMatchObject({ winner, grundy });
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("the winning moves are all the referee's moves to value 0, and reach finds just the legal moves", async () => {
  const heaps = fc.array(fc.nat(200), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(names, heaps, async (name, sizes) => {
      const values = valuesByDefinition(name, 200);
      const state = { parts: sizes.toSorted((a, b) => a - b), apart: sizes.length > 1 };
      const verdict = await solverOf(name).verdict(state, "alice");
      const legal = [...turns(heapGame(name), state, "alice")];
      const winning = legal.filter(({ to }) => to.parts.reduce((xor, heap) => xor ^ values[heap], 0) === 0);
      const found = await first(Infinity, verdict.moves());
      expect(found.map((move) => told(stateOf(move), move.details.label)).sort()).toEqual(
        winning.map(({ to, label }) => told(to, label)).sort(),
      );
      const keys = new Set(legal.map(({ to }) => stateKey(to)));
      const resisted = verdict.resist();
      expect(resisted ? keys.has(stateKey(stateOf(resisted))) : keys.size === 0).toBe(true);
      for (const { to } of legal.slice(0, 30)) expect(stateKey(stateOf(verdict.reach(to.parts)))).toBe(stateKey(to));
      const [heap, ...others] = state.parts;
      for (let take = 0; take <= Math.min(heap, 6); take++) {
        const half = (heap - take) >> 1;
        for (const into of half > 0 ? [[heap - take], [half, heap - take - half]] : [[heap - take]]) {
          const parts = [...into, ...others];
          expect(verdict.reach(parts) !== undefined).toBe(keys.has(stateKey({ parts })));
        }
      }
    }),
    { seed: 2, numRuns: 150 },
  );
});

test("a heap past 2^53 is answered by the period, with its moves", async () => {
  const kayles = valuesByDefinition("octal:0.77", 100);
  const at = (heap) => kayles[heap < 72 ? heap : 72 + Number(BigInt(heap) % 12n)];
  const heap = 10n ** 30n + 1n;
  const verdict = await solverOf("octal:0.77").verdict({ parts: [heap], apart: false }, "bob");
  expect(verdict).toMatchObject({ winner: "bob", grundy: at(heap) });
  expect(verdict.reason()).toContain("period 12 from heap 71 on, proved by Guy and Smith's theorem");
  const moves = (await first(300, verdict.moves())).map(({ to }) => to.parts);
  expect(new Set(moves.map(String)).size).toBe(300);
  for (const [a, b] of moves) {
    expect([1n, 2n]).toContain(heap - BigInt(a) - b);
    expect(at(a)).toBe(at(b));
  }
  expect(verdict.reach({ parts: [heap / 2n, heap / 2n] }).to.parts).toEqual([heap / 2n, heap / 2n]);
});

test("the reason works out the XOR", async () => {
  const verdict = await solverOf("subtract:2,3,5").verdict({ parts: [2, 7], apart: true }, "alice");
  expect(verdict.reason()).toContain("G(2) xor G(7) = 1 xor 0 = 1");
});

test("a sum may have more heaps than a call may have arguments", async () => {
  const parts = Array(300_001).fill(1);
  const verdict = await solverOf("subtract:1").verdict({ parts, apart: true }, "alice");
  expect((await first(5, verdict.moves())).map(({ to }) => to.parts.length)).toEqual([300_001]);
});
