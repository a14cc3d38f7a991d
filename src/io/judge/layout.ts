import { RulesError } from "../../rules/errors.js";
import { type Format, lengthsFirstFormat, standardFormat } from "../../rules/format.js";
import { parseFormat } from "../../rules/format-text.js";
import type { AnyGame } from "../../rules/game.js";
import type { JudgeFormat } from "../../rules/judge-format.js";
import { NAMES, type Winner } from "../../rules/players.js";
import { inspect } from "../../rules/print.js";
import { isList, requireKnownKeys, type Shape } from "../../rules/shapes.js";
import { asksLead } from "../../rules/winner-only.js";

/** A game's judge format, checked, with the defaults filled in. */
export interface Judging extends Omit<JudgeFormat, "format" | "layout" | "until"> {
  /** Undefined in the `braces` layout. */
  readonly format: Format | undefined;
  readonly counted: boolean;
  /** The words after the last case, if there are any. */
  readonly until: readonly string[];
  readonly words: Readonly<Record<Winner, string>>;
  /** The answer is Alice's lead, not a word. */
  readonly lead: boolean;
}

export interface JudgeOptions {
  /** One case, with no count before it. */
  readonly single?: boolean | undefined;
}

function fitsBraces(shape: Shape): boolean {
  if (shape.kind === "tuple") return shape.fields.every(fitsBraces);
  if (!isList(shape)) return shape.kind === "int";
  const { item } = shape;
  return (item.kind === "tuple" ? item.fields : [item]).every((field) => field.kind === "int");
}

function refuse(cause: string): never {
  throw new RulesError(`judge: ${cause}`, { rule: "judge" });
}

function caseFormat({ format, layout = "standard" }: JudgeFormat, shape: Shape): Format | undefined {
  if (format !== undefined) return parseFormat(format, shape);
  if (layout === "standard") return standardFormat(shape);
  if (layout === "lengths-first")
    return shape.kind === "tuple" ? lengthsFirstFormat(shape) : refuse("the lengths-first layout is for a tuple");
  if (layout !== "braces") refuse(`layout is ${inspect(layout)}, but must be "standard", "lengths-first" or "braces"`);
  return fitsBraces(shape)
    ? undefined
    : refuse("the braces layout is for numbers, lists of numbers and lists of tuples of numbers");
}

function untilOf({ until, single, counted, layout }: JudgeFormat): string[] {
  if (until === undefined) return [];
  if (typeof until !== "string" || !/^[^"]*[^\s"][^"]*$/.test(until))
    refuse(`until must be the words after the last case, such as "0 0", not ${inspect(until)}`);
  const rival = single ? "single" : counted ? "counted" : layout === "braces" && "the braces layout";
  if (rival) refuse(`until cannot go with ${rival}: keep one of them`);
  return until.trim().split(/\s+/);
}

function checked(judge: JudgeFormat, game: AnyGame): Judging {
  const keys = ["format", "layout", "counted", "single", "until", "names", "read", "write", "words", "answer"];
  requireKnownKeys(judge, keys, "judge");
  requireKnownKeys(judge.words ?? {}, Object.keys(NAMES), "judge.words");
  const [format, until] = [caseFormat(judge, game.position), untilOf(judge)];
  const { counted = format !== undefined && until.length === 0, single = false, read, write, answer } = judge;
  if (typeof single !== "boolean") refuse("single must be true or false");
  if ([read, write, answer].some((rule) => rule !== undefined && typeof rule !== "function")) {
    refuse("read, write and answer must be functions");
  }
  const words = { ...NAMES, ...judge.words };
  if (!Object.values(words).every((word) => typeof word === "string" && /^[^\r\n]*\S$/.test(word))) {
    refuse("each of the words must be one line of text");
  }
  return { ...judge, format, until, counted, words, lead: asksLead(game) && judge.words === undefined };
}

const known = new WeakMap<AnyGame, Judging>();

export function judgingOf(game: AnyGame): Judging {
  if (!known.has(game)) known.set(game, checked(game.judge ?? {}, game));
  return known.get(game) as Judging;
}

/** Whether an input is one case, by the rules or by the caller's wish. */
export function isSingle(game: AnyGame, options: JudgeOptions): boolean {
  return Boolean(options.single || game.judge?.single);
}
