// Rules are read once, and each search on them is compiled once.
import { type Runner, runnerOf } from "../../backends/javascript.js";
import { BOOL, INT } from "../../lang/form/form.js";
import { readRules, type TypedRules } from "../../lang/reader/rules.js";
import type { Keeping } from "../../lang/search/layout.js";
import { integersOf, type Plan, Search } from "../../lang/search/search.js";
import { listed, namesFor } from "../../lang/search/wrappers.js";
import { Unsupported } from "../../lang/syntax.js";
import type { AnyGame, Rules } from "../../rules/game.js";
import { auditedMoves, external } from "./audit.js";

/** Past this a lead is not exact in JavaScript. */
export const EXACT_LIMIT: bigint = 2n ** 53n;

/** The entries of `runner` are `enter(…fields)`, `ask(…key, aliceMoves)`, `look(…key, aliceMoves)` and `goOn()`. */
export interface Prepared {
  readonly plan: Plan;
  readonly keeping: readonly Keeping[];
  readonly runner: Runner;
}

const readings = [new WeakMap<Rules, TypedRules | Unsupported>(), new WeakMap<Rules, TypedRules | Unsupported>()];
const searches = new WeakMap<TypedRules, Map<string, Prepared>>();

/** Throws `Unsupported`. */
export function typedRulesOf(game: AnyGame, lenient: boolean): TypedRules {
  const known = readings[Number(lenient)];
  let typed = known.get(game.rules);
  try {
    if (!typed || !(typed instanceof Unsupported || typed.isCurrent())) typed = readRules(game, { lenient });
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    typed = error;
  }
  // Another caller may be able to see more of what is around the rules.
  if (!(typed instanceof Unsupported) || game.variablesAround) known.set(game.rules, typed);
  if (typed instanceof Unsupported) throw typed;
  return typed;
}

function prepare(typed: TypedRules, plan: Plan): Prepared {
  const search = new Search(typed, plan);
  const { fields, keeping } = search.layout;
  const key = plan.isWhole ? search.state : namesFor(fields);
  const [params, asked] = [listed(key, "aliceMoves"), search.asked(key, "aliceMoves")];
  const source = `function enter(${search.state}) { ${search.entering.replace(/^\/\/.*\n/, "")} }

function ask(${params}) { abandon(); return solve(${asked}); }

function look(${params}) { return known(${asked}); }

function goOn() { return resume(); }`;
  const types = [...(plan.isWhole ? search.types : fields.map(({ type }) => type)), BOOL];
  search.externals.isTired = external("isTired", [INT], BOOL);
  const entries = search.read(
    source,
    { enter: search.types, ask: types, look: types, goOn: [] },
    { limit: EXACT_LIMIT, pauses: true, moves: auditedMoves(search) },
  );
  return { plan, keeping, runner: runnerOf(entries, integersOf(typed), plan.isDraft) };
}

export function preparedFor(typed: TypedRules, plan: Plan): Prepared {
  const known = searches.get(typed) ?? new Map<string, Prepared>();
  const key = JSON.stringify(plan);
  searches.set(typed, known.set(key, known.get(key) ?? prepare(typed, plan)));
  return known.get(key) as Prepared;
}
