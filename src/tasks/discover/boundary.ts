// Where the winner changes once as a field grows, the place of that change tells far more than one winner does.
import { binary, type Expr, variable } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { Random, shuffled } from "../../rules/random.js";
import { hasPromises, tuple } from "../../rules/shapes.js";
import { spread } from "./sample.js";
import type { Question, Survey } from "./survey.js";

/** A number whose law gives that of the winner. */
export interface Reduction {
  readonly question: Question;
  lawFrom(number: Expr): Expr;
}

/** How many lines of positions are looked along, how far, and on how many the winner must change. */
const LINES = { count: 60, length: 14, changing: 8 };
const FURTHEST = 2 ** 16;

/** The answer that every line ends on, if it changes at most once along each. */
function* finalAnswer(survey: Survey, at: number, low: number): Work<number | undefined> {
  const ends: number[] = [];
  for (const { position } of shuffled(spread(survey.examples), new Random(1)).slice(0, LINES.count)) {
    const own = position as unknown[];
    const runs: number[] = [];
    for (let step = 0; step <= LINES.length; step++) {
      const place = step < LINES.length ? low + step : Math.max(own[at] as number, low + step);
      const value = yield* survey.valueAt(own.with(at, place));
      if (value !== undefined && value !== runs.at(-1)) runs.push(value);
    }
    if (runs.length === 2) ends.push(runs[1]);
    if (runs.length > 2 || ends.at(-1) !== ends[0]) return undefined;
  }
  return ends.length >= LINES.changing ? ends[0] : undefined;
}

/** The least value of field `at` with the answer `final`, by doubling and halving. None where the least of all has it. */
function* firstWith(
  { admits, answer }: Question,
  others: unknown[],
  at: number,
  low: number,
  final: number,
): Work<number | undefined> {
  let [before, after] = [low - 1, Infinity];
  while (after - before > 1) {
    const place = after < Infinity ? (before + after) >> 1 : Math.max(before + 1, 2 * before - low + 1);
    const position = others.toSpliced(at, 0, place);
    const value = place < FURTHEST && admits(position) ? yield* answer(position) : undefined;
    if (value === undefined) return undefined;
    if (value === final) after = place;
    else before = place;
  }
  return after > low ? after : undefined;
}

/** The question of where the winner changes, for the last field that has one such place. */
export function* boundaryOf(survey: Survey): Work<Reduction | undefined> {
  const { question } = survey;
  const { shape, numeric, oracle } = question;
  if (numeric || shape.kind !== "tuple" || shape.fields.length < 2 || hasPromises(shape)) return undefined;
  for (const [at, field] of [...shape.fields.entries()].reverse()) {
    if (field.kind !== "int" || field.role || field.min < 0) continue;
    const low = Number(field.min);
    const final = yield* finalAnswer(survey, at, low);
    if (final === undefined) continue;
    const others = shape.names.map((name, place) => [name, shape.fields[place]] as const).toSpliced(at, 1);
    return {
      question: {
        shape: tuple(Object.fromEntries(others)),
        numeric: true,
        oracle,
        admits: (rest) => question.admits((rest as unknown[]).toSpliced(at, 0, low)),
        answer: (rest) => firstWith(question, rest as unknown[], at, low, final),
      },
      lawFrom: (number) => binary(final ? ">=" : "<", variable(shape.names[at]), number),
    };
  }
  return undefined;
}
