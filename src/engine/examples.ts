import { InputError, RulesError } from "../rules/errors.js";
import type { AnyGame, Example } from "../rules/game.js";
import { narrow } from "../rules/integer.js";
import type { Budget } from "../rules/limits.js";
import { warnOfNoMoves } from "../rules/no-moves.js";
import { inspect, shorten } from "../rules/print.js";
import { admit, formatWhole, opening } from "../rules/referee.js";
import { Adviser } from "./adviser.js";
import type { Result } from "./result.js";

/** A statement's largest sample is often beyond search. One that needs more steps than this is passed over. */
const STEPS = 500;

function refuse(index: number, fault: string): never {
  throw new RulesError(`example ${index + 1} ${fault}`, { rule: "examples" });
}

function positionOf(game: AnyGame, example: Example, index: number): unknown {
  const { winner, score } = example ?? {};
  const named = winner === undefined || winner === "alice" || winner === "bob" || winner === "draw";
  const scored =
    score === undefined || (game.kind === "scored" && (typeof score === "bigint" || Number.isInteger(score)));
  if (!named || !scored || (winner ?? score) === undefined) {
    const form = game.kind === "scored" ? "{ position, score }" : '{ position, winner }, with "alice", "bob" or "draw"';
    refuse(index, `is ${inspect(example)}, but must be ${form}`);
  }
  try {
    return admit(game, example.position);
  } catch (error) {
    if (error instanceof InputError) refuse(index, `is no position of this game: ${error.message}`);
    throw error;
  }
}

function contradiction({ winner, score }: Example, found: Result): string | undefined {
  if (score !== undefined && narrow(BigInt(score)) !== found.score) {
    return `Alice's lead is ${score}, but by the rules it is ${found.score}`;
  }
  if (winner === undefined || winner === found.winner) return undefined;
  return `the winner is ${winner}, but by the rules it is ${found.winner}`;
}

/**
 * Refuses rules that contradict one of their own `examples`: a law or a test made from them would be wrong too.
 * Rules without a move get a warning.
 */
export async function requireExamples(game: AnyGame, budget: Budget): Promise<void> {
  if (game.part) await requireExamples(game.part, budget);
  else warnOfNoMoves(game, budget);
  if (!game.examples?.length) return;
  const adviser = new Adviser(game, budget, { search: true });
  const solver = await adviser.sideSolver();
  try {
    for (const [index, example] of game.examples.entries()) {
      const position = positionOf(game, example, index);
      const state = opening(game, position);
      const found = adviser.listTurns(state, "alice") && (await adviser.attempt(solver.result(state, "alice"), STEPS));
      const fault = found && contradiction(example, found);
      if (fault)
        refuse(index, `says that at ${shorten(formatWhole(game, position))} ${fault}. Mend the rules or the example.`);
    }
  } finally {
    solver.dispose();
  }
}
