// "There is a winning move" is hard for a solver, and "one of these moves wins" is easy. So the moves are guessed from
// small positions, and the solver supplies any position that the guess misses.
import type { Player } from "../../rules/players.js";
import type { Context } from "./context.js";
import { type Option, optionsAt, type Position, some } from "./model.js";
import type { Point } from "./samples.js";
import { and, or } from "./terms/logic.js";
import { Substitution } from "./terms/substitute.js";
import type { SmtTerm } from "./terms/term.js";
import { unlessTooLong, Valuation } from "./terms/valuation.js";
import { witnesses } from "./witnesses.js";

const MAX_ATTEMPTS = 10;
const MAX_SAMPLES = 100;
/** More moves than this out of a loop are a table of small cases, not a strategy. */
const MAX_FROM_LOOPS = 10;

/** A side must have a good move at certain positions. */
export interface Requirement {
  readonly player: Player;
  /** The position's unknowns, then any others that `good` speaks of. */
  readonly variables: readonly SmtTerm[];
  readonly samples: readonly Point[];
  /** The terms that a good move is likely to be made of. */
  readonly hints: readonly SmtTerm[];
  good(to: Position): SmtTerm;
  /** Where the requirement fails, given that a good move exists only where `works` holds. */
  violation(works: SmtTerm): SmtTerm;
  /** What to ask Z3 for: the unknowns that give `variables`, then for Bob the position before Alice moved. */
  readonly wanted: readonly SmtTerm[];
}

export interface StrategyMove {
  readonly to: Position;
  readonly guard: SmtTerm;
  /** It is legal and good. */
  readonly works: SmtTerm;
}

export type Strategy =
  /** `moves` is undefined if the solver found the moves itself. */
  | {
      readonly kind: "met";
      readonly moves: readonly StrategyMove[] | undefined;
      readonly samples: readonly Point[];
      readonly script: string;
    }
  | { readonly kind: "violated" | "unknown"; readonly values?: Point };

interface Candidate {
  readonly option: Option;
  /** For the option's counters. */
  readonly values: readonly SmtTerm[];
  /** For each sample, whether it works there. */
  readonly worksAt: boolean[];
}

/** Counterexample-guided synthesis of a few moves, one of which is good at each sample. */
class MoveSynthesis {
  readonly samples: Point[] = [];
  private readonly requirement: Requirement;
  private readonly works: ReadonlyMap<Option, SmtTerm>;
  private candidates: Candidate[] = [];

  constructor(requirement: Requirement, options: readonly Option[]) {
    this.requirement = requirement;
    this.works = new Map(options.map((option) => [option, and(option.guard, requirement.good(option.to))]));
  }

  /** Starts again with the candidates of a richer or poorer kind. */
  guess(richness: number): void {
    this.candidates = [...this.works.keys()].flatMap((option) =>
      witnesses(option, this.requirement.variables, this.requirement.hints, richness).map((values) => ({
        option,
        values,
        worksAt: [],
      })),
    );
    const size = ({ values }: Candidate): number => values.reduce((total, term) => total + term.args.length, 0);
    this.candidates.sort((a, b) => size(a) - size(b));
    for (const point of this.samples.splice(0)) this.learn(point);
  }

  /** Whether some candidate works at `point`. */
  learn(point: Point): boolean {
    const { variables } = this.requirement;
    const here = new Valuation(variables, point);
    const known = new Map([...this.works.keys()].map((option) => [option, new Map<string, boolean>()]));
    for (const { option, values, worksAt } of this.candidates) {
      const counts = values.map(here.of);
      let works = known.get(option)?.get(String(counts));
      if (works === undefined) {
        const unknowns = [...variables, ...option.counters.map((counter) => counter.variable)];
        const there = counts.length > 0 ? new Valuation(unknowns, [...point, ...counts]) : here.fresh();
        works = unlessTooLong(() => there.holds(this.works.get(option) as SmtTerm)) ?? false;
        known.get(option)?.set(String(counts), works);
      }
      worksAt.push(works);
    }
    this.samples.push(point);
    return this.candidates.some(({ worksAt }) => worksAt.at(-1));
  }

  /** Few candidates that serve all the samples between them, chosen greedily. */
  cover(): StrategyMove[] | undefined {
    const chosen = new Set<Candidate>();
    let open = this.samples.map((_, index) => index);
    while (open.length > 0) {
      const gains = this.candidates.map(({ worksAt }) => open.reduce((sum, index) => sum + Number(worksAt[index]), 0));
      const most = gains.reduce((a, b) => Math.max(a, b), 0);
      if (most === 0) return undefined;
      const best = this.candidates[gains.indexOf(most)];
      chosen.add(best);
      open = open.filter((index) => !best.worksAt[index]);
    }
    if ([...chosen].filter(({ values }) => values.length > 0).length > MAX_FROM_LOOPS) return undefined;
    const order = [...this.works.keys()];
    return [...chosen].sort((a, b) => order.indexOf(a.option) - order.indexOf(b.option)).map((each) => this.move(each));
  }

  move({ option, values }: Pick<Candidate, "option" | "values">): StrategyMove {
    const { apply } = new Substitution(
      option.counters.map((counter) => counter.variable),
      values,
    );
    const [guard, to] = [apply(option.guard), option.to.map(apply)];
    return { to, guard, works: and(guard, this.requirement.good(to)) };
  }
}

export async function findStrategy({ model, session }: Context, requirement: Requirement): Promise<Strategy> {
  const options = optionsAt(model, requirement.player, model.variables);
  const loops = options.some((option) => option.counters.length > 0);
  const anyMove = some(options, requirement.good);
  const hasGoodMove = (point: Point): boolean | undefined =>
    unlessTooLong(() => new Valuation(requirement.variables, point).holds(anyMove));
  const synthesis = new MoveSynthesis(requirement, options);
  const stride = Math.ceil(requirement.samples.length / MAX_SAMPLES);
  synthesis.samples.push(...requirement.samples.filter((point, index) => index % stride === 0 && hasGoodMove(point)));

  for (const richness of loops ? [0, 1] : [0]) {
    synthesis.guess(richness);
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const moves = synthesis.cover();
      if (!moves) break;
      const answer = await session.ask(
        requirement.violation(or(...moves.map((move) => move.works))),
        requirement.wanted,
      );
      if (answer.kind === "unsat") return { kind: "met", moves, samples: synthesis.samples, script: answer.script };
      if (answer.kind === "unknown") break;
      const point = answer.values.slice(0, requirement.variables.length);
      if (hasGoodMove(point) === false) return { kind: "violated", values: answer.values };
      const served = moves.some(({ works }) =>
        unlessTooLong(() => new Valuation(requirement.variables, point).holds(works)),
      );
      if (served || !synthesis.learn(point)) break;
    }
  }
  const answer = await session.ask(requirement.violation(anyMove), requirement.wanted);
  if (answer.kind === "unknown") return answer;
  if (answer.kind === "sat") return { kind: "violated", values: answer.values };
  const moves = loops ? undefined : options.map((option) => synthesis.move({ option, values: [] }));
  return { kind: "met", moves, samples: synthesis.samples, script: answer.script };
}
