// "There is a winning move" is hard for a solver, and "one of these moves wins" is easy. So the moves are guessed from
// small positions, and the solver supplies any position that the guess misses.
import type { Player } from "../../../rules/players.js";
import type { Point } from "../layout.js";
import { changedMove, changedOptions, type Move, type Option, some } from "../model.js";
import type { Session } from "../session.js";
import { and, or } from "../terms/logic.js";
import { Substitution, substitute } from "../terms/substitute.js";
import { int, type SmtTerm, subterms } from "../terms/term.js";
import { unlessTooLong, Valuation } from "../terms/valuation.js";
import type { Split } from "./splits.js";
import { guessedWitnesses, solvedWitnesses } from "./witnesses.js";

const MAX_ATTEMPTS = 40;
const MAX_SAMPLES = 100;
/** At so many samples the good moves are solved for, though a guess serves there. */
const SOLVED_SAMPLES = 12;
/** More moves than this out of a loop are a table of small cases, not a strategy. */
const MAX_FROM_LOOPS = 64;

/** A side must have a good move at certain positions. */
export interface Requirement {
  readonly title: string;
  readonly player: Player;
  readonly options: readonly Option[];
  /** The position's unknowns, then any others that `good` speaks of. */
  readonly variables: readonly SmtTerm[];
  readonly samples: readonly Point[];
  good(move: Move): SmtTerm;
  /** Where the requirement fails within `split`, given that a good move exists only where `works` holds. */
  violation(works: SmtTerm, split: Split): SmtTerm;
  /** What to ask Z3 for: the terms that give `variables`, then for Bob the position before Alice moved. */
  readonly wanted: readonly SmtTerm[];
}

export interface StrategyMove extends Move {
  /** It is legal and good. */
  readonly works: SmtTerm;
}

export type Strategy =
  /** `moves` is undefined if the solver found the moves itself. */
  | {
      readonly kind: "met";
      readonly moves: readonly StrategyMove[] | undefined;
      readonly samples: readonly Point[];
      readonly scripts: readonly string[];
    }
  | { readonly kind: "violated" | "unknown"; readonly values?: Point };

interface Candidate {
  readonly option: Option;
  /** For the option's counters. */
  readonly values: readonly SmtTerm[];
  readonly size: number;
  /** For each sample, whether it works there. */
  readonly worksAt: boolean[];
}

function countersOf({ counters }: Option): SmtTerm[] {
  return counters.map((counter) => counter.variable);
}

/** Counterexample-guided synthesis of a few moves, one of which is good at each sample. */
class MoveSynthesis {
  readonly samples: Point[] = [];
  private readonly variables: readonly SmtTerm[];
  private readonly works: ReadonlyMap<Option, SmtTerm>;
  private readonly candidates = new Map<string, Candidate>();
  /** For each sample, its valuation, and whether an option works with certain counts. */
  private readonly seen: { readonly here: Valuation; readonly known: Map<string, boolean> }[] = [];

  constructor(variables: readonly SmtTerm[], works: ReadonlyMap<Option, SmtTerm>) {
    this.variables = variables;
    this.works = works;
  }

  add(option: Option, rows: readonly (readonly SmtTerm[])[]): void {
    const place = [...this.works.keys()].indexOf(option);
    for (const values of rows) {
      const key = `${place} ${values.map(({ id }) => id)}`;
      if (this.candidates.has(key)) continue;
      const candidate = { option, values, size: subterms(...values).length, worksAt: [] };
      this.candidates.set(key, candidate);
      for (const index of this.samples.keys()) this.test(candidate, index);
    }
  }

  /** Whether some candidate works at `point`. */
  learn(point: Point): boolean {
    const index = this.samples.push(point) - 1;
    this.seen.push({ here: new Valuation(this.variables, point), known: new Map() });
    for (const candidate of this.candidates.values()) this.test(candidate, index);
    return [...this.candidates.values()].some(({ worksAt }) => worksAt[index]);
  }

  /** Adds the moves that are good at `point`, in general terms. Gives whether there is one, if that is known. */
  async solveAt(point: Point, session?: Session): Promise<boolean | undefined> {
    const { variables } = this;
    let exists: boolean | undefined = false;
    for (const [option, works] of this.works) {
      const counters = countersOf(option);
      let counts = unlessTooLong(() => {
        for (const round of new Valuation(variables, point).across(option.counters))
          if (round.holds(works)) return round.all(counters);
        return null;
      });
      if (counts === undefined && session && !exists) {
        const answer = await session.ask(substitute(works, variables, point.map(int)), counters);
        counts = answer.kind === "sat" ? [...answer.values] : answer.kind === "unsat" ? null : undefined;
      }
      const rows = counts && unlessTooLong(() => solvedWitnesses(works, counters, counts, variables, point));
      if (rows) this.add(option, rows);
      exists = counts ? true : exists === false && counts === undefined ? undefined : exists;
    }
    return exists;
  }

  /** Few candidates that serve, between them, every sample that any does. They are chosen greedily. With `isAmple`, each option's best is among them. */
  cover(isAmple: boolean): StrategyMove[] | undefined {
    const all = [...this.candidates.values()].sort((a, b) => a.size - b.size);
    const chosen: Candidate[] = [];
    for (let open = [...this.samples.keys()]; ; ) {
      const gains = all.map(({ worksAt }) => open.reduce((sum, index) => sum + Number(worksAt[index]), 0));
      const most = gains.reduce((a, b) => Math.max(a, b), 0);
      if (most === 0) break;
      const best = all[gains.indexOf(most)];
      chosen.push(best);
      open = open.filter((index) => !best.worksAt[index]);
    }
    const served = ({ worksAt }: Candidate): number => worksAt.filter(Boolean).length;
    for (const option of isAmple ? this.works.keys() : []) {
      const own = all.filter((candidate) => candidate.option === option).sort((a, b) => served(b) - served(a));
      const best = own.find(({ values }) => values.some(({ op }) => op === "xor")) ?? own[0];
      if (best && !chosen.includes(best)) chosen.push(best);
    }
    if (chosen.filter(({ values }) => values.length > 0).length > MAX_FROM_LOOPS) return undefined;
    const order = [...this.works.keys()];
    return chosen.sort((a, b) => order.indexOf(a.option) - order.indexOf(b.option)).map((each) => this.move(each));
  }

  move({ option, values }: Pick<Candidate, "option" | "values">): StrategyMove {
    const { apply } = new Substitution(countersOf(option), values);
    return { ...changedMove(option, apply), works: apply(this.works.get(option) as SmtTerm) };
  }

  private test({ option, values, worksAt }: Candidate, index: number): void {
    const { here, known } = this.seen[index];
    const works = this.works.get(option) as SmtTerm;
    const counts = unlessTooLong(() => here.fresh().all(values));
    const key = `${works.id} ${counts}`;
    if (counts && !known.has(key)) {
      const there = counts.length > 0 ? new Valuation(countersOf(option), counts, here) : here;
      known.set(key, unlessTooLong(() => there.holds(works)) ?? false);
    }
    worksAt[index] = known.get(key) ?? false;
  }
}

/** `hints` are the terms that a good move is likely to be made of. */
export async function findStrategy(
  session: Session,
  requirement: Requirement,
  split: Split,
  hints: readonly SmtTerm[],
): Promise<Strategy> {
  const { variables, wanted } = requirement;
  const options = changedOptions(requirement.options, split.values);
  const good = (move: Move): SmtTerm => split.values.apply(requirement.good(move));
  const synthesis = new MoveSynthesis(
    variables,
    new Map(options.map((option) => [option, and(option.guard, good(option))])),
  );
  const free = variables.filter((term) => split.values.apply(term) === term);
  for (const option of options) synthesis.add(option, guessedWitnesses(option, free, hints.map(split.values.apply)));
  const samples = requirement.samples.filter((point) => new Valuation(variables, point).holds(split.condition));
  const chosen = samples.filter((_, index) => index % Math.ceil(samples.length / MAX_SAMPLES) === 0);
  for (const [index, point] of chosen.entries()) {
    if (!synthesis.learn(point) || index % Math.ceil(chosen.length / SOLVED_SAMPLES) === 0)
      await synthesis.solveAt(point);
    if (session.budget.due) await session.budget.pause();
  }

  for (let [attempt, isAmple] = [0, false]; attempt < MAX_ATTEMPTS; attempt++) {
    const moves = synthesis.cover(isAmple);
    if (!moves) break;
    const answer = await session.ask(requirement.violation(or(...moves.map((move) => move.works)), split), wanted);
    if (answer.kind === "unsat") return { kind: "met", moves, samples: synthesis.samples, scripts: answer.scripts };
    if (answer.kind === "unknown") return answer;
    const point = answer.values.slice(0, variables.length);
    // Z3 knows some operators only by a few facts. So it may need a move that in truth is never needed.
    if (moves.some(({ works }) => unlessTooLong(() => new Valuation(variables, point).holds(works)))) {
      if (isAmple) break;
      isAmple = true;
      continue;
    }
    synthesis.learn(point);
    const exists = await synthesis.solveAt(point, session);
    if (exists === false) return { kind: "violated", values: answer.values };
    if (!exists) break;
  }
  const answer = await session.ask(requirement.violation(some(options, good), split), wanted);
  if (answer.kind === "unknown") return answer;
  if (answer.kind === "sat") return { kind: "violated", values: answer.values };
  const loops = options.some((option) => option.counters.length > 0);
  const moves = loops ? undefined : options.map((option) => synthesis.move({ option, values: [] }));
  return { kind: "met", moves, samples: synthesis.samples, scripts: answer.scripts };
}
