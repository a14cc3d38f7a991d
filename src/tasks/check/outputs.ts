// What a program should print, where the rules give `judge.answer`.
import { searchOutput } from "../../engine/asks.js";
import { scrambled } from "../../explore/arrangements.js";
import { type Answer, COSTLY, type Oracle } from "../../explore/oracle.js";
import { Random } from "../../rules/random.js";

const SECONDS = 0.5;

export interface ExpectedOutput {
  /** The case as the program gets it. An answer may turn on the order of a multiset, so that is not sorted. */
  readonly written: unknown;
  readonly text: string;
  /** What search says of the position itself. */
  readonly truth: Answer;
}

/** Undefined where search cannot tell in a short time. */
export async function expectedOutput(oracle: Oracle, position: unknown): Promise<ExpectedOutput | undefined> {
  const { game } = oracle;
  const written = scrambled(game.position, position, new Random(JSON.stringify(position).length));
  const output = await oracle.within(
    SECONDS,
    oracle.ask((solver) => searchOutput(game, solver, written)),
  );
  const truth = await oracle.truth(position, SECONDS);
  return output === COSTLY || typeof truth === "symbol" ? undefined : { written, text: output.text, truth };
}
