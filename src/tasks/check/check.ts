import { requireExamples } from "../../engine/examples.js";
import { countAll, type NumberLimit, restricted } from "../../explore/extent.js";
import { limitsByField } from "../../explore/fields.js";
import { type Answer, Oracle } from "../../explore/oracle.js";
import { Reach } from "../../explore/reach.js";
import { Sampler } from "../../explore/sampler.js";
import { isSingle } from "../../io/judge/layout.js";
import { tooLarge } from "../../lang/errors.js";
import { InputError, LimitError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { Budget } from "../../rules/limits.js";
import { counted } from "../../rules/print.js";
import { Random } from "../../rules/random.js";
import type { Extent } from "../../rules/size.js";
import { asAsked } from "../../rules/winner-only.js";
import { SearchTest } from "./against-search.js";
import { constantsOf } from "./constants.js";
import { describeDoubt, explainContradiction, explainFailure, explainMismatch } from "./explain.js";
import { testLarge } from "./large.js";
import { answersOf, landmarksOf, whereComputable } from "./law-claim.js";
import { type CheckOptions, kindWarnings, type Target, targetOf } from "./options.js";
import { expectedOutput } from "./outputs.js";
import { type Program, ProgramSubject } from "./program.js";
import type { CheckResult, Counterexample, LargeCoverage } from "./result.js";
import { SpotCheck } from "./spot-check.js";
import { lawSubject, type Subject } from "./subject.js";
import { testThresholds } from "./thresholds.js";

/** How the time is spent. Each stage runs until a share of it has passed, or until it has tested enough. */
export interface Plan {
  readonly small: { readonly share: number; readonly most: number };
  readonly large: { readonly share: number; readonly most: number };
  readonly random: boolean;
  /** The test around the numbers that the rules hold. `searched` is how far an earlier search has gone. */
  readonly thresholds?: { readonly seconds: number; readonly searched?: Extent };
}

/** A check's result, and what it saw of draws that the claim gives to Bob. */
export interface Checked extends CheckResult {
  /** "possible": none was met, but play can go round, or `ending` can give one. */
  readonly draws: "seen" | "possible" | "none";
}

const DEFAULT_SECONDS = 10;
const DEFAULT_TO = 1e9;
/** A shape with no more positions than this is worth finishing. */
const FEW = 3_000_000;
/** The search for one `grundy(part)` may take this many steps for each second of the check. */
const GRUNDY_STEPS_A_SECOND = 40;
/** One evaluation of a law may run this far past the end. */
const OVERTIME = 5;

function planFor(positions: number, large: boolean, timeout: number): Plan {
  const small =
    positions <= FEW ? { share: large ? 0.6 : 0.85, most: FEW } : { share: large ? 0.3 : 0.5, most: 300_000 };
  const thresholds = { seconds: 0.4 * timeout };
  return { small, large: { share: Math.max(0.7, small.share + 0.25), most: Infinity }, random: true, thresholds };
}

function subjectFor(target: Target, options: CheckOptions, oracle: Oracle, budget: Budget, until: number): Subject {
  const { game, law, drawLaw, measure } = target;
  if (!law) {
    const seconds = options.programTimeout ?? Math.min(5, Math.max(2, until / 2));
    const [single, { signal }] = [isSingle(game, options), options];
    const expect = target.byOutput ? expectedOutput.bind(undefined, oracle) : undefined;
    return new ProgramSubject(game, options.program as Program, budget, {
      measure,
      single,
      seconds,
      until,
      signal,
      expect,
    });
  }
  let giveUpAt = Infinity;
  const check = (): void => {
    budget.check();
    if (budget.seconds > giveUpAt) throw tooLarge("this takes too long");
    if (budget.seconds > until + OVERTIME) {
      throw new LimitError("time", "the claim takes too long to evaluate. Try a longer --timeout.");
    }
  };
  const steps = Math.max(100, GRUNDY_STEPS_A_SECOND * until);
  const answer = answersOf({ ...target, law }, budget, { steps, check });
  const within =
    (seconds: number) =>
    (position: unknown): Answer => {
      giveUpAt = budget.seconds + seconds;
      return answer(position);
    };
  return lawSubject(drawLaw !== undefined, whereComputable(within(Math.max(0.2, until / 30))), within(Infinity));
}

async function reachOf(sampler: Sampler, length: number | undefined, budget: Budget, until: number): Promise<Reach> {
  const reach = new Reach(sampler, { length });
  for (const _ of reach.explore()) {
    if (budget.due) await budget.pause();
    if (budget.seconds > until && reach.hasFoundFirst) break;
  }
  return reach;
}

function nothingTested({ oracle, tally }: SearchTest, seconds: number, { noun }: Subject): Error {
  if (oracle.theoryFailed) return new InputError("this game has no Grundy values: play has a cycle or an extra turn");
  const cause =
    tally.skipped > 0
      ? `search settled none of the ${counted(tally.skipped, "position")} it tried. Look for play that never ends`
      : "no position was found that is in bounds, `valid`, and has a value. Look at the bounds and at `valid`";
  return new LimitError("time", `the ${noun} was not tested within ${seconds} s: ${cause}, or try a longer --timeout.`);
}

/** `check`, with a plan of its own. */
export async function runCheck(rules: AnyGame, options: CheckOptions, given?: Plan): Promise<Checked> {
  const whole = asAsked(rules, options);
  const target = targetOf(whole, options);
  const { game, law, drawLaw, measure } = target;
  const { timeout = DEFAULT_SECONDS, length } = options;
  const limitOf = limitsByField(game.position, options.to);
  const warnings: string[] = [];
  const warn = (warning: string): void => {
    warnings.push(warning);
    options.onWarning?.(warning);
  };
  const laws = [law, drawLaw].filter((own) => own !== undefined);
  [...laws.flatMap((own) => own.warnings), ...(law ? kindWarnings(game, law) : [])].forEach(warn);
  const budget = new Budget({ ...options, timeout: undefined, onWarning: warn });
  budget.check();
  const oracle = new Oracle(game, budget, { measure });
  const subject = subjectFor(target, options, oracle, budget, timeout);
  await requireExamples(whole, budget);
  const start = budget.seconds;
  const at = (share: number): number => start + share * Math.max(0.95 * timeout - start, timeout / 2);
  const [random, landmarks] = [new Random(options.seed ?? 1), laws.flatMap(landmarksOf)];
  const samplerTo = (unnamed: number): Sampler => {
    const to: NumberLimit = (names) => {
      const most = limitOf(names);
      return most === undefined ? unnamed : Math.min(Number(most), Number.MAX_SAFE_INTEGER);
    };
    return new Sampler(game, random, { shape: restricted(game.position, { to, length }), landmarks, forInput: !law });
  };
  const sampler = samplerTo(Infinity);
  const plan = given ?? planFor(countAll(sampler.shape), options.large === true, timeout);
  const searchTest = new SearchTest(sampler, subject, oracle, budget);
  let large: LargeCoverage | undefined;
  let drawn = false;
  let endsInDraw = false;

  async function aroundThresholds(): Promise<Counterexample | undefined> {
    if (!plan.thresholds || target.byOutput) return undefined;
    const constants = await constantsOf(whole);
    const { seconds, searched = searchTest.tally.extent } = plan.thresholds;
    const spot = new SpotCheck(subject, oracle, budget, searchTest.mayDraw);
    const found = await testThresholds(constants, sampler, subject, spot, budget, { seconds, searched });
    [drawn, endsInDraw] = [spot.drawn !== undefined, constants.endsInDraw];
    if (!Array.isArray(found)) return found;
    found.forEach(warn);
    return undefined;
  }

  async function beyondSearch(): Promise<Counterexample | undefined> {
    const far = samplerTo(DEFAULT_TO);
    const until = Math.max(at(plan.large.share), budget.seconds + timeout / 10);
    const reach = await reachOf(far, length, budget, (budget.seconds + until) / 2);
    const stage = { grundy: measure === "grundy", mayDraw: searchTest.mayDraw, until, most: plan.large.most };
    const { found, doubt, coverage } = await testLarge(far, reach, subject, budget, stage);
    large = coverage;
    if (doubt && !found) warn(describeDoubt(game, doubt));
    if (!found || !("kind" in found)) return found && explainFailure(game, found);
    const input = subject.inputFor?.([found.position, ...found.options]);
    return { ...explainContradiction(game, subject, found), ...(input !== undefined && { input }) };
  }

  async function refute(): Promise<Counterexample | undefined> {
    let mismatch = await searchTest.testSmall(at(plan.small.share), plan.small.most);
    if (!mismatch && !searchTest.complete) {
      const contradiction = (options.large ? await beyondSearch() : undefined) ?? (await aroundThresholds());
      if (contradiction || !plan.random) return contradiction;
      const reach = await reachOf(sampler, length, budget, budget.seconds + timeout / 20);
      mismatch = await searchTest.testRandom(reach, at(1));
    }
    return mismatch && explainMismatch(game, measure, oracle, subject, mismatch);
  }

  try {
    const counterexample = (await refute()) ?? null;
    const { tally, small, complete } = searchTest;
    if (!counterexample && tally.tested === 0) throw nothingTested(searchTest, timeout, subject);
    const seen = drawn || tally.outcomes.draw > 0 || large?.doubted !== undefined;
    const possible = !complete && (endsInDraw || oracle.sawCycle);
    return {
      holds: counterexample === null,
      tested: tally.tested + (counterexample?.expected == null ? 0 : 1),
      counterexample,
      measure,
      ...(game.winnerOnly && { winnerOnly: true }),
      part: game !== whole,
      outcomes: tally.outcomes,
      small,
      complete,
      largest: tally.extent.to,
      longest: tally.extent.length,
      skipped: tally.skipped,
      ...(large && { large }),
      warnings,
      draws: measure !== "winner" || subject.namesDraws ? "none" : seen ? "seen" : possible ? "possible" : "none",
    };
  } finally {
    oracle.dispose();
  }
}

/**
 * Holds a law or a program against search on the rules, never against the game's `solution`: all small positions by
 * increasing size, then random larger ones until `timeout` is spent. A pass means tested, not proved.
 */
export async function check(game: AnyGame, options: CheckOptions): Promise<CheckResult> {
  requireGame(game, "check");
  const { draws: _draws, ...result } = await runCheck(game, options ?? {});
  return result;
}
