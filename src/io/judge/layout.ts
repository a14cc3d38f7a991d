import { RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import type { JudgeFormat, JudgeLayout } from "../../rules/judge-format.js";
import { NAMES, type Winner } from "../../rules/players.js";
import { inspect } from "../../rules/print.js";
import { isList, requireKnownKeys, type Shape } from "../../rules/shapes.js";

/** A game's judge format, checked, with the defaults filled in. */
export interface Judging extends JudgeFormat {
  readonly layout: JudgeLayout;
  readonly counted: boolean;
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

function checked(format: JudgeFormat, game: AnyGame): Judging {
  requireKnownKeys(format, ["layout", "counted", "names", "read", "write", "words"], "judge");
  requireKnownKeys(format.words ?? {}, Object.keys(NAMES), "judge.words");
  const { layout = "standard", counted = layout !== "braces", read, write } = format;
  if (!["standard", "lengths-first", "braces"].includes(layout)) {
    refuse(`layout is ${inspect(layout)}, but must be "standard", "lengths-first" or "braces"`);
  }
  if (layout === "lengths-first" && game.position.kind !== "tuple") refuse("the lengths-first layout is for a tuple");
  if (layout === "braces" && !fitsBraces(game.position)) {
    refuse("the braces layout is for numbers, lists of numbers and lists of tuples of numbers");
  }
  if ([read, write].some((rule) => rule !== undefined && typeof rule !== "function")) {
    refuse("read and write must be functions");
  }
  const words = { ...NAMES, ...format.words };
  if (!Object.values(words).every((word) => typeof word === "string" && /^[^\r\n]*\S$/.test(word))) {
    refuse("each of the words must be one line of text");
  }
  return { ...format, layout, counted, words, lead: game.kind === "scored" && format.words === undefined };
}

const known = new WeakMap<AnyGame, Judging>();

export function judgingOf(game: AnyGame): Judging {
  if (!known.has(game)) known.set(game, checked(game.judge ?? {}, game));
  return known.get(game) as Judging;
}
