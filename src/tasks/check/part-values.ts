import { Solver } from "../../engine/solver.js";
import { COSTLY } from "../../explore/oracle.js";
import { Fault, tooLarge } from "../../lang/errors.js";
import { InputError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { callGoal } from "../../rules/guard.js";
import { type Budget, runNow, until } from "../../rules/limits.js";
import { canList } from "../../rules/listing.js";
import { isHuge, normalize } from "../../rules/positions.js";
import { formatPart, shorten } from "../../rules/print.js";
import { opening } from "../../rules/referee.js";
import { sizeOf } from "../../rules/size.js";

export interface PartSearch {
  /** How many steps the search of one part may take. */
  readonly steps: number;
  /** Called after each, and may throw. */
  readonly check: () => void;
}

/** Refuses a game in which Sprague-Grundy theory cannot hold. */
export function requireGrundyValues({ kind, rules }: AnyGame, what: string): void {
  const obstacle = kind !== "impartial" ? kind : rules.misere ? "misère" : undefined;
  if (obstacle) throw new InputError(`${what} needs an impartial game in normal play, but this one is ${obstacle}`);
}

/** `grundy(part)` for the laws of a sum: search on the part's rules. It throws `Fault`s. */
export function partValues(game: AnyGame, budget: Budget, { steps, check }: PartSearch): (part: unknown) => number {
  const { part: rules } = game;
  if (!rules) throw new InputError("grundy() is the value of one part of a sum, and this game is not a sum");
  requireGrundyValues(game, "grundy()");
  const solver = new Solver({ ...rules, script: game.script, variablesAround: game.variablesAround }, budget, {
    maxOptions: 1_000_000,
    shared: true,
  });
  const known = new Map<string, number>();
  let tooCostly = Infinity;

  function search(part: unknown, of: AnyGame): number {
    const shown = (): string => shorten(formatPart(of.position, part), 60);
    const size = sizeOf(of.position, part);
    if (!isHuge(part) && size < tooCostly && canList(of.rules, opening(of, part).parts, "alice")) {
      const state = opening(of, part);
      if (state.parts.some((piece) => callGoal(of.rules, piece))) {
        throw new Fault(`${shown()} is a goal, so it has no Grundy value`);
      }
      let taken = 0;
      const isOver = (): boolean => {
        check();
        return ++taken > steps;
      };
      const sum = runNow(until(solver.nimSum(state.parts), isOver, COSTLY));
      if (!sum) throw new Fault(`${shown()} has no Grundy value: a cycle or an extra turn follows it`);
      if (sum !== COSTLY && sum.nearGoal === 0) return sum.xor;
      if (sum !== COSTLY)
        throw new Fault(`${shown()} is one move from the goal, so it has no Grundy value; test that first`);
    }
    // Slightly smaller parts would fail too, each after as long a search.
    if (steps < Infinity) tooCostly = Math.min(tooCostly, 0.7 * size);
    throw tooLarge(`the Grundy value of ${shown()} is beyond search; give a formula for it`);
  }

  return (part) => {
    const key = typeof part === "object" ? formatPart(rules.position, part) : String(part);
    if (!known.has(key)) known.set(key, search(normalize(rules.position, part), rules));
    return known.get(key) as number;
  };
}
