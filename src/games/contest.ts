// The three games as their contests call them. Each returns the judge's words at once.

import { judgingOf } from "../io/judge/layout.js";
import { InputError } from "../rules/errors.js";
import type { AnyGame } from "../rules/game.js";
import type { Integer } from "../rules/integer.js";
import { Budget } from "../rules/limits.js";
import { inspect } from "../rules/print.js";
import { admit } from "../rules/referee.js";
import type { Verdict } from "../rules/solution.js";
import buddyNimRules from "./buddy-nim.js";
import coins from "./coins.js";
import queens from "./queens.js";

/** These games' solutions answer every position, and none of them waits. */
function judgeOne(game: AnyGame, position: unknown): string {
  const verdict = game.solution?.(admit(game, position), "alice", new Budget());
  return judgingOf(game).words[(verdict as Verdict).winner];
}

function arrayOf(values: ArrayLike<Integer>, name: string): readonly Integer[] {
  if (Array.isArray(values)) return values;
  if (ArrayBuffer.isView(values)) return Array.from(values);
  throw new InputError(`${name} is ${inspect(values)}, not an array`);
}

/** The `queens` game, with the signature of TopCoder's problem. */
export class ChessTraining {
  /** `Alice will win` or `Bob will win`, for queens on (`x[i]`, `y[i]`). Throws an InputError outside the rules. */
  game(x: ArrayLike<Integer>, y: ArrayLike<Integer>): string {
    const [xs, ys] = [arrayOf(x, "x"), arrayOf(y, "y")];
    if (xs.length !== ys.length) {
      throw new InputError(`the arrays must have the same length, but x has ${xs.length} and y has ${ys.length}`);
    }
    return judgeOne(
      queens,
      Array.from(xs, (column, index) => [column, ys[index]]),
    );
  }
}

/** `Alice` or `Bob`, for the piles on two tables. Throws an InputError outside the rules. */
export function buddyNim(a: ArrayLike<Integer>, b: ArrayLike<Integer>): string {
  return judgeOne(buddyNimRules, [arrayOf(a, "a"), arrayOf(b, "b")]);
}

/** `Alice` or `Bob`, when Alice has `x` coins and Bob has `y`. Throws an InputError outside the rules. */
export function coinGame(x: Integer, y: Integer): string {
  return judgeOne(coins, [x, y]);
}
