import { InputError, RulesError } from "./errors.js";
import { parseFormat, withTiesOf } from "./format-text.js";
import type { Integer } from "./integer.js";
import type { JudgeFormat } from "./judge-format.js";
import type { Moves, Options } from "./moves-type.js";
import type { Player, Winner } from "./players.js";
import {
  boundsIn,
  type Exact,
  isFreeVertex,
  type Lengths,
  type Loose,
  multiset,
  requireKnownKeys,
  requireShape,
  type Shape,
  someShape,
} from "./shapes.js";
import type { Solution } from "./solution.js";

/** A sample from the statement, with Alice to move. */
export interface Example<P = unknown> {
  readonly position: Loose<Exact<P>>;
  readonly winner?: Winner;
  readonly score?: Integer;
}

/** The fields that speak of a whole position of type `P`. A sum has its own. */
export interface Statement<P = unknown> {
  /** The rules in a line. */
  readonly about?: string;
  /** The statement's promise about its input. */
  valid?(position: P): boolean;
  readonly examples?: readonly Example<P>[];
  solution?(...args: Parameters<Solution<P>>): ReturnType<Solution<P>>;
  /** Further spellings of a position, tried first. Undefined leaves the text to the shape's own parser. */
  parse?(text: string): Loose<Exact<P>> | undefined;
  /** The position in the game's own words. */
  show?(position: Exact<P>): string;
  readonly judge?: JudgeFormat<P>;
}

/** The fields that speak of play, on states of type `S`: positions, unless `start` makes something else. */
export interface Play<P = unknown, S = P> {
  readonly position: Shape<P>;
  start?(position: P): S;
  moves(state: NoInfer<S>, player: Player): Options<NoInfer<S>>;
  /** Who cannot move wins. */
  readonly misere?: boolean;
  /** Who moves to such a state wins at once. */
  goal?(state: NoInfer<S>): boolean;
  /** The result, once play is over. Asked before `moves`. */
  ending?(state: NoInfer<S>, player: Player): Winner | undefined;
  /** In a scored game, what is added to Alice's lead where play ends. `player` is the side that cannot move. */
  payoff?(state: NoInfer<S>, player: Player): number;
  /** The independent regions of a state. */
  parts?(state: NoInfer<S>): Iterable<Loose<NoInfer<S>>>;
  /** One representative of a state's symmetries. */
  canonical?(state: NoInfer<S>): Loose<NoInfer<S>>;
  /** Words for a move that has no label. Only the moves that are shown pay for it. */
  describe?(from: NoInfer<S>, to: NoInfer<S>, player: Player): string;
}

/** The rules of a game on one heap, in a form that the heap kernels can run. */
export type HeapRules =
  | { readonly kind: "subtract"; readonly takes: readonly number[] }
  | { readonly kind: "octal"; readonly digits: readonly number[] }
  | { readonly kind: "grundy" };

export type GameKind = "impartial" | "partizan" | "scored";

/** How one part is played. */
export interface Rules extends Play {
  readonly kind: GameKind;
  /** Promises that `moves` is this heap game. */
  readonly heap?: HeapRules;
  /** The rules that `misere()` made these from. */
  readonly normalPlay?: Rules;
}

/** A rules file as it was run, line for line. */
export interface LoadedScript {
  readonly code: string;
  /** The present values of the variables at its top. */
  variables(): Readonly<Record<string, unknown>>;
}

const GAME: unique symbol = Symbol.for("whowins.game");

/** A game whose positions have type `P`. Make one with `impartial`, `partizan`, `scored` or `sumOf`. */
export interface Game<P = unknown> extends Statement<P> {
  readonly [GAME]: true;
  readonly kind: GameKind;
  readonly position: Shape<P>;
  /** @internal How one part is played: in a sum, the rules of its parts. */
  readonly rules: Rules;
  /** In a sum, the game of one part. */
  readonly part?: Game;
  /** The file that the game was loaded from. */
  readonly source?: { readonly path: string; readonly text: string };
  /** @internal The variables that one of the rules can see, where the platform shows them. */
  readonly variablesAround?: ((rule: unknown) => ReadonlyMap<string, unknown>) | undefined;
  /** @internal Set by `asAsked`, in a scored game of which only the winner is asked. */
  readonly winnerOnly?: boolean;
  /** @internal */
  readonly script?: LoadedScript | undefined;
}

/** A game of any position type. */
// biome-ignore lint/suspicious/noExplicitAny: a game both takes and gives positions, so no other type covers all games
export type AnyGame = Game<any>;

const STATEMENT = ["about", "valid", "examples", "solution", "parse", "show", "judge"];
const PLAY = ["position", "start", "moves", "misere", "goal", "ending", "payoff", "parts", "canonical", "describe"];
const LENGTHS = ["minLength", "maxLength"];
const DATA = ["about", "examples", "judge", "position", "misere", ...LENGTHS];

/** The fields that a game may be made with. */
export const FIELDS: readonly string[] = [...PLAY, ...STATEMENT];
export const FUNCTION_FIELDS: readonly string[] = FIELDS.filter((field) => !DATA.includes(field));

const NO_SCORE = "it is added to a score; use scored()";
const REFUSED: Readonly<Record<GameKind, Readonly<Record<string, string>>>> = {
  impartial: { ending: "an ending names a winner, so the sides differ; use partizan()", payoff: NO_SCORE },
  partizan: { payoff: NO_SCORE },
  scored: {
    misere: "the points decide it, not the last move; negate them to reverse the aim",
    goal: "the points decide it; give no moves there to end play",
    ending: "the points decide it; give no moves there to end play, and the last points in `payoff`",
  },
};

function pick(fields: object, names: readonly string[]): object {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => names.includes(name)));
}

function requireFields(fields: object, known: readonly string[], where: string): void {
  requireKnownKeys(fields, known, where);
  for (const [rule, value] of Object.entries(fields)) {
    const refuse = (kind: string): never => {
      throw new RulesError(`${where}: ${rule} must be ${kind}`, { rule });
    };
    if (value === undefined) continue;
    if (!DATA.includes(rule) && typeof value !== "function") refuse("a function");
    if (rule === "misere" && typeof value !== "boolean") refuse("true or false");
    if (rule === "examples" && !Array.isArray(value)) refuse("an array of { position, winner } or { position, score }");
  }
}

/** The positions of `shape` that the judge's format can spell. A format that is wrong is refused here, as the rules load. */
function spelledBy<P>(judge: JudgeFormat<P> | undefined, shape: Shape<P>): Shape<P> {
  if (judge?.format === undefined) return shape;
  const rival = (["layout", "read", "write"] as const).find((name) => judge[name] !== undefined);
  if (rival)
    throw new RulesError(`judge: format and ${rival} both describe a case; keep one of them`, { rule: "format" });
  return withTiesOf(parseFormat(judge.format, shape), shape) as Shape<P>;
}

type Fields<P, S> = Partial<Play<P, S>> & Statement<P>;

function define<P, S>(kind: GameKind, fields: Fields<P, S>): Game<P> {
  requireFields(fields, FIELDS, `${kind}()`);
  requireShape(fields.position, `${kind}(): position`);
  if (fields.moves === undefined) throw new RulesError(`${kind}() needs moves: a function that gives the options`);
  for (const [rule, reason] of Object.entries(REFUSED[kind])) {
    if (fields[rule as keyof Play]) throw new RulesError(`${kind}() cannot have ${rule}: ${reason}`, { rule });
  }
  if (someShape(fields.position, isFreeVertex)) {
    const message =
      "vertex() needs a tree or a graph in the same tuple, as in tuple({ edges: tree(), root: vertex() })";
    throw new RulesError(message, { rule: "position" });
  }
  const position = spelledBy(fields.judge, fields.position);
  const rules = { ...pick(fields, PLAY), position, kind } as Rules;
  return { ...pick(fields, STATEMENT), [GAME]: true, kind, position, rules };
}

/** It is taken from a method, whose parameters TypeScript lets a rules file declare as mutable. */
type ImpartialMoves<S> = { moves(state: NoInfer<S>): Options<NoInfer<S>> }["moves"];

/** Both players have the same moves. Who cannot move loses. */
export function impartial<P, S = P, M = unknown>(
  fields: Omit<Play<P, S>, "moves" | "ending" | "payoff"> & Statement<NoInfer<P>> & Moves<ImpartialMoves<S>, M, S>,
): Game<P> {
  return define("impartial", fields as Fields<P, S>);
}

/** The moves depend on the player. Who cannot move loses. */
export function partizan<P, S = P, M = unknown>(
  fields: Omit<Play<P, S>, "moves" | "payoff"> & Statement<NoInfer<P>> & Moves<Play<P, S>["moves"], M, S>,
): Game<P> {
  return define("partizan", fields as Fields<P, S>);
}

/** Play ends when the mover has no move. Each side maximises its own points minus the other's. */
export function scored<P, S = P, M = unknown>(
  fields: Omit<Play<P, S>, "moves" | "misere" | "goal" | "ending"> &
    Statement<NoInfer<P>> &
    Moves<Play<P, S>["moves"], M, S>,
): Game<P> {
  return define("scored", fields as Fields<P, S>);
}

export function isGame(value: unknown): value is Game {
  return typeof value === "object" && value !== null && (value as Game)[GAME] === true;
}

export function requireGame(value: unknown, caller: string): void {
  if (!isGame(value)) throw new InputError(`${caller}() takes a game first, such as impartial({ … })`);
}

/** The rule, if there is one, that speaks of the end of all play. Such a game cannot be a sum, or fall into parts. */
export function ruleOfEnd({ ending, payoff }: Play): "ending" | "payoff" | undefined {
  return ending ? "ending" : payoff && "payoff";
}

/** Refuses a sum, or a split, of rules that speak of the end of all play. */
export function requireSummable(rules: Play): void {
  const rule = ruleOfEnd(rules);
  if (!rule) return;
  throw new RulesError(`\`${rule}\` has no meaning in a sum: it judges one part while the others are still in play`, {
    rule,
  });
}

/** A position is a multiset of `game`'s positions, and a turn is a move in one of them. */
export function sumOf<P>(
  game: Game<P>,
  fields: Statement<readonly NoInfer<P>[]> & Partial<Lengths> = {},
): Game<readonly P[]> {
  if (!isGame(game as unknown)) throw new RulesError("sumOf() takes a game, such as impartial({ … })");
  requireFields(fields, [...STATEMENT, ...LENGTHS], "sumOf()");
  requireSummable(game.rules);
  const parts = multiset(game.position, boundsIn(fields, "Length", "sumOf()"));
  const { kind, rules, source, script } = game;
  return {
    ...pick(fields, STATEMENT),
    [GAME]: true,
    kind,
    position: spelledBy(fields.judge, parts),
    rules,
    part: game as AnyGame,
    source,
    script,
  };
}

/** The same moves, but who cannot move wins. It is another game, so it keeps no solution, judge or examples. */
export function misere<P>(game: Game<P>): Game<P> {
  const { rules } = game;
  const obstacle = rules.kind === "scored" ? "a score" : rules.goal ? "a goal" : rules.ending ? "an ending" : undefined;
  if (obstacle)
    throw new InputError(`misère play has no meaning here: ${obstacle} decides this game, not the last move`);
  const { solution: _solution, judge: _judge, examples: _examples, about: _about, ...kept } = game;
  const part = game.part && misere(game.part);
  return {
    ...kept,
    part,
    rules: part?.rules ?? { ...rules, misere: true, heap: undefined, normalPlay: rules.normalPlay ?? rules },
  };
}

/** Whether the game, or a part of it, makes a promise about positions beyond their shape. */
export function hasValid({ valid, part }: AnyGame): boolean {
  return valid !== undefined || (part !== undefined && hasValid(part));
}
