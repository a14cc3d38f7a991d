import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boardRegions, canonicalBoard, misere, solve, sumOf, withCells } from "whowins";
import clobber from "../../src/games/clobber.js";
import cram from "../../src/games/cram.js";
import domineering from "../../src/games/domineering.js";
import toadsAndFrogs from "../../src/games/toads-and-frogs.js";
import type { AnyGame } from "../../src/rules/game.js";
import { solveByDefinition } from "../engine/definition.js";

const runs = (numRuns: number) => ({ seed: 8, numRuns });
const players = fc.constantFrom("alice" as const, "bob" as const);
const strips = (letters: string, minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength, size: "max" });
const boards = (letters: string, sizes: [number, number][]) =>
  fc
    .constantFrom(...sizes, ...sizes.map(([rows, columns]) => [columns, rows]))
    .chain(([rows, columns]) => fc.array(strips(letters, columns, columns), { minLength: rows, maxLength: rows }));

/** The moves alone, with nothing that could mislead the oracle. */
const bare = (game: AnyGame): AnyGame => ({
  ...game,
  rules: { ...game.rules, parts: undefined, canonical: undefined },
});

describe("helpers for boards", () => {
  it("cut out each region, and wall off the others inside it", () => {
    const board = [".....", ".###.", ".#.#.", ".####", "#.##."];
    expect(boardRegions(board, "#")).toEqual([[".....", ".###.", ".###.", ".####"], ["."], ["."], ["."]]);
    expect(boardRegions(["a#", "#b"], "#", { diagonal: true })).toEqual([["a#", "#b"]]);
    expect(boardRegions(["#b", "a#"], "#", { diagonal: true })).toEqual([["#b", "a#"]]);
    expect(boardRegions(["#a", "b#"], "#")).toEqual([["a"], ["b"]]);
    expect([[], [""], ["##"]].map((empty) => boardRegions(empty, "#"))).toEqual([[], [], []]);
    const large = Array(300).fill(".".repeat(300));
    expect(boardRegions(large, "#")).toEqual([large]);
  });

  it("choose one of a board's images, the same for all of them", () => {
    const mirror = (board: string[]) => board.map((row) => [...row].reverse().join(""));
    const transpose = (board: string[]) => [...board[0]].map((_, column) => board.map((row) => row[column]).join(""));
    const flips = (board: string[]) => [board, mirror(board)].flatMap((image) => [image, image.toReversed()]);
    fc.assert(
      fc.property(
        boards("ab", [
          [3, 3],
          [2, 4],
          [1, 3],
        ]),
        fc.boolean(),
        (board, quarterTurns) => {
          const images = [...flips(board), ...(quarterTurns ? flips(transpose(board)) : [])];
          const chosen = canonicalBoard(board, { quarterTurns });
          expect(images).toContainEqual(chosen);
          for (const image of images) expect(canonicalBoard(image, { quarterTurns })).toEqual(chosen);
        },
      ),
      runs(200),
    );
  });
});

describe.each<[string, AnyGame, fc.Arbitrary<unknown>, fc.Arbitrary<unknown>]>([
  [
    "domineering",
    domineering,
    boards("...#", [
      [3, 4],
      [2, 6],
    ]),
    boards("....#", [
      [2, 3],
      [1, 4],
    ]),
  ],
  [
    "cram",
    cram,
    boards("...#", [
      [3, 4],
      [2, 6],
    ]),
    boards("....#", [
      [2, 3],
      [1, 4],
    ]),
  ],
  [
    "clobber",
    clobber,
    boards("xxoo.", [
      [3, 3],
      [2, 4],
      [1, 9],
    ]),
    boards("xxoo.", [
      [2, 2],
      [1, 4],
    ]),
  ],
  ["toads-and-frogs", toadsAndFrogs, strips("TTFF.", 1, 11), strips("TF.", 1, 5)],
])("%s: parts and canonical keep the winner", (_name, game, positions, small) => {
  const agree = (variant: AnyGame, arbitrary: fc.Arbitrary<unknown>, count: number) =>
    fc.assert(
      fc.asyncProperty(arbitrary, players, async (position, first) => {
        const { winner } = await solve(variant, position as never, { first, search: true, winnerOnly: true });
        expect(winner).toBe(solveByDefinition(bare(variant), position, first).winner);
      }),
      runs(count),
    );
  const pairs = fc.array(small, { minLength: 2, maxLength: 2 });
  it("alone", () => agree(game, positions, 40));
  it("under misère play", () => agree(misere(game), positions, 40));
  it("in a sum", () => agree(sumOf(game), pairs, 25));
  it("in a misère sum", () => agree(misere(sumOf(game)), pairs, 25));
});

it("toads and frogs fall apart only at animals that are stuck for good", () => {
  const parts = (strip: string) => [...(toadsAndFrogs.rules.parts?.(strip) ?? [])];
  expect(parts("FT.TTFF.FT")).toEqual(["T.", ".F"]);
  expect(parts("T.TTFTFF.")).toEqual(["T."]);
  expect(parts(".TFF.")).toEqual([".TFF."]);
  expect(parts("TTF.")).toEqual(["TTF."]);
});

describe.each<[string, AnyGame, fc.Arbitrary<string[]>, fc.Arbitrary<string[]>]>([
  [
    "domineering",
    domineering,
    boards("......#", [
      [3, 4],
      [2, 6],
      [1, 9],
    ]),
    boards("....#", [
      [4, 5],
      [3, 7],
      [2, 12],
      [1, 30],
    ]),
  ],
  [
    "cram",
    cram,
    boards("......#", [
      [3, 4],
      [2, 6],
      [1, 9],
    ]),
    boards("....#", [
      [4, 5],
      [3, 7],
      [2, 11],
      [1, 30],
    ]),
  ],
  [
    "clobber",
    clobber,
    boards("xxxooo.", [
      [3, 3],
      [2, 4],
      [1, 9],
    ]),
    boards("xxxooo.", [
      [3, 4],
      [2, 6],
      [1, 17],
    ]),
  ],
])("the solution of %s", (_name, game, small, larger) => {
  it("names the winner that the definition does", () =>
    fc.assert(
      fc.asyncProperty(small, players, async (board, first) => {
        const { winner, grundy } = solveByDefinition(bare(game), board, first);
        const result = await solve(game, board, { first });
        expect([result.method, result.winner, result.grundy]).toEqual(["solution", winner, grundy]);
      }),
      runs(60),
    ));

  it("gives the moves and the value that search does", () =>
    fc.assert(
      fc.asyncProperty(larger, players, async (board, first) => {
        const [fast, slow] = await Promise.all(
          [false, true].map((search) => solve(game, board, { first, search, moves: 99 })),
        );
        expect([fast.winner, fast.grundy, fast.moves]).toEqual([slow.winner, slow.grundy, slow.moves]);
      }),
      runs(30),
    ));

  it("keeps to the limits", async () => {
    const board = game === domineering ? "10x10" : "7x7";
    await expect(solve(game, board, { timeout: 0.1 })).rejects.toMatchObject({ limit: "time" });
    await expect(solve(game, board, { maxMemory: 0.2 })).rejects.toMatchObject({ limit: "memory" });
    await expect(solve(game, board, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });
});

it("wins Cram of any size by copying, where the centre allows it", async () => {
  expect(await solve(cram, "100x100")).toMatchObject({ winner: "bob", grundy: 0, method: "solution" });
  const odd = await solve(cram, "100x99");
  expect(odd).toMatchObject({ winner: "alice", moves: [{ label: "cover r50c50 and r51c50" }], movesCut: true });
  const opened = withCells(Array(20).fill(".".repeat(20)), "#", [0, 0], [0, 1]);
  expect((await solve(cram, opened, { first: "bob" })).moves).toMatchObject([{ label: "cover r20c19 and r20c20" }]);
  const symmetric = boards("....#", [
    [4, 4],
    [3, 5],
    [3, 4],
    [1, 8],
  ]).map((board) =>
    board.map((row, r) => [...row].map((cell, c) => (board.at(-1 - r)?.at(-1 - c) === "#" ? "#" : cell)).join("")),
  );
  await fc.assert(
    fc.asyncProperty(symmetric, async (board) => {
      const [fast, slow] = await Promise.all([false, true].map((search) => solve(cram, board, { search })));
      expect([fast.winner, fast.grundy, fast.moves]).toEqual([slow.winner, slow.grundy, slow.moves]);
    }),
    runs(60),
  );
});

it("values Cram regions at the edges of what the kernel's 64 bits hold", () =>
  fc.assert(
    fc.asyncProperty(
      boards("...##", [
        [7, 8],
        [6, 9],
        [5, 10],
        [4, 13],
        [3, 16],
        [2, 21],
        [9, 9],
      ]),
      async (board) => {
        fc.pre(boardRegions(board, "#").every((region) => region.join("").replaceAll("#", "").length <= 17));
        const [fast, slow] = await Promise.all([false, true].map((search) => solve(cram, board, { search, moves: 0 })));
        expect(fast.grundy).toBe(slow.grundy);
      },
    ),
    runs(40),
  ));

it("leaves boards of many small regions, and those too large for a key, to the engine", async () => {
  const squares = Array(2).fill(Array(10).fill("..").join("#"));
  expect(await solve(domineering, squares, { winnerOnly: true })).toMatchObject({
    winner: "bob",
    method: expect.not.stringContaining("solution"),
  });
  expect(await solve(domineering, "1x41", { first: "bob", moves: 1 })).toMatchObject({
    winner: "bob",
    method: expect.not.stringContaining("solution"),
  });
});

describe("published results", () => {
  it.each([
    ["5x5", "bob", "alice"],
    ["6x6", "alice", "bob"],
    ["7x7", "alice", "bob"],
    ["5x9", "bob", "bob"],
    ["2x13", "bob", "alice"],
  ])("Domineering %s is won by %s if Alice starts, and by %s if Bob does", async (board, ...winners) => {
    const results = (["alice", "bob"] as const).map((first) => solve(domineering, board, { first, winnerOnly: true }));
    expect((await Promise.all(results)).map(({ winner }) => winner)).toEqual(winners);
  });

  it.each([
    ["4x5", "alice"],
    ["3x6", "bob"],
    ["1x6", "bob"],
  ])("Clobber %s is won by %s", async (board, winner) => {
    expect((await solve(clobber, board, { winnerOnly: true })).winner).toBe(winner);
  });

  it.each([
    ["4x4", 0],
    ["4x5", 2],
    ["4x6", 0],
    ["4x7", 3],
    ["4x8", 0],
    ["5x5", 0],
    ["5x6", 2],
    ["3x9", 1],
  ])("Cram %s has the value %i", async (board, grundy) => {
    expect((await solve(cram, board, { moves: 0 })).grundy).toBe(grundy);
  });
});

it.each<[AnyGame, string, "alice" | "bob", string]>([
  [domineering, "2x2", "alice", "cover r1c1 and r2c1"],
  [cram, "1x2", "alice", "cover r1c1 and r1c2"],
  [clobber, "xo", "alice", "r1c1 takes r1c2"],
  [clobber, "xo", "bob", "r1c2 takes r1c1"],
  [toadsAndFrogs, "TF.F", "bob", "frog steps from 4 to 3"],
  [toadsAndFrogs, "T..TF.", "alice", "toad steps from 1 to 2"],
  [toadsAndFrogs, ".TFF", "bob", "frog jumps from 3 to 1"],
])("words the moves, case %#", async (game, position, first, label) => {
  expect((await solve(game, position, { first, line: true })).line?.[0].label).toBe(label);
});
