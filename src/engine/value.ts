import { InputError, LimitError } from "../rules/errors.js";
import { type AnyGame, type Rules, requireGame } from "../rules/game.js";
import { Budget, bounded, type Limits, type Work } from "../rules/limits.js";
import { warnOfNoMoves } from "../rules/no-moves.js";
import { conform, isHuge } from "../rules/positions.js";
import { admit, formatWhole, opening, type State } from "../rules/referee.js";
import { Dyadic } from "../theory/values/dyadic.js";
import { Forms } from "../theory/values/forms.js";
import { type Profile, profileOf } from "../theory/values/profile.js";
import { Adviser } from "./adviser.js";
import { FormSearch } from "./form-search.js";
import { PartGraph, TheoryFails } from "./parts.js";
import { GrundyValues, MexSearch, UNKNOWN } from "./search/grundy-values.js";
import { grundyOf } from "./verdicts.js";

/** A board is valued whole for this many steps, about a second, in which any small one is seen to the end. */
const WHOLE_STEPS = 100;

export interface ValueOptions extends Limits {
  /** Ignore the game's `solution`. */
  readonly search?: boolean | undefined;
}

export interface ValueResult extends Profile {
  /** The position as it was read. */
  readonly position: unknown;
  /** `position` on one line, for people. */
  readonly text: string;
}

/** The refusal of what has no value. */
export function noValue(cause: string | TheoryFails, subject = "this position"): InputError {
  const reason = typeof cause === "string" ? cause : cause.message + (cause.obstacle === "again" ? " (`again`)" : "");
  return new InputError(`${subject} has no canonical form: ${reason}. \`solve\` can still say who wins.`);
}

/** Why no position of these rules has a value. */
export function obstacle({ kind, misere, goal, ending }: Rules): string | undefined {
  if (kind === "scored") return "a score decides the game, not the last move";
  if (ending) return "`ending` decides the game, not the last move";
  if (goal) return "reaching the `goal` decides the game, not the last move";
  return misere ? "under misère play who cannot move wins, and values are for normal play" : undefined;
}

/** The XOR of the parts' Grundy values. Every option is valued, as a pruned search could pass a cycle by. */
function* nimSum(graph: PartGraph, values: GrundyValues, parts: readonly unknown[]): Work<number> {
  const search = new MexSearch(graph, values);
  let xor = 0;
  for (const id of graph.add(parts)) {
    values.makeRoom();
    if (values.known[id] === UNKNOWN) yield* search.solve(id);
    xor ^= values.known[id] - 1;
  }
  return xor;
}

/**
 * Large boards that fall into regions are left to the pruned search. If it shows that G + *k is lost, that is by a
 * strategy that ends, so G is *k in every sum, whatever lies in the part of the game that it did not need.
 */
async function searchedNimber(adviser: Adviser, parts: readonly unknown[]): Promise<number> {
  const { game, budget } = adviser;
  const graph = new PartGraph(game.rules, budget);
  const values = new GrundyValues(graph);
  const quick = await budget.run(bounded(nimSum(graph, values, parts), WHOLE_STEPS));
  if (quick !== undefined) return quick;
  const prunes = graph.hasSplit && game.rules.position.kind === "grid";
  const pruned = prunes ? await budget.run((await adviser.solver()).grundy({ parts, apart: true })) : undefined;
  return pruned ?? budget.run(nimSum(graph, values, parts));
}

/** By the Sprague-Grundy theorem an impartial position is a nimber. */
async function nimber(game: AnyGame, state: State, budget: Budget, options: ValueOptions): Promise<bigint> {
  const whole = new Adviser(game, budget, options);
  const known = await grundyOf(state, (await whole.recall(state, "alice"))?.verdict);
  if (known !== undefined) return BigInt(known);
  // A sum inherits no solution, but the value of each part is the same as when it stands alone.
  const alone = game.part && new Adviser(game.part, budget, options);
  const unsolved: unknown[] = [];
  let xor = 0n;
  for (const part of state.parts) {
    const single = { parts: [part], apart: game.part?.part !== undefined };
    const grundy = await grundyOf(single, (await alone?.recall(single, "alice"))?.verdict);
    if (grundy === undefined) unsolved.push(part);
    else xor ^= BigInt(grundy);
    if (budget.due) await budget.pause();
  }
  return xor ^ BigInt(await searchedNimber(whole, unsolved));
}

async function facts(game: AnyGame, state: State, budget: Budget, options: ValueOptions): Promise<Profile> {
  try {
    if (game.kind === "impartial") {
      const star = await nimber(game, state, budget, options);
      const forms = new Forms(budget);
      return await budget.run(profileOf(forms, forms.compact(Dyadic.ZERO, 0n, star)));
    }
    const graph = new PartGraph(game.rules, budget);
    const search = new FormSearch(graph);
    const form = await budget.run(search.value(graph.add(state.parts)));
    return await budget.run(profileOf(search.forms, form));
  } catch (error) {
    if (error instanceof TheoryFails) throw noValue(error);
    // The engine would advise a law, which gives no value.
    if (error instanceof LimitError && error.limit === "size" && isHuge(state.parts)) {
      throw new LimitError("size", "a number past 2^53 is beyond search. Try a smaller position, or `solve`.");
    }
    throw error;
  }
}

/** The canonical form of a position, for loop-free normal play without `again`, `goal`, `ending` or a score. */
export async function value(game: AnyGame, given: unknown, options: ValueOptions = {}): Promise<ValueResult> {
  requireGame(game, "value");
  const reason = obstacle(game.rules);
  if (reason) throw noValue(reason);
  const budget = new Budget(options);
  budget.advice = "`solve --winner-only`, which needs no value";
  budget.check();
  const position = conform(game.position, given);
  const state = opening(game, admit(game, position));
  const found = await facts(game, state, budget, options);
  if (found.value === "0") warnOfNoMoves(game, budget);
  return { position, text: formatWhole(game, position), ...found };
}
