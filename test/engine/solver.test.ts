import fc from "fast-check";
import { expect, test } from "vitest";
import { Solver } from "../../src/engine/solver.js";
import { Budget } from "../../src/rules/limits.js";
import { admit, opening } from "../../src/rules/referee.js";
import { solveByDefinition } from "./definition.js";
import { build, gameSpec } from "./random-games.js";

test("every method agrees with the definition, in any order of queries on one table", async () => {
  await fc.assert(
    fc.asyncProperty(
      gameSpec,
      fc.shuffledSubarray(["winner", "grundy", "timed"], { minLength: 3 }),
      async (spec, order) => {
        const { game, position } = build(spec);
        const budget = new Budget();
        const solver = new Solver(game, budget);
        const state = opening(game, admit(game, position));
        const expected = solveByDefinition(game, position, spec.first);
        for (const query of order) {
          if (query === "winner") {
            expect(await budget.run(solver.result(state, spec.first))).toEqual({
              winner: expected.winner,
              score: expected.score,
            });
          } else if (query === "grundy" && expected.grundy !== undefined) {
            expect(await budget.run(solver.grundy(state))).toBe(expected.grundy);
          } else if (query === "grundy") {
            const grundy = await budget.run(solver.grundy(state));
            if (grundy !== undefined)
              expect(grundy > 0 ? spec.first : "other").toBe(expected.winner === spec.first ? spec.first : "other");
          } else if (game.kind !== "scored") {
            const { winner, turns } = await budget.run(solver.withLength(state, spec.first));
            expect([winner, winner === "draw" ? undefined : turns]).toEqual([expected.winner, expected.turns]);
          }
        }
      },
    ),
    { seed: 3, numRuns: 1500 },
  );
});
