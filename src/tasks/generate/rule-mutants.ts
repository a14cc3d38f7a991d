// Misreadings of the statement: a move is missing, the last move loses, or the players change places.
import { COSTLY, Oracle, VALUELESS } from "../../explore/oracle.js";
import { RulesError } from "../../rules/errors.js";
import type { AnyGame, Rules } from "../../rules/game.js";
import { ask } from "../../rules/guard.js";
import { type Budget, runNow } from "../../rules/limits.js";
import { magnitude } from "../../rules/listing.js";
import { isMove, type Option } from "../../rules/options.js";
import { opponent, type Player } from "../../rules/players.js";
import { inspect } from "../../rules/print.js";
import { ended, opening } from "../../rules/referee.js";
import type { Mutant } from "./mutants.js";
import { LISTABLE } from "./neighbours.js";

/** Each label names a kind of move, if there are no more than this. */
const FEW_LABELS = 8;
const MOST_OPTIONS = 2000;
/** In the oracle's units: for one position, and for all that one mutant is asked. */
const EFFORT = { each: 3000, all: 30_000 };
const ORDINALS = ["first", "second", "third"];

function* optionsOf(rules: Rules, state: unknown, player: Player): Generator<Option<unknown>> {
  yield* rules.moves(state, player) as Iterable<Option<unknown>>;
}

/** No more than `MOST_OPTIONS`. The rules may change their argument, so they get a copy. */
function firstOptions(rules: Rules, state: unknown, player: Player): Option<unknown>[] {
  const options: Option<unknown>[] = [];
  for (const option of optionsOf(rules, structuredClone(state), player))
    if (options.push(option) === MOST_OPTIONS) break;
  return options;
}

function labelOf(option: Option<unknown>): string | undefined {
  return isMove(option) ? option.details.label : undefined;
}

type Missing = (state: unknown, player: Player) => (option: Option<unknown>, place: number) => boolean;

function without(rules: Rules, missing: Missing): Partial<Rules> {
  return {
    *moves(state, player): Generator<Option<unknown>> {
      const isMissing = missing(state, player);
      let place = 0;
      for (const option of optionsOf(rules, state, player)) if (!isMissing(option, place++)) yield option;
    },
  };
}

/** `examples` are small positions, to find the labels by. */
function misreadings(game: AnyGame, examples: readonly unknown[]): [name: string, change: Partial<Rules>][] {
  const { rules } = game;
  const options = examples
    .map((position) => opening(game, position))
    .flatMap((state) => (ended(game, state, "alice") ? [] : state.parts))
    .flatMap((part) => ask("moves", part, () => firstOptions(rules, part, "alice")));
  const labels = new Set(options.flatMap((option) => labelOf(option) ?? []));
  const missing = new Map<string, Missing>();
  const isNamed = labels.size > 0 && labels.size <= FEW_LABELS;
  for (const label of isNamed ? labels : [])
    missing.set(`the move ${inspect(label)}`, () => (option) => labelOf(option) === label);
  // Only Alice's labels are known.
  if (!isNamed || rules.kind !== "impartial") {
    for (const [at, ordinal] of ORDINALS.entries())
      missing.set(`each position's ${ordinal} move`, () => (_, place) => place === at);
    missing.set("each position's last move", (state, player) => {
      const last = firstOptions(rules, state, player).length - 1;
      return (_, place) => place === last;
    });
  }
  const found: [string, Partial<Rules>][] = [...missing].map(([name, own]) => [`without ${name}`, without(rules, own)]);
  if (rules.kind !== "scored" && !rules.goal && !rules.ending)
    found.push([rules.misere ? "normal play for misère" : "misère for normal play", { misere: !rules.misere }]);
  if (rules.kind !== "impartial")
    found.push(["each side has the other's moves", { moves: (state, player) => rules.moves(state, opponent(player)) }]);
  return found;
}

function withRules(game: AnyGame, rules: Rules): AnyGame {
  return { ...game, rules, part: game.part && withRules(game.part, rules) };
}

/** Each is searched for a counted effort, so it speaks only of small positions. `budget` must not compile. */
export function ruleMutants(
  game: AnyGame,
  examples: readonly unknown[],
  budget: Budget,
): (Mutant & { dispose(): void })[] {
  return misreadings(game, examples).map(([name, change]) => {
    const mutated = withRules(game, { ...game.rules, heap: undefined, normalPlay: undefined, ...change });
    const oracle = new Oracle(mutated, budget, { maxOptions: MOST_OPTIONS, isSteady: true });
    const answer: Mutant["answer"] = (position) => {
      if (oracle.effort > EFFORT.all || magnitude(position) > LISTABLE) return undefined;
      try {
        const found = runNow(oracle.withinEffort(EFFORT.each, oracle.answer(position)));
        return found === COSTLY || found === VALUELESS ? undefined : found;
      } catch (error) {
        // Changed rules may reach a state that the real ones never do.
        if (error instanceof RulesError) return undefined;
        throw error;
      }
    };
    return { name, namesDraws: true, answer, dispose: () => oracle.dispose() };
  });
}
