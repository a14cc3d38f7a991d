// Tests against given programs: a small case that each one fails, and which tests catch it.
import { caseOutput } from "../../engine/asks.js";
import { scrambled } from "../../explore/arrangements.js";
import type { Answer } from "../../explore/oracle.js";
import { shrink } from "../../explore/shrink.js";
import { judgingOf } from "../../io/judge/layout.js";
import { sameData } from "../../rules/data.js";
import { InputError } from "../../rules/errors.js";
import { shuffled } from "../../rules/random.js";
import type { ExpectedOutput } from "../check/outputs.js";
import { type Program, ProgramSubject } from "../check/program.js";
import { agrees, type Failure, isFailure } from "../check/subject.js";
import { KINDS } from "./choose.js";
import { type CaseFinder, type Found, isLost, type Solved } from "./finder.js";
import { itemsIn } from "./sizes.js";

export interface AgainstOptions {
  /** The tests are to hold a case that each of these fails. `program(command)` of "whowins/node" makes a `run`. */
  readonly against?: readonly { readonly program: string; readonly run: Program }[] | undefined;
  /** How many seconds such a program may take on one case: 2 unless given. */
  readonly programTimeout?: number | undefined;
}

export interface Catch {
  /** The index of the case. */
  readonly at: number;
  readonly failure: Failure["failure"];
}

export interface AgainstResult {
  readonly program: string;
  /** The index of a case that it fails, or null if none was found. */
  readonly failedOn: number | null;
  /** The first case that it fails in each test that catches it. */
  readonly caughtBy: readonly Catch[];
}

/** A case, and its position in the order in which a program gets it. */
export type Written<Case = Solved> = Case & { readonly written: unknown };

/** The search for a case ends at whichever comes first. Shrinking has a time of its own. */
const SEARCH = { seconds: 10, rounds: 60 };
const SHRINK_SECONDS = 5;
/** Each round tries this many of the smallest positions, and new cases of every kind up to this many, or this many items. */
const ROUND = { smallest: 50, cases: 50, items: 500_000 };
/** Of more tests, only these first ones are run for the table, and those that were made for a program. */
export const MOST_RUN = 100;

/** A program that the tests are to catch. */
export class Suspect {
  readonly name: string;
  private readonly finder: CaseFinder;
  private readonly subject: ProgramSubject;
  private readonly single: boolean;
  private asked: readonly Written[] = [];
  /** It has failed among other cases on one that it gets right alone, so from then on each goes alone. */
  private keepsState = false;

  constructor(
    name: string,
    run: Program,
    finder: CaseFinder,
    options: { seconds: number; single: boolean; signal?: AbortSignal | undefined },
  ) {
    const { game, budget } = finder.adviser;
    if (typeof run !== "function") throw new InputError("each of `against` needs a function in `run`");
    this.name = name;
    this.finder = finder;
    this.single = options.single;
    const expect = async (written: unknown): Promise<ExpectedOutput> => ({
      written,
      text: (await caseOutput(finder.adviser, written)).text,
      truth: this.truthOf(this.asked.find((own) => own.written === written) as Solved),
    });
    const measure = judgingOf(game).lead ? "score" : "winner";
    this.subject = new ProgramSubject(game, run, budget, {
      ...options,
      measure,
      until: Infinity,
      expect: game.judge?.answer && expect,
    });
  }

  /** The first of `cases` that it fails, when they are all in one input. */
  async firstWrong(cases: readonly Written[]): Promise<Catch | undefined> {
    const { subject } = this;
    [this.asked, subject.batch] = [cases, cases.length];
    let at = 0;
    for await (const reply of subject.ask(cases.map(({ written }) => written))) {
      if (isFailure(reply))
        return { at: cases.findIndex(({ written }) => written === reply.position), failure: reply.failure };
      if (reply !== undefined && !agrees(subject, reply, this.truthOf(cases[at])))
        return { at, failure: "wrong answer" };
      at++;
    }
    return undefined;
  }

  /** A small case that it fails alone. `chosen` are tried first. */
  async counterexample(chosen: readonly Found[]): Promise<Written | undefined> {
    const { finder } = this;
    const { budget } = finder.adviser;
    let until = budget.seconds + SEARCH.seconds;
    const isOver = (): boolean => budget.seconds > until;
    let found: (Written & Pick<Catch, "failure">) | undefined;
    for await (const cases of this.rounds(chosen)) {
      found = await this.firstWrongAlone(cases, isOver);
      if (found || isOver()) break;
    }
    // A case that is only just too slow here would pass on another machine.
    if (!found || found.failure === "hang") return found;
    until = budget.seconds + SHRINK_SECONDS;
    return shrink(finder.sampler, found, {
      batch: this.single || itemsIn(found.position) > ROUND.items / ROUND.cases ? 1 : ROUND.cases,
      isOver,
      firstFailure: async (positions) => {
        const smaller = await this.firstWrongAlone(await this.solved(positions), isOver);
        return smaller?.failure === "hang" ? undefined : smaller;
      },
    });
  }

  private truthOf({ winner, score }: Solved): Answer {
    return judgingOf(this.finder.adviser.game).lead ? (score as Answer) : winner;
  }

  private async solved(positions: readonly unknown[]): Promise<Solved[]> {
    const cases: Solved[] = [];
    for (const position of positions) cases.push(...[(await this.finder.solve(position)) ?? []].flat());
    return cases;
  }

  private async *rounds(chosen: readonly Found[]): AsyncGenerator<readonly Solved[]> {
    // What it takes must not be missing from the search for the next program.
    const finder = this.finder.fresh();
    const smallest = finder.firstSmallest(SEARCH.rounds * ROUND.smallest);
    const first = shuffled(chosen, finder.space.random).slice(0, MOST_RUN);
    for (let round = 0; round < SEARCH.rounds; round++) {
      yield await this.solved(smallest.splice(0, ROUND.smallest));
      if (round === 0) yield first;
      const cases: Solved[] = [];
      for (let at = 0, items = 0; at < ROUND.cases && items < ROUND.items; at++) {
        const found = await finder.find(KINDS[(at >> 1) % KINDS.length], at % 2 === 0, 2);
        if (found) items += itemsIn(cases[cases.push(found) - 1].position);
      }
      yield cases;
    }
  }

  private async firstWrongAlone(
    solved: readonly Solved[],
    isOver: () => boolean,
  ): Promise<(Written & Pick<Catch, "failure">) | undefined> {
    const { shape, space } = this.finder;
    const cases = solved.map((own) => ({ ...own, written: scrambled(shape, own.position, space.random) }));
    if (!this.single && !this.keepsState && cases.length > 1) {
      const { at } = (await this.firstWrong(cases)) ?? {};
      if (at === undefined) return undefined;
      const alone = await this.firstWrong([cases[at]]);
      if (alone) return { ...cases[at], failure: alone.failure };
      this.keepsState = true;
    }
    for (const own of cases) {
      const alone = isOver() ? undefined : await this.firstWrong([own]);
      if (alone) return { ...own, failure: alone.failure };
    }
    return undefined;
  }
}

/** Puts `counterexample` among `cases`: in place of the same position, or of a case that will be missed least. */
export function putIn(cases: Found[], { position, written, winner, score }: Written): void {
  const same = cases.findIndex((own) => sameData(own.position, position));
  if (same >= 0 && cases[same].kind === "against" && sameData(cases[same].written, written)) return;
  const cost = (own: Found, at: number): number => {
    if (own.kind === "against") return Infinity;
    if (at === same) return -1;
    const isOfOtherOutcome = isLost(own) !== (winner === "bob");
    return (
      8 * Number(own.isFixed === true) +
      4 * Number(isOfOtherOutcome) +
      2 * Number(own.kind === "largest") +
      Number(own.kind !== "random")
    );
  };
  const at = cases.reduce((best, own, place) => (cost(own, place) < cost(cases[best], best) ? place : best), 0);
  cases[at] = {
    position,
    written,
    winner,
    score,
    kind: "against",
    isFixed: true,
    isFirst: at === same && cases[at].isFirst,
  };
}

/** Runs the program on the tests as they will be written. `tests` holds the indices of each one's cases. */
export async function catches(
  suspect: Suspect,
  cases: readonly Written<Found>[],
  tests: readonly (readonly number[])[],
): Promise<AgainstResult> {
  const caughtBy: Catch[] = [];
  for (const [place, test] of tests.entries()) {
    if (place >= MOST_RUN && !test.some((at) => cases[at].kind === "against")) continue;
    const found = await suspect.firstWrong(test.map((at) => cases[at]));
    if (found) caughtBy.push({ ...found, at: test[found.at] });
  }
  return { program: suspect.name, failedOn: caughtBy[0]?.at ?? null, caughtBy };
}
