import { InputError, RulesError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { ruleThrew } from "../../rules/guard.js";
import { conform } from "../../rules/positions.js";
import { counted, inspect } from "../../rules/print.js";
import type { Exact, Shape } from "../../rules/shapes.js";
import { plainSpaces } from "../text.js";
import { parseGrid } from "./grid.js";
import { foldCase, typedLetters } from "./letter-case.js";
import { readTokens } from "./shape.js";
import { ARGUMENT_BREAK, tokenize, unquote } from "./tokens.js";

export const MAX_POSITION_LENGTH = 20_000_000;

export interface ParseOptions {
  /** False for a position in the middle of play, which may have left the shape's bounds. */
  readonly bounds?: boolean;
}

function lettersOf(shape: Shape, kind: "text" | "grid"): string {
  if (shape.kind === "int") return "";
  if (shape.kind === "text" || shape.kind === "grid") return shape.kind === kind ? typedLetters(shape.alphabet) : "";
  return shape.kind === "tuple"
    ? shape.fields.map((field) => lettersOf(field, kind)).join("")
    : lettersOf(shape.item, kind);
}

/** Text and grids that stand alone need no quotes, even where their letters are brackets or commas. */
function readBare(shape: Shape, words: readonly string[]): unknown {
  const text = words.join("\n");
  if (shape.kind === "grid")
    return /^\s*(\[\s*)?"|^\s*\[\s*\]\s*$|^\s*\w+ *= *\[/.test(text) ? undefined : parseGrid(shape, text);
  if (shape.kind === "text") {
    const word = shape.alphabet.includes(" ") ? words.join(" ").replace(/^\n+|\n+$/g, "") : text.trim();
    const letters = typedLetters(shape.alphabet);
    const bare = [...word].every((letter) => letters.includes(letter)) || !/["=\s]/.test(word);
    return unquote(text.trim()) ?? (bare ? word : undefined);
  }
  if (shape.kind !== "list" && shape.kind !== "multiset") return undefined;
  const { item } = shape;
  if (item.kind !== "text" && item.kind !== "grid") return undefined;
  const letters = typedLetters(item.alphabet);
  const isBare = (word: string): boolean =>
    /^[^\s"[]+$/.test(word) && [...word].every((letter) => letters.includes(letter));
  return words.every(isBare) ? words.map((word) => (item.kind === "text" ? word : word.split("|"))) : undefined;
}

function readShape(shape: Shape, words: readonly string[]): unknown {
  const bare = readBare(shape, words);
  if (bare !== undefined) return bare;
  // An empty argument beside others is an empty list.
  const text = words.map((word) => (words.length > 1 && word.trim() === "" ? "[]" : word)).join(ARGUMENT_BREAK);
  const cells = lettersOf(shape, "grid");
  const tokens = tokenize(text, cells + lettersOf(shape, "text"), cells);
  if (tokens.length === 0) throw new InputError("the position is missing");
  return readTokens(shape, tokens);
}

/** What the game's own `parse` makes of `text`. */
function readOwn(game: AnyGame, text: string): unknown {
  try {
    return game.parse?.(text.trim()) ?? undefined;
  } catch (cause) {
    throw cause instanceof InputError ? cause : ruleThrew("parse", text, cause);
  }
}

/** A sum whose parts are written in the spelling of the part's own `parse`. */
function readOwnParts(part: AnyGame, words: readonly string[]): unknown {
  const pieces = words.length > 1 ? words : words[0].trim().split(/\s+/);
  const parts = pieces.map((piece) => {
    try {
      return readOwn(part, piece);
    } catch (error) {
      // A piece need not be a whole position, so a refusal counts only when the whole text is refused too.
      if (error instanceof InputError || error instanceof RulesError) return undefined;
      throw error;
    }
  });
  const known = parts.filter((found) => found !== undefined).length;
  if (known === pieces.length) return parts;
  if (known > 0 && words.length > 1) return words.map((word) => read(part, [word]));
  const whole = readOwn(part, words.join(" "));
  return whole === undefined ? undefined : [whole];
}

function read(game: AnyGame, words: readonly string[]): unknown {
  const own = readOwn(game, words.join(" ")) ?? (game.part?.parse && readOwnParts(game.part, words));
  return own ?? readShape(game.position, words);
}

/**
 * The position that `input` spells, in the order typed: one text, or the arguments of a command. The game's own
 * `parse` is tried first. Text that is wrong, out of bounds or ambiguous is an InputError with the cause and the place.
 */
export function parsePosition<P>(
  game: AnyGame & { readonly position: Shape<P> },
  input: string | readonly string[],
  { bounds = true }: ParseOptions = {},
): Exact<P> {
  const typed = typeof input === "string" ? [input] : input;
  if (!Array.isArray(typed) || !typed.every((word) => typeof word === "string")) {
    throw new InputError(`a position to parse must be a string or an array of strings, not ${inspect(input)}`);
  }
  if (typed.length === 0) throw new InputError("the position is missing");
  if (typed.reduce((length, word) => length + word.length, 0) > MAX_POSITION_LENGTH) {
    throw new InputError(
      `a typed position may have at most ${counted(MAX_POSITION_LENGTH, "character")}; use \`judge\``,
    );
  }
  const value = foldCase(game.position, read(game, typed.map(plainSpaces)));
  return conform(game.position, value, bounds) as Exact<P>;
}
