// "There is a winning move" is hard for a solver, and "one of these moves wins" is easy. So the moves are guessed from
// small positions, and the solver supplies any position that the guess misses.
import type { Player } from "../../rules/players.js";
import type { Context } from "./context.js";
import { type Option, optionsAt, type Position, some } from "./model.js";
import type { Point } from "./samples.js";
import { and, or } from "./terms/logic.js";
import { Substitution } from "./terms/substitute.js";
import type { Term } from "./terms/term.js";
import { unlessTooLong, Valuation } from "./terms/valuation.js";
import { witnesses } from "./witnesses.js";

const MAX_ATTEMPTS = 10;
const MAX_SAMPLES = 100;
/** More moves than this out of a loop are a table of small cases, not a strategy. */
const MAX_FROM_LOOPS = 10;

/** A side must have a good move at certain positions. */
export interface Duty {
  readonly player: Player;
  /** The position's unknowns, then any others that `good` speaks of. */
  readonly variables: readonly Term[];
  readonly samples: readonly Point[];
  /** The terms that a good move is likely to be made of. */
  readonly hints: readonly Term[];
  good(to: Position): Term;
  /** The duty is not met, if a good move exists only where `works` holds. */
  breach(works: Term): Term;
  /** The unknowns of `breach` that give `variables`, then the position where the law spoke, if that is another. */
  readonly wanted: readonly Term[];
}

export interface Reply {
  readonly to: Position;
  readonly guard: Term;
  /** It is legal and good. */
  readonly works: Term;
}

export type Strategy =
  /** `replies` is undefined if the solver found the moves itself. */
  | {
      readonly kind: "met";
      readonly replies: readonly Reply[] | undefined;
      readonly samples: readonly Point[];
      readonly script: string;
    }
  | { readonly kind: "breached" | "unsettled"; readonly values?: Point };

interface Candidate {
  readonly option: Option;
  /** For the option's counters. */
  readonly values: readonly Term[];
  /** For each sample, whether it works there. */
  readonly worksAt: boolean[];
}

class Search {
  readonly samples: Point[] = [];
  private readonly duty: Duty;
  private readonly works: ReadonlyMap<Option, Term>;
  private candidates: Candidate[] = [];

  constructor(duty: Duty, options: readonly Option[]) {
    this.duty = duty;
    this.works = new Map(options.map((option) => [option, and(option.guard, duty.good(option.to))]));
  }

  /** Starts again with the candidates of a richer or poorer kind. */
  guess(richness: number): void {
    this.candidates = [...this.works.keys()].flatMap((option) =>
      witnesses(option, this.duty.variables, this.duty.hints, richness).map((values) => ({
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
    const { variables } = this.duty;
    const here = new Valuation(variables, point);
    const known = new Map([...this.works.keys()].map((option) => [option, new Map<string, boolean>()]));
    for (const { option, values, worksAt } of this.candidates) {
      const counts = values.map(here.of);
      let works = known.get(option)?.get(String(counts));
      if (works === undefined) {
        const unknowns = [...variables, ...option.counters.map((counter) => counter.variable)];
        const there = counts.length > 0 ? new Valuation(unknowns, [...point, ...counts]) : here.fresh();
        works = unlessTooLong(() => there.holds(this.works.get(option) as Term)) ?? false;
        known.get(option)?.set(String(counts), works);
      }
      worksAt.push(works);
    }
    this.samples.push(point);
    return this.candidates.some(({ worksAt }) => worksAt.at(-1));
  }

  /** Few candidates that serve all the samples between them, chosen greedily. */
  cover(): Reply[] | undefined {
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
    return [...chosen]
      .sort((a, b) => order.indexOf(a.option) - order.indexOf(b.option))
      .map((each) => this.reply(each));
  }

  reply({ option, values }: Pick<Candidate, "option" | "values">): Reply {
    const { apply } = new Substitution(
      option.counters.map((counter) => counter.variable),
      values,
    );
    const [guard, to] = [apply(option.guard), option.to.map(apply)];
    return { to, guard, works: and(guard, this.duty.good(to)) };
  }
}

export async function findStrategy({ model, session }: Context, duty: Duty): Promise<Strategy> {
  const options = optionsAt(model, duty.player, model.variables);
  const loops = options.some((option) => option.counters.length > 0);
  const anyMove = some(options, duty.good);
  const hasGoodMove = (point: Point): boolean | undefined =>
    unlessTooLong(() => new Valuation(duty.variables, point).holds(anyMove));
  const search = new Search(duty, options);
  const stride = Math.ceil(duty.samples.length / MAX_SAMPLES);
  search.samples.push(...duty.samples.filter((point, index) => index % stride === 0 && hasGoodMove(point)));

  for (const richness of loops ? [0, 1] : [0]) {
    search.guess(richness);
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const replies = search.cover();
      if (!replies) break;
      const finding = await session.ask(duty.breach(or(...replies.map((reply) => reply.works))), duty.wanted);
      if (finding.kind === "impossible")
        return { kind: "met", replies, samples: search.samples, script: finding.script };
      if (finding.kind === "unsettled") break;
      const point = finding.values.slice(0, duty.variables.length);
      if (hasGoodMove(point) === false) return { kind: "breached", values: finding.values };
      const served = replies.some(({ works }) =>
        unlessTooLong(() => new Valuation(duty.variables, point).holds(works)),
      );
      if (served || !search.learn(point)) break;
    }
  }
  const finding = await session.ask(duty.breach(anyMove), duty.wanted);
  if (finding.kind === "unsettled") return finding;
  if (finding.kind === "possible") return { kind: "breached", values: finding.values };
  const replies = loops ? undefined : options.map((option) => search.reply({ option, values: [] }));
  return { kind: "met", replies, samples: search.samples, script: finding.script };
}
