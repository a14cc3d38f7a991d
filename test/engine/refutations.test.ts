import { describe, expect, it } from "vitest";
import { impartial, int, solve, tuple } from "whowins";
import { heapGame } from "../../src/games/heap-games.js";

describe("the answers to each move of a lost position", () => {
  const moves = ([x, y]) =>
    [
      [x - 1, y],
      [x, y - 2],
      [x - 2, y - 1],
    ].filter((to) => Math.min(...to) >= 0);

  it.each([false, true])("are legal and win, with misere: %s", async (misere) => {
    const game = impartial({ position: tuple({ x: int(), y: int() }), moves, misere });
    const wins = (position) => (moves(position).length > 0 ? moves(position).some((to) => !wins(to)) : misere);
    for (let at = 1; at < 49; at++) {
      const position = [at % 7, Math.floor(at / 7)];
      const { refutations } = await solve(game, position);
      const expected = wins(position) || moves(position).length === 0 ? undefined : moves(position).sort();
      expect(refutations?.map(({ move }) => move.to).sort()).toEqual(expected);
      for (const { move, reply } of refutations ?? []) {
        const winning = moves(move.to).filter((to) => !wins(to));
        if (reply) expect(winning).toContainEqual(reply.to);
        else expect([misere, moves(move.to)]).toEqual([true, []]);
      }
    }
  });

  it("are left out past eight moves", async () => {
    expect((await solve(heapGame("subtract:1-8"), 9)).refutations).toHaveLength(8);
    expect((await solve(heapGame("subtract:1-9"), 10)).refutations).toBeUndefined();
  });
});
