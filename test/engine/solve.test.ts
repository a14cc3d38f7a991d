import fc from "fast-check";
import { expect, test } from "vitest";
import { solve } from "../../src/engine/solve.js";
import { admit, ended, opening, present, stateKey, turns } from "../../src/rules/referee.js";
import { solveByDefinition, solveStateByDefinition } from "./definition.js";
import { build, gameSpec } from "./random-games.js";

const text = (value) => JSON.stringify(value);
const partsOf = (game, to) => ({ parts: game.part ? to : (to.parts ?? [to]), apart: Boolean(game.part || to.parts) });
const keyOf = (game, { to, again, points }) => text([stateKey(partsOf(game, to)), Boolean(again), points ?? 0]);

/** Each legal move with its value by definition. */
function valuedTurns(game, state, player) {
  return (ended(game, state, player) ? [] : [...turns(game, state, player)]).map((turn) => {
    const after = turn.wins ? { winner: player, turns: 0 } : solveStateByDefinition(game, turn.to, turn.next);
    const score =
      after.score === undefined ? undefined : after.score + (player === "alice" ? turn.points : -turn.points);
    const key = keyOf(game, { to: present(game, turn.to), again: turn.next === player, points: turn.points });
    return { ...after, score, key, turn };
  });
}

test("winners, moves and lines of random games agree with the definition", async () => {
  await fc.assert(
    fc.asyncProperty(gameSpec, async (spec) => {
      const { game, position } = build(spec);
      const { first } = spec;
      const expected = solveByDefinition(game, position, first);
      const result = await solve(game, position, { first, line: true, allMoves: true, moves: Infinity });
      expect([result.winner, result.score]).toEqual([expected.winner, expected.score]);
      if (!spec.goal || game.kind === "scored") expect(result.grundy).toBe(expected.grundy);
      expect((await solve(game, position, { first, winnerOnly: true })).winner).toBe(expected.winner);

      let state = opening(game, admit(game, position));
      const valued = valuedTurns(game, state, first);
      const value = (move) => (game.kind === "scored" ? move.score : move.winner);
      expect(new Map(result.allMoves.map((move) => [keyOf(game, move), value(move)]))).toEqual(
        new Map(valued.map((move) => [move.key, value(move)])),
      );
      const lost = game.kind !== "scored" && ![first, "draw"].includes(expected.winner);
      const best = new Set(valued.filter((move) => !lost && value(move) === value(expected)).map((move) => move.key));
      const given = result.moves.map((move) => keyOf(game, move));
      if (spec.cycles && expected.winner === first) {
        expect(given.filter((key) => !best.has(key))).toEqual([]);
        expect(given.length > 0).toBe(best.size > 0);
      } else expect(given.toSorted()).toEqual([...best].sort());

      let [player, lead] = [first, 0];
      for (const step of result.line) {
        const turn = [...turns(game, state, player)].find(
          (turn) =>
            keyOf(game, { to: present(game, turn.to), again: turn.next === player, points: turn.points }) ===
            keyOf(game, step),
        );
        expect(step.player).toBe(player);
        lead += player === "alice" ? turn.points : -turn.points;
        [state, player] = [turn.to, turn.next];
      }
      if (game.kind === "scored") expect(lead).toBe(expected.score);
      else if (expected.winner !== "draw") expect(result.line).toHaveLength(expected.turns);
    }),
    { seed: 5, numRuns: 600 },
  );
});

test("with cycles, following even the last winning move ends the game", async () => {
  await fc.assert(
    fc.asyncProperty(gameSpec, async (drawn) => {
      const spec = { ...drawn, kind: drawn.kind === "scored" ? "partizan" : drawn.kind, cycles: true, start: false };
      const { game, position } = build({ ...spec, parts: spec.parts.slice(0, 2) });
      const { winner } = await solve(game, position, { first: spec.first });
      const done = new Set();
      const follow = async (at, player, path) => {
        const key = text([at, player]);
        expect(path).not.toContain(key);
        if (done.has(key)) return;
        const state = opening(game, admit(game, at));
        const legal = ended(game, state, player) ? [] : [...turns(game, state, player)];
        const chosen = player === winner ? (await solve(game, at, { first: player })).moves : undefined;
        for (const turn of legal.filter((turn) => !turn.wins)) {
          const to = present(game, turn.to);
          if (
            chosen &&
            !chosen.some((move) => text(move.to) === text(to) && Boolean(move.again) === (turn.next === player))
          )
            continue;
          await follow(to, turn.next, [...path, key]);
        }
        done.add(key);
      };
      if (winner !== "draw") await follow(game.part ? position.toSorted() : position, spec.first, []);
    }),
    { seed: 7, numRuns: 400 },
  );
});
