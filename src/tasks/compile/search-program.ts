// From rules to a search that has been held against them, and measured.

import { Difference } from "../../engine/compiled/audit.js";
import { EXACT_LIMIT, typedRulesOf } from "../../engine/compiled/prepared.js";
import { Misfit, States } from "../../engine/compiled/states.js";
import { countAll, extentOfShape } from "../../explore/extent.js";
import type { Routine } from "../../lang/form/form.js";
import { Unanswered } from "../../lang/reader/answer.js";
import { fieldsOfShape, type TypedRules } from "../../lang/reader/rules.js";
import { LONGEST_MASK } from "../../lang/search/schemes.js";
import { fallsApart, hasGrundyValues, integersOf, type Plan, SMALL_BOX } from "../../lang/search/search.js";
import { CYCLE, type Method } from "../../lang/search/solvers.js";
import { Unsupported } from "../../lang/syntax.js";
import { isRangeError, RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { Budget, handedOn, type Limits } from "../../rules/limits.js";
import { counted } from "../../rules/print.js";
import { opening } from "../../rules/referee.js";
import { type Growth, growthOf, JUDGE } from "./growth.js";
import type { Answerer, Language, ProgramOptions } from "./program.js";
import { Scales } from "./scales.js";
import { searchedAnswerOf, verdictOf } from "./search-answerer.js";
import { AnswerStops, holdOutputs, holdToTrial, type Trial, trialOf } from "./trial.js";

const METHODS: Readonly<Record<Method, string>> = {
  outcome: "a search of the states, with a table of who wins",
  grundy: "a table of Grundy values",
  score: "a search of the states, with a table of the best lead",
  retrograde: "retrograde analysis, since play can go round in cycles",
};
/** In 64 bits, a lead stays clear of the marks in the table. */
const WIDE_LIMIT = 2n ** 60n;
/** The openings of larger positions are not made just to see how long their lists are. */
const MOST_OPENED = 2000;
const OPENING_MILLISECONDS = 500;

type SearchOptions = Limits & ProgramOptions;

function partOf(game: AnyGame): AnyGame {
  return game.part ? partOf(game.part) : game;
}

/** By field: whether it is a list that starts short, whatever the input. */
function shortFields(game: AnyGame, { rules, state, fields }: TypedRules): boolean[] {
  if (!rules.start)
    return fieldsOfShape(rules.position).map(
      ({ shape }) => "item" in shape && (shape.maxLength ?? Infinity) <= LONGEST_MASK,
    );
  const scales = new Scales(game);
  const deadline = performance.now() + OPENING_MILLISECONDS;
  let short = fields.map(({ type }) => type.kind === "list" && scales.isBounded);
  for (const scale of scales.steps()) {
    if (scales.extentAt(scale).length > MOST_OPENED || performance.now() > deadline) return short.map(() => false);
    for (const position of short.includes(true) ? scales.positionsAt(scale) : []) {
      try {
        const values = States.of(state).fieldsOf(opening(game, position).parts[0]);
        short = short.map((isShort, at) => isShort && (values[at] as unknown[]).length <= LONGEST_MASK);
      } catch (error) {
        if (!(error instanceof RulesError || error instanceof Misfit)) throw error;
      }
    }
  }
  return short;
}

export function planOf(game: AnyGame, typed: TypedRules, hasCycles: boolean, asksGrundy = false): Plan {
  const { rules } = typed;
  const isSum = game.part !== undefined || fallsApart(typed);
  const method =
    rules.kind === "scored"
      ? "score"
      : hasCycles
        ? "retrograde"
        : (isSum || asksGrundy) && hasGrundyValues(typed)
          ? "grundy"
          : "outcome";
  const isSmall = !rules.start && extentOfShape(rules.position).length === 0 && countAll(rules.position) <= SMALL_BOX;
  const isWhole = isSum && method !== "grundy";
  return { method, isWhole, fixing: isSmall ? "lists" : "all", short: isWhole ? [] : shortFields(partOf(game), typed) };
}

function describeGrowth({ fits, reach }: Growth, scales: Scales, language: Language): string {
  const limits = `${JUDGE.seconds} s and ${JUDGE.megabytes} MB${language === "python" ? " with PyPy" : ""}`;
  if (fits) return `A case at the bounds is expected to fit in ${limits}.`;
  const about = (size: number): string => Number(size.toPrecision(2)).toLocaleString("en");
  const sizes = [
    ...(scales.most.to > 0 ? [`numbers up to about ${about(reach.to)}`] : []),
    ...(scales.most.length > 0 ? [`lengths up to about ${about(reach.length)}`] : []),
  ];
  return `${scales.isBounded ? "It may not fit the bounds" : "The shape has no bounds, so it may not fit"}: in ${limits} it is likely to reach ${sizes.join(" with ")}.`;
}

/** The plan for the rules' `answer`, and its routine. Grundy values cost more than outcomes, so they are kept only if asked for. */
function plannedAnswer(
  game: AnyGame,
  typed: TypedRules,
  hasCycles: boolean,
  asValue: boolean,
  asksGrundy = false,
): [Plan, Routine] {
  const plan = planOf(game, typed, hasCycles, asksGrundy);
  try {
    return [plan, searchedAnswerOf(game, typed, plan, EXACT_LIMIT, asValue)];
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    if (error.ask === "grundy" && !asksGrundy) return plannedAnswer(game, typed, hasCycles, asValue, true);
    const need = error.ask === "lead" ? "a scored game" : "impartial normal play with no cycle and no extra turn";
    throw new RulesError(`${error.message} is for ${need}`, { rule: "answer" });
  }
}

async function held(
  game: AnyGame,
  trial: Trial,
  limits: SearchOptions,
  lenient: boolean,
  hasCycles: boolean,
): Promise<{ typed: TypedRules; plan: Plan; positions: number }> {
  const typed = typedRulesOf(game, lenient);
  const [plan, answer] = game.judge?.answer
    ? plannedAnswer(game, typed, hasCycles, limits.function !== undefined)
    : [planOf(game, typed, hasCycles)];
  try {
    const positions = await holdToTrial(game, typed, plan, verdictOf(game, typed, plan, EXACT_LIMIT), trial, limits);
    if (answer) await holdOutputs(game, answer, integersOf(typed), trial, limits);
    return { typed, plan, positions };
  } catch (error) {
    if (error instanceof Difference)
      throw new Unsupported(
        `the compiled rules differ from the rules as written at ${error.message}. Keep all that a move depends on in the state`,
      );
    if (error instanceof AnswerStops && !typed.isLenient) return held(game, trial, limits, true, hasCycles);
    if (!(isRangeError(error) || error instanceof Misfit)) throw error;
    if (error.message === CYCLE && !hasCycles) return held(game, trial, limits, lenient, true);
    // The rules may count on a fraction, or on an item that is missing.
    if (!typed.isLenient) return held(game, trial, limits, true, hasCycles);
    throw new Unsupported(
      `a program would stop where the rules go on with undefined or NaN (${error.message || "a state changes its kind"}). Test for that case with \`if\``,
    );
  }
}

/** Throws `Unsupported` for rules that cannot be compiled. */
export async function searchAnswerer(
  game: AnyGame,
  language: Language,
  limits: SearchOptions,
): Promise<Answerer & { readonly fits: boolean }> {
  // Rules that cannot be read are refused before any time goes into a trial.
  const read = typedRulesOf(game, false);
  const asValue = limits.function !== undefined;
  if (game.judge?.answer) plannedAnswer(game, read, false, asValue);
  const trial = await trialOf(game, limits);
  const { typed, plan, positions } = await held(game, trial, limits, false, trial.sawCycle);
  // With Grundy values, more parts cost next to nothing.
  const measured = plan.method === "grundy" ? partOf(game) : game;
  const scales = new Scales(measured);
  const growth = await growthOf(
    measured,
    typed,
    plan,
    scales,
    language,
    new Budget({ ...handedOn(limits), onProgress: limits.onProgress }),
  );
  const limit = language === "js" ? EXACT_LIMIT : WIDE_LIMIT;
  return {
    verdict: game.judge?.answer
      ? searchedAnswerOf(game, typed, plan, limit, asValue)
      : verdictOf(game, typed, plan, limit),
    integers: integersOf(typed),
    ...(plan.method === "score" && { sawTie: trial.cases.some(({ result }) => result === 0) }),
    fits: growth.fits,
    about: [
      `The answer is exact: it comes from ${METHODS[plan.method]}.`,
      `It agrees with the rules as written on ${counted(positions, "position")}.`,
      describeGrowth(growth, scales, language),
    ],
  };
}
