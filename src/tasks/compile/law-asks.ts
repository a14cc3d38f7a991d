// The rules' `judge.answer` on top of a law. A law speaks only of positions that may be asked about, with Alice to move.
import type { Routine } from "../../lang/form/form.js";
import { FUNCTIONS_OF_LAWS } from "../../lang/prelude/functions.js";
import { Unanswered } from "../../lang/reader/answer.js";
import { readScript } from "../../lang/reader/reading.js";
import { typeOfPosition } from "../../lang/reader/rules.js";
import { Script } from "../../lang/reader/script.js";
import { sameData } from "../../rules/data.js";
import { InputError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { clamp, type Integer } from "../../rules/integer.js";
import { normalize } from "../../rules/positions.js";
import { shorten } from "../../rules/print.js";
import { formatWhole, isAdmissible } from "../../rules/referee.js";
import { isList, type ListShape, namesOf, type Shape } from "../../rules/shapes.js";
import { asksLead } from "../../rules/winner-only.js";
import { answerSource } from "./asks.js";
import type { Trial } from "./trial.js";

const REASONS: Readonly<Record<string, string>> = {
  grundy: "ask.grundy, since it says who wins and not the Grundy value. Use --search",
  winningMoves: "ask.winningMoves, since it does not list the moves. Try each move with ask.wins, or use --search",
  first: "an ask with Bob first, since it speaks of Alice to move. Use --search",
  lead: "ask.lead, since this game has no score. Use ask.wins or ask.winner",
};
const LEAD_LEFT_OUT = "ask.lead, since with --winner-only it says only who wins. Leave that flag out, or use --search";

/** A law cannot answer what the rules' `answer` asks. */
export class BeyondLaw extends InputError {
  constructor(reason: string) {
    super(`a law cannot answer ${reason}`);
  }
}

/** Source for whether the value of `code` keeps to the bounds of `shape`, with no number as large as `limit`. */
function withinSource(shape: Shape, code: string, limit: bigint | undefined): string {
  const between = (value: string, low: Integer | undefined, high: Integer | undefined): string[] => [
    ...(low === undefined ? [] : [`${value} >= ${low}n`]),
    ...(high === undefined ? [] : [`${value} <= ${high}n`]),
  ];
  const tests =
    shape.kind === "int"
      ? between(code, shape.min, shape.max ?? (limit && limit - 1n))
      : shape.kind === "tuple"
        ? shape.fields.map((field, at) => withinSource(field, `${code}[${at}]`, limit))
        : between(
            `${code}.length`,
            ("answersEmpty" in shape && shape.answersEmpty ? 0 : shape.minLength) || undefined,
            shape.maxLength,
          );
  if (isList(shape)) tests.push(`${code}.every((item) => ${withinSource(shape.item, "item", limit)})`);
  return tests.join(" && ") || "true";
}

export interface Laws {
  /** Undefined, to find out only whether `answer` can be read. */
  readonly verdict?: Routine | undefined;
  readonly draw?: Routine | undefined;
  /** The laws hold within its bounds, and for numbers below `limit`. */
  readonly shape: Shape;
  readonly limit?: bigint | undefined;
}

/** What `answer` gives by the laws: as text, or `asValue`. It throws `BeyondLaw` and `Unsupported`. */
export function answerByLaw(
  game: AnyGame,
  { verdict, draw, shape, limit }: Laws,
  asValue: boolean,
  isLenient = false,
): Routine {
  const position = typeOfPosition(shape, false);
  const answer = answerSource(game, asksLead(game) ? { lead: "resultAt" } : {}, {
    position,
    isAliceOnly: game.kind !== "impartial",
    asValue,
    isLenient,
  });
  const args = shape.kind === "tuple" ? namesOf(shape).map((_, at) => `position[${at}]`) : "position";
  const result = asksLead(game) ? `verdict(${args})` : `verdict(${args}) ? 1 : ${draw ? `draw(${args}) ? 0 : ` : ""}-1`;
  const source = `// Alice's result, with either side to move.
function resultAt(position, aliceFirst) {
  if (!(${withinSource(shape, "position", limit)})) throw "the law does not speak of a position that is asked about";
  const result = ${verdict ? result : "Number(aliceFirst)"};
  return aliceFirst ? result : 0 - result;
}`;
  try {
    const script = new Script(
      `${source}\n\n${answer.source}`,
      { verdict, draw, ...answer.externals },
      FUNCTIONS_OF_LAWS,
    );
    return readScript(script, answer.entries)[0];
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    throw new BeyondLaw(error.ask === "lead" && game.winnerOnly ? LEAD_LEFT_OUT : REASONS[error.ask]);
  }
}

/** `shape` with room for what is `asked` in a case. A bound from above goes where an ask is larger than the case, as it would be at the bound. */
function widened(shape: Shape, own: readonly unknown[], asked: readonly unknown[]): Shape {
  const lists = (values: readonly unknown[]): (readonly unknown[])[] => values as unknown[][];
  if (shape.kind === "tuple") {
    const column = (values: readonly unknown[], at: number): unknown[] => lists(values).map((tuple) => tuple[at]);
    return { ...shape, fields: shape.fields.map((field, at) => widened(field, column(own, at), column(asked, at))) };
  }
  const sizes = (values: readonly unknown[]): number[] =>
    shape.kind === "int" ? (values as number[]) : lists(values).map(({ length }) => length);
  const least = sizes(asked).reduce((a, b) => Math.min(a, b), Infinity);
  const top = sizes(own).reduce((a, b) => Math.max(a, b), -Infinity);
  const grows = sizes(asked).some((size) => size > top);
  if (shape.kind === "int")
    return { ...shape, min: clamp(least, -Infinity, shape.min), max: grows ? undefined : shape.max };
  const lengths = { minLength: Math.min(least, shape.minLength), maxLength: grows ? undefined : shape.maxLength };
  return isList(shape)
    ? { ...shape, ...lengths, item: widened(shape.item, own.flat(), asked.flat()) }
    : { ...shape, ...lengths };
}

function withShape(game: AnyGame, position: Shape): AnyGame {
  return { ...game, position, part: game.part && withShape(game.part, (position as ListShape).item) };
}

export interface Asked {
  /** The game, with bounds that hold all that `answer` was seen to ask about. It is the game itself if its own do. */
  readonly game: AnyGame;
  /** Whether it asks about other positions than the case. */
  readonly hasOthers: boolean;
}

/** The positions that a law must speak of. It throws `BeyondLaw` where no bounds would let it. */
export function askedIn(game: AnyGame, { outputs }: Trial): Asked {
  const shape = outputs.reduce((wide, { position, asked }) => widened(wide, [position], asked), game.position);
  const wide = sameData(shape, widened(game.position, [], [])) ? game : withShape(game, shape);
  for (const position of outputs.flatMap(({ asked }) => asked)) {
    if (isAdmissible(wide, position)) continue;
    const place = shorten(formatWhole(game, position), 80);
    throw new BeyondLaw(`an ask about ${place}, which is no position that play may start from. Use --search`);
  }
  const isOther = (own: unknown, other: unknown): boolean => !sameData(normalize(shape, own), normalize(shape, other));
  return {
    game: wide,
    hasOthers: outputs.some(({ position, asked }) => asked.some((other) => isOther(position, other))),
  };
}
