// Mutation testing: swaps cases for those that kill more mutants, and counts the kills.
import { extentOfShape } from "../../explore/extent.js";
import type { Oracle } from "../../explore/oracle.js";
import { isBeyondRules } from "../../explore/reach.js";
import { makeLaw, parseLaw } from "../../lang/law.js";
import { printExpr } from "../../lang/print.js";
import { RulesError } from "../../rules/errors.js";
import { Budget, handedOn, type Limits } from "../../rules/limits.js";
import { shorten } from "../../rules/print.js";
import { shuffled } from "../../rules/random.js";
import { landmarksOf } from "../check/law-claim.js";
import { oracleFor } from "../discover/questions.js";
import { isBalanced } from "./choose.js";
import { type CaseFinder, type CaseKind, type Found, isLost } from "./finder.js";
import { guessLaw } from "./guesses.js";
import { MutatedLaw } from "./law-mutants.js";
import { isWrongAt } from "./mutants.js";
import { type Candidate, Pool, type Targets } from "./pool.js";
import { ruleMutants } from "./rule-mutants.js";

export interface AimOptions extends Limits {
  /** The law to make mutants of. Without it, one is guessed from small positions. */
  readonly claim?: string | undefined;
  readonly drawClaim?: string | undefined;
}

export interface MutantReport {
  /** How many mutants are wrong on some position within the sizes. The others are not counted. */
  readonly total: number;
  readonly killed: number;
  /** The mistakes that pass every case. */
  readonly alive: readonly string[];
  /** The law that was mutated, or null if only the rules were. */
  readonly law: string | null;
  /** That law was guessed from small positions, and may be wrong. */
  readonly isGuess: boolean;
}

/** What the first, second and third case that kills a mutant are worth. Further kills catch mistakes that are like it. */
const KILL = [1, 0.04, 0.015];
/** A kill by a case that differs from the others that kill it, such as by an odd number or a large one. */
const VARIED = [0.04];
const RARE = 0.06;
const BRANCH = [0.25];
/** What a case is worth for its kind alone. All are below a first kill. */
const KINDS: Readonly<Partial<Record<CaseKind, number>>> = {
  largest: 0.6,
  lookalike: 0.6,
  "near miss": 0.3,
  edge: 0.1,
  random: 0.05,
};
/** A long case is not measured, and is the only kind that catches a slow program. */
const LONG = 0.9;
/** The price of changing how many cases are lost. */
const IMBALANCE = 0.5;
/** Of many cases, this many are measured and may be swapped. */
const MOST_SLOTS = 100;
/** Of each outcome, only the candidates that would add the most are tried in every place. */
const SHORTLIST = 60;
const LABELLED = 40;

interface Slot {
  readonly at: number;
  candidate: Candidate;
  worth: number;
}

/** Local search for a weighted set cover: the swap that gains the most, until none gains. */
async function improve(cases: Found[], slots: readonly Slot[], pool: Pool, finder: CaseFinder): Promise<void> {
  const met: number[] = [];
  const note = ({ goals }: Candidate, change: number): void => {
    for (const goal of goals) met[goal] = (met[goal] ?? 0) + change;
  };
  const worthOf = (goal: number): number[] =>
    goal < pool.mutants.length ? KILL : goal < pool.firstVaried ? BRANCH : VARIED;
  // A mutant that most cases kill says little about them, and leaving it out keeps the search quick.
  const isTelling = (goal: number): boolean =>
    goal < pool.firstVaried || (pool.meeting.get(goal)?.length ?? 0) < RARE * pool.candidates.length;
  const telling = new Map<Candidate, number[]>();
  const goalsOf = (own: Candidate): number[] =>
    telling.get(own) ?? (telling.set(own, own.goals.filter(isTelling)).get(own) as number[]);
  const gain = (own: Candidate): number =>
    goalsOf(own).reduce((sum, goal) => sum + (worthOf(goal)[met[goal] ?? 0] ?? 0), 0);
  for (const { candidate } of slots) note(candidate, 1);
  // Candidates that meet the same goals are alike here, so the seed chooses one.
  const unused = shuffled(pool.candidates, finder.space.random).filter((own) => !finder.isTaken(own));
  const choice = new Set(new Map(unused.map((own) => [`${own.winner} ${own.goals}`, own])).values());
  for (let lost = cases.filter(isLost).length; ; await finder.adviser.budget.pause()) {
    let best: { slot: Slot; candidate: Candidate; lost: number } | undefined;
    let most = 1e-6;
    const gains = [...choice].map((own) => ({ own, gain: gain(own) })).sort((a, b) => b.gain - a.gain);
    const shortlist = [true, false].flatMap((side) =>
      gains.filter(({ own }) => isLost(own) === side).slice(0, SHORTLIST),
    );
    for (const slot of slots.filter(({ worth }) => worth < Infinity)) {
      note(slot.candidate, -1);
      const loss = gain(slot.candidate) + slot.worth;
      for (const { own: candidate } of shortlist) {
        const after = lost + Number(isLost(candidate)) - Number(isLost(slot.candidate));
        const imbalance = after === lost ? 0 : isBalanced(after, cases.length) ? IMBALANCE : Infinity;
        const net = gain(candidate) - loss - imbalance;
        if (net > most) [best, most] = [{ slot, candidate, lost: after }, net];
      }
      note(slot.candidate, 1);
    }
    if (!best) return;
    const { slot, candidate } = best;
    const { goals: _, ...solved } = candidate;
    note(slot.candidate, -1);
    note(candidate, 1);
    choice.delete(candidate);
    [cases[slot.at], slot.candidate, slot.worth, lost] = [{ ...solved, kind: "aimed" }, candidate, 0, best.lost];
  }
}

function slotsOf(cases: readonly Found[], pool: Pool, finder: CaseFinder): Slot[] {
  const places = shuffled([...cases.keys()], finder.space.random).slice(0, MOST_SLOTS);
  const largest = [true, false].map((lost) => cases.find((own) => own.kind === "largest" && isLost(own) === lost));
  return places.map((at) => {
    const found = cases[at];
    const candidate = pool.measure(found);
    if (cases.indexOf(found) < at) return { at, candidate: { ...candidate, goals: [] }, worth: 0 };
    const worth = Math.max(KINDS[found.kind] ?? 0, pool.candidates.includes(candidate) ? 0 : LONG);
    return { at, candidate, worth: found.isFixed || largest.includes(found) ? Infinity : worth };
  });
}

async function lawTargets(oracle: Oracle, budget: Budget, { claim, drawClaim }: AimOptions): Promise<Targets> {
  const { game } = oracle;
  const [given, draws] = [claim, drawClaim].map((text) => (text ? parseLaw(text, game.position).expr : undefined));
  // A guess about lists takes seconds of search, which a `solution` is there to save.
  const isQuick = !game.solution || extentOfShape(game.position).length === 0;
  const { best, wrong } = given || !isQuick ? { best: given, wrong: [] } : await guessLaw(oracle, budget);
  if (!best) return { law: undefined, ofLaw: [], others: [], landmarks: [] };
  const law = new MutatedLaw(game, budget, best, draws);
  const others = wrong.flatMap((expr) => law.solution(`the guess ${shorten(printExpr(expr), 160)}`, expr) ?? []);
  return { law, ofLaw: law.mutants(), others, landmarks: landmarksOf(makeLaw(best, game.position)) };
}

/** Changes `cases` in place. Undefined if the rules, which a `solution` does not need, cannot be searched. */
export async function aim(cases: Found[], finder: CaseFinder, options: AimOptions): Promise<MutantReport | undefined> {
  const { game, budget } = finder.adviser;
  const asWritten = new Budget({ ...handedOn(options), compile: false });
  const oracle = oracleFor(game, asWritten);
  let ofRules: ReturnType<typeof ruleMutants> = [];
  try {
    let targets: Targets;
    try {
      targets = await lawTargets(oracle, budget, options);
      ofRules = ruleMutants(game, finder.firstSmallest(LABELLED), asWritten);
    } catch (error) {
      budget.check();
      if (error instanceof RulesError || isBeyondRules(error)) return undefined;
      throw error;
    }
    const pool = new Pool(finder, oracle, { ...targets, others: [...targets.others, ...ofRules] });
    await pool.addSmallest();
    const slots = slotsOf(cases, pool, finder);
    await pool.grow();
    await improve(cases, slots, pool, finder);
    const killed = new Set(slots.flatMap(({ candidate }) => candidate.goals));
    const differing = pool.mutants.filter((_, at) => pool.meeting.has(at));
    const alive = pool.mutants.filter(
      (mutant, at) => pool.meeting.has(at) && !killed.has(at) && !cases.some((own) => isWrongAt(game, mutant, own)),
    );
    return {
      total: differing.length,
      killed: differing.length - alive.length,
      alive: alive.map(({ name }) => name),
      law: targets.law?.original.name ?? null,
      isGuess: targets.law !== undefined && options.claim === undefined,
    };
  } finally {
    for (const own of [oracle, ...ofRules]) own.dispose();
  }
}
