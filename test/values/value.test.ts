import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  calc,
  InputError,
  impartial,
  int,
  misere,
  move,
  partizan,
  scored,
  split,
  sumOf,
  table,
  tuple,
  value,
} from "whowins";
import { FormSearch } from "../../src/engine/form-search.js";
import { PartGraph, TheoryFails } from "../../src/engine/parts.js";
import { builtIn } from "../../src/games/catalog.js";
import type { AnyGame } from "../../src/rules/game.js";
import { Budget, bounded } from "../../src/rules/limits.js";
import { solveByDefinition } from "../engine/definition.js";
import { finish } from "./naive.js";

const named = async (name: string) => (await builtIn(name)) as AnyGame;
const takes = (alice: number[], bob: number[]) =>
  partizan({
    position: int(),
    moves: (n, player) => (player === "alice" ? alice : bob).filter((k) => k <= n).map((k) => n - k),
  });

describe("value", () => {
  it.each([
    ["domineering", "2x2", "+-1"],
    ["domineering", "2x1", "1"],
    ["domineering", "5x4", "-1"],
    ["domineering", "2x3", "{2|-1/2}"],
    ["domineering", "##|##", "0"],
    ["coins", "8 7", "1"],
    ["coins", "30000 1", "15000"],
    ["cram", "4x5", "*2"],
    ["nim", "1e18 1", "*1000000000000000001"],
    ["octal:0.77", "1e18", "*"],
    ["toads-and-frogs", "T.TFF", "^"],
    // These three are CGSuite's results, from its own tests.
    ["domineering", "4x4", "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}"],
    ["clobber", "xox|ox.", "{^^*|*,v}"],
    [
      "toads-and-frogs",
      "TTTTT..FFFFF",
      "+-{{2|*},{5/2||2|{0||||{0||v<2>|-1},{0||||0||Miny(1/32)|-2|||-1/2*}|||v<2>|-1/2||-1*}|||0}}",
    ],
  ])("of %s %s is %s", async (name, position, expected) => {
    expect((await value(await named(name), position)).value).toBe(expected);
  });

  it("adds the parts of a sum, also by a part's solution", async () => {
    expect(
      (
        await value(sumOf(await named("domineering")), [
          ["..", ".."],
          [".", "."],
        ])
      ).value,
    ).toBe("{2|0}");
    expect((await value(sumOf(await named("nim")), [[2n ** 60n], [1, 2]])).value).toBe(`*${2n ** 60n + 3n}`);
    const heaps = sumOf(await named("subtract:1,2"));
    expect((await value(sumOf(heaps), [[1, 2], [4]])).value).toBe("*2");
  });

  it("of a board too large to value whole comes from the pruned search", async () => {
    expect((await value(await named("cram"), "4x7", { search: true })).value).toBe("*3");
  });

  it("plays from the state that start makes", async () => {
    const game = partizan({
      position: int(),
      start: (n) => ({ left: n }),
      moves: ({ left }, player) => (player === "bob" && left > 0 ? [{ left: left - 1 }] : []),
    });
    expect(await value(game, 3)).toMatchObject({ position: 3, value: "-3", outcome: "R", temperature: "-1" });
  });

  const down = (n: number) => (n > 0 ? [n - 1] : []);
  const position = int();
  it.each<[string, AnyGame]>([
    ["misère", misere(takes([1], [2]))],
    ["score", scored({ position, moves: down })],
    ["goal", impartial({ position, moves: down, goal: (n) => n === 0 })],
    ["ending", partizan({ position, moves: down, ending: () => undefined })],
    ["again", partizan({ position, moves: (n) => down(n).map((to) => move(to, { again: to === 0 })) })],
    ["again", impartial({ position, moves: (n) => down(n).map((to) => move(to, { again: to === 0 })) })],
    ["cycle", impartial({ position, moves: (n) => (n === 1 ? [0, 2] : down(n)) })],
    ["cycle", partizan({ position, moves: (n, player) => (player === "bob" && n === 0 ? [1] : down(n)) })],
  ])("is refused where there is %s", async (reason, game) => {
    const error = await value(game, 3).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(reason);
  });

  it.each([
    ["cycle", 2],
    ["again", move(0, { again: true })],
  ])("is refused where a %s lies past what a pruned search needs", async (reason, far) => {
    // 1 has value 1 by its move to 0, so no search for the value 0 needs to go down the long road from 200,000.
    const moves = (n) =>
      n === 3 ? [1] : n === 1 ? [0, 200_000] : n === 2 ? [far] : n === 0 ? [] : [n === 4 ? 2 : n - 1];
    await expect(value(impartial({ position, moves }), 3)).rejects.toThrow(reason);
  });

  it("keeps to the limits", async () => {
    const domineering = await named("domineering");
    await expect(value(domineering, "8x8", { timeout: 0.2 })).rejects.toMatchObject({ limit: "time" });
    await expect(value(domineering, "8x8", { maxMemory: 0.1 })).rejects.toMatchObject({ limit: "memory" });
  });
});

describe("the search for canonical forms", () => {
  const option = fc.array(fc.nat(), { maxLength: 2 });
  const sides = fc.tuple(fc.array(option, { maxLength: 3 }), fc.array(option, { maxLength: 3 }));
  /** Each position's options are sums of up to two smaller ones. */
  const games = fc.array(sides, { minLength: 6, maxLength: 6 }).map((table) =>
    sumOf(
      partizan({
        position: int(),
        moves: (n, player) =>
          n === 0
            ? []
            : table[n - 1][player === "alice" ? 0 : 1].map((parts) =>
                split(...parts.map((part, index) => part % (index ? Math.min(n, 2) : n))),
              ),
      }),
    ),
  );

  it("gives a sum the outcome that search on the whole sum does", () =>
    fc.assert(
      fc.asyncProperty(games, fc.array(fc.nat(6), { minLength: 1, maxLength: 4 }), async (game, parts) => {
        const winners = (["alice", "bob"] as const).map((mover) => solveByDefinition(game, parts, mover).winner);
        const { outcome, value: sum } = await value(game, parts);
        expect(outcome).toBe(
          { "alice,alice": "L", "bob,bob": "R", "alice,bob": "N", "bob,alice": "P" }[String(winners)],
        );
        const each = await Promise.all(parts.map(async (part) => (await value(game, [part])).value));
        expect((await calc(each.join(" + "))).value).toBe(sum);
        const graph = new PartGraph(game.rules, new Budget());
        const search = new FormSearch(graph);
        expect((["alice", "bob"] as const).map((mover) => finish(search.winner(graph.add(parts), mover)))).toEqual(
          winners,
        );
      }),
      { seed: 8, numRuns: 250 },
    ));

  it("decides a long sum by its means", () => {
    const graph = new PartGraph(takes([1, 3], [2, 3]).rules, new Budget());
    const heaps = graph.add(Array.from({ length: 30 }, (_, index) => 5 + index));
    expect(finish(bounded(new FormSearch(graph).winner(heaps, "bob"), 20))).toBe("alice");
  });

  it("can be dropped, can fail, and is usable afterwards", () => {
    const { rules } = partizan({
      position: tuple({ n: int(), loops: int() }),
      moves: ([n, loops], player) => (player === "bob" ? [] : n > 0 ? [[n - 1, loops]] : loops ? [[1, loops]] : []),
    });
    const budget = new Budget();
    const before = budget.bytesLeft;
    const graph = new PartGraph(rules, budget);
    const search = new FormSearch(graph);
    const [long, looping, later] = graph.add([
      [10_000, 0],
      [5, 1],
      [7, 1],
    ]);
    expect(finish(bounded(search.value([long]), 1))).toBeUndefined();
    for (const id of [looping, later]) expect(() => finish(search.value([id]))).toThrow(TheoryFails);
    expect(String(finish(search.value([long])).leftStop)).toBe("10000");
    search.dispose();
    graph.memory.dispose();
    expect(budget.bytesLeft).toBe(before);
  });
});

describe("a table with values", () => {
  it.each([
    ["a partizan game", takes([1, 3], [2, 3])],
    ["an impartial game", impartial({ position: int(), moves: (n) => [n - 1, n - 3, n - 4].filter((m) => m >= 0) })],
    ["a heap game", "subtract:2,3,5"],
  ])("of %s has the forms of `value`, and the winners of search", async (_, given) => {
    const game = typeof given === "string" ? await named(given) : given;
    for (const first of ["alice", "bob"] as const) {
      const { rows } = await table(game, { to: 12, first });
      const valued = await Promise.all(
        rows.map(async (row) => ({ ...row, value: (await value(game, row.position)).value })),
      );
      expect((await table(game, { to: 12, first, values: true })).rows).toEqual(valued);
    }
  });

  it("is refused where there are none, with the position if that is the cause", async () => {
    const cyclic = impartial({ position: int(), moves: (n) => (n === 2 ? [2] : []) });
    await expect(table(cyclic, { to: 3, values: true })).rejects.toThrow(/position 2 has no canonical form/);
    await expect(table(misere(takes([1], [2])), { to: 3, values: true })).rejects.toThrow(/misère/);
    await expect(table(cyclic, { to: 3, values: true, summary: true })).rejects.toThrow(/--values or --summary/);
  });
});
