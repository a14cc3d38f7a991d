import { expect } from "vitest";
import { Solver } from "../../src/engine/solver.js";
import { Budget } from "../../src/rules/limits.js";
import { normalize } from "../../src/rules/positions.js";
import { toJson } from "../../src/rules/print.js";
import { opening, present, turns } from "../../src/rules/referee.js";

export function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Holds all that a solution says of each position against search, for both movers. `others` are tried in `reach`. */
export function expectSolutionAgrees(game, positions, others = []) {
  const solver = new Solver(game, new Budget());
  const key = ({ to, details }) => `${toJson(normalize(game.position, to))} ${details.label} ${details.points ?? 0}`;
  for (const position of positions) {
    for (const player of ["alice", "bob"]) {
      const state = opening(game, position);
      const verdict = game.solution(position, player, new Budget());
      const result = finish(solver.result(state, player));
      const legal = new Map();
      const best = new Set();
      for (const turn of turns(game, state, player)) {
        const to = present(game, turn.to);
        const option = key({ to, details: turn });
        const after = finish(solver.after(state, player, turn));
        legal.set(toJson(to), option);
        if (game.kind === "scored" ? after.score === result.score : after.winner === player) best.add(option);
      }
      const grundy = typeof verdict.grundy === "function" ? verdict.grundy() : verdict.grundy;
      const found = {
        winner: verdict.winner,
        score: verdict.score,
        grundy,
        moves: [...verdict.moves()].map(key).sort(),
      };
      const wanted = {
        winner: result.winner,
        score: result.score,
        grundy: finish(solver.grundy(state)),
        moves: [...best].sort(),
      };
      if (verdict.resist && verdict.winner !== player) {
        const held = verdict.resist();
        found.resists = held ? [...legal.values()].includes(key(held)) : "stuck";
        wanted.resists = legal.size > 0 || "stuck";
      }
      if (verdict.reach) {
        const targets = [...legal.keys(), toJson(position), ...others.map(toJson)];
        found.reached = targets.map((to) => verdict.reach(JSON.parse(to))).map((option) => option && key(option));
        wanted.reached = targets.map((to) => legal.get(to));
      }
      const reason = typeof verdict.reason === "function" ? verdict.reason() : verdict.reason;
      found.explained = /^[A-Z].*\.$/s.test(reason) && !/undefined|NaN/.test(reason);
      wanted.explained = true;
      // Comparing the texts first is many times quicker than `expect`, which is left to show a difference.
      if (toJson(found) !== toJson(wanted)) expect(found, `${player} at ${toJson(position)}`).toEqual(wanted);
    }
  }
}
