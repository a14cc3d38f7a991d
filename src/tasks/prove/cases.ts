// Turns "one of these moves wins" into "in this case, that move", with conditions plain enough to read.
import type { Context } from "./context.js";
import type { Position } from "./model.js";
import type { Point } from "./samples.js";
import type { Requirement, StrategyMove } from "./strategy.js";
import { atMost, equal, less, remainder } from "./terms/arithmetic.js";
import { and, choose, conjuncts, not } from "./terms/logic.js";
import { FALSE, int, isInt, type SmtTerm, subterms, TRUE } from "./terms/term.js";
import { unlessTooLong, Valuation } from "./terms/valuation.js";
import { inWords } from "./terms/words.js";

const MAX_CASES = 12;
const MAX_ATTEMPTS = 4;
const MAX_CONDITIONS = 90;
const MAX_WORDS = 60;

/** The first case that applies gives the move. */
export interface Case {
  readonly when: SmtTerm;
  readonly to: Position;
}

function conditions(requirement: Requirement, moves: readonly StrategyMove[]): SmtTerm[] {
  const { variables } = requirement;
  const parts = subterms(...requirement.hints);
  const tests = parts.filter(({ op }) => op === "<=" || op === "==");
  const residues = [
    ...parts.filter(({ op }) => op === "remainder" || op === "residue"),
    ...variables.map((term) => remainder(term, int(2))),
  ];
  const values = residues.flatMap((term) => {
    const modulus = isInt(term.args[1]) ? Math.min(Number(term.args[1].value), 12) : 3;
    return Array.from({ length: modulus }, (_, value) => equal(term, int(value)));
  });
  const orders = variables.flatMap((a) => variables.filter((b) => b !== a).map((b) => less(b, a)));
  const own = moves.flatMap(({ guard, works }) => [...conjuncts(guard), ...conjuncts(works)]);
  const small = variables.flatMap((term) => [equal(term, int(0)), equal(term, int(1)), atMost(int(2), term)]);
  const all = new Set([...orders, ...values, ...tests, ...tests.map(not), ...own, ...small]);
  const readable = (term: SmtTerm): boolean =>
    inWords(term).length <= MAX_WORDS && subterms(term).every(({ op }) => op !== "exists");
  return [...all].filter(readable).slice(0, MAX_CONDITIONS);
}

/** A set of samples, one bit for each. */
function maskOf(formula: SmtTerm, valuations: readonly Valuation[]): bigint {
  return valuations.reduce(
    (mask, each) => 2n * mask + (unlessTooLong(() => each.fresh().holds(formula)) ? 1n : 0n),
    0n,
  );
}

function sizeOf(mask: bigint): number {
  return mask.toString(2).replaceAll("0", "").length;
}

/** Rivest's greedy way to learn a decision list. */
function decisionList(
  tests: readonly SmtTerm[],
  moves: readonly StrategyMove[],
  valuations: readonly Valuation[],
): [SmtTerm, StrategyMove][] | undefined {
  const singles = [TRUE, ...tests].map((test) => ({ parts: [test], mask: maskOf(test, valuations) }));
  const doubles = singles.flatMap((a, index) =>
    singles.slice(index + 1).map((b) => ({ parts: [...a.parts, ...b.parts], mask: a.mask & b.mask })),
  );
  const masks = moves.map(({ works }) => maskOf(works, valuations));
  const list: [SmtTerm, StrategyMove][] = [];
  for (let open = singles[0].mask; open !== 0n; ) {
    let best: { parts: SmtTerm[]; mask: bigint; move: StrategyMove; score: number } | undefined;
    for (const { parts, mask } of [...singles, ...doubles]) {
      const here = mask & open;
      const index = here === 0n ? -1 : masks.findIndex((works) => (here & works) === here);
      const score = index < 0 ? 0 : sizeOf(here) / parts.length;
      if (score > (best?.score ?? 0)) best = { parts, mask, move: moves[index], score };
    }
    if (!best || list.push([and(...best.parts), best.move]) > MAX_CASES) return undefined;
    open &= ~best.mask;
  }
  return list;
}

/** Cases that the solver has checked, or undefined if no short list was found. */
export async function findCases(
  { session }: Context,
  requirement: Requirement,
  moves: readonly StrategyMove[],
  samples: readonly Point[],
): Promise<{ readonly cases: readonly Case[]; readonly script: string } | undefined> {
  const tests = conditions(requirement, moves);
  const valuations = samples.map((point) => new Valuation(requirement.variables, point));
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const list = decisionList(tests, moves, valuations);
    if (!list) break;
    const works = list.reduceRight((otherwise, [when, move]) => choose(when, move.works, otherwise), FALSE);
    const answer = await session.ask(requirement.violation(works), requirement.wanted);
    if (answer.kind === "unsat") return { cases: list.map(([when, { to }]) => ({ when, to })), script: answer.script };
    if (answer.kind === "unknown") break;
    valuations.push(new Valuation(requirement.variables, answer.values.slice(0, requirement.variables.length)));
  }
  return undefined;
}
