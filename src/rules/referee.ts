// The real rules of a whole game, one turn at a time. No theory is used here, so everything else is held against it.

import { describeChange } from "./change.js";
import { sameData, shareLargeData } from "./data.js";
import { InputError, LimitError } from "./errors.js";
import { guarded } from "./field-names.js";
import { type AnyGame, type Rules, requireSummable } from "./game.js";
import {
  adopt,
  ask,
  badDetails,
  callEnding,
  callGoal,
  callMoves,
  callPayoff,
  changedArgument,
  copyState,
  detailsFault,
  refuseUndoneOptions,
  ruleOf,
  ruleThrew,
} from "./guard.js";
import type { Integer } from "./integer.js";
import { isMove, isSplit, type MoveDetails } from "./options.js";
import { opponent, type Player, type Winner } from "./players.js";
import { compare, conform, inBounds, isHuge, normalize } from "./positions.js";
import { formatPart, formatPosition, inspect, shorten, toJson } from "./print.js";
import { isTreeOrGraph, someShape } from "./shapes.js";

/** A moment of play. It is `apart` in a sum and after a split; otherwise it has one part. */
export interface State {
  readonly parts: readonly unknown[];
  readonly apart: boolean;
  /** At the opening, where the parts are not the position itself: that position. */
  readonly origin?: unknown;
}

/** A legal move of the whole game. */
export interface Turn {
  readonly to: State;
  /** The part that moved, and what it became. */
  readonly from: unknown;
  readonly into: readonly unknown[];
  readonly label: string;
  readonly points: Integer;
  /** Who moves next. */
  readonly next: Player;
  /** It reaches the goal, so the mover has won. */
  readonly wins: boolean;
}

/** A turn that knows where its part stands. `to` and `label` are made when read, as a large sum has many turns. */
export interface PartTurn extends Turn {
  readonly index: number;
}

/** What `valid` asks, as well as it can be told: by the game's description, or else by its own condition. */
function promiseOf({ about, valid }: AnyGame): string {
  const condition = /^[^{]*?=>\s*([^{\s].*)$/s.exec(String(valid))?.[1].replace(/\s+/g, " ");
  return about ? `. ${about}` : condition ? `, which needs ${shorten(condition)}` : ": its `valid` refuses it";
}

/**
 * Why play cannot start from a well-formed, normalised position, if it cannot. Rules never see a huge position.
 * The words are made only when asked for, as a sampler has many positions refused.
 */
function objection(game: AnyGame, position: unknown): (() => string) | undefined {
  const { rules, part } = game;
  const valid = guarded("valid", game.valid, game.position);
  const shown = (): string => shorten(formatPosition(game.position, position));
  if (valid && !isHuge(position) && !ask("valid", position, () => valid(normalize(game.position, position)))) {
    return () => `${shown()} is not a valid position of this game${promiseOf(game)}`;
  }
  if (part) {
    for (const item of position as readonly unknown[]) {
      const found = objection(part, item);
      if (found) return found;
    }
  } else if (rules.goal && !isHuge(position) && callGoal(rules, startOf(rules, position))) {
    return () => `${shown()} is already a goal, so there is nothing to play`;
  }
  return undefined;
}

/** The normalised position, if a user may ask about it; otherwise an InputError. */
export function admit<P>(game: AnyGame, value: P): P {
  const position = normalize(game.position, conform(game.position, value));
  const found = objection(game, position);
  if (found) throw new InputError(found());
  return position;
}

/** Whether a user may ask about `value`: it is in bounds, `valid`, and no goal. */
export function isAdmissible(game: AnyGame, value: unknown): boolean {
  return inBounds(game.position, value) && objection(game, normalize(game.position, value)) === undefined;
}

export function requireSearchable(position: unknown): void {
  if (!isHuge(position)) return;
  const message = "a number past 2^53 is beyond search. Try `discover` for a law, then give it to --claim.";
  throw new LimitError("size", message);
}

function startOf(rules: Rules, position: unknown): unknown {
  const start = guarded("start", rules.start, rules.position);
  if (!start) return position;
  requireSearchable(position);
  const made = ask("start", position, () => start(normalize(rules.position, position)));
  const state = adopt(rules, made, "start", position);
  shareLargeData(state);
  return state;
}

/** The state that play starts from. `position` is normalised. A sum of sums is played as one sum. */
export function opening(game: AnyGame, position: unknown): State {
  const { part, rules } = game;
  const items = position as readonly unknown[];
  if (!rules.start && !part?.part) return { parts: part ? items : [position], apart: part !== undefined };
  let parts: readonly unknown[] | undefined;
  return {
    origin: position,
    apart: part !== undefined,
    // A solution or a law needs only the position, which may be far too large for `start`.
    get parts(): readonly unknown[] {
      parts ??= part ? items.flatMap((item) => opening(part, item).parts) : [startOf(rules, position)];
      return parts;
    },
  };
}

/** Whether `present(game, state)` is a position of the game's shape, though perhaps outside its bounds. */
export function isPosition(game: AnyGame, state: State): boolean {
  return !game.rules.start && (game.part ? !game.part.part : !state.apart);
}

/** A state as results give it: the position; in a sum, all its parts; after a lone split, `{ parts }`. */
export function present(game: AnyGame, { parts, apart }: State): unknown {
  if (game.part) return game.rules.start ? parts : parts.toSorted(compare);
  return apart ? { parts } : parts[0];
}

/** One part's state, on one line. */
export function formatPartState(rules: Rules, part: unknown): string {
  return rules.start ? inspect(part) : formatPart(rules.position, part);
}

function formatParts(rules: Rules, parts: readonly unknown[]): string {
  return parts.map((part) => formatPartState(rules, part)).join(" + ") || "nothing";
}

/** A position on one line, in the game's own words where it has them. */
export function formatWhole(game: AnyGame, position: unknown): string {
  const show = guarded("show", game.show, game.position);
  return show ? String(ask("show", position, () => show(position))) : formatPosition(game.position, position);
}

export function formatState(game: AnyGame, state: State): string {
  return isPosition(game, state) ? formatWhole(game, present(game, state)) : formatParts(game.rules, state.parts);
}

/** Equal for two states exactly when they hold the same parts. */
export function stateKey({ parts }: State): string {
  return parts.map(keyOf).sort().join(" ");
}

/** Equal for two turns from one state exactly when they differ in nothing but the label. */
export function turnKey({ from, into, next, points }: Turn): string {
  const [gone, come] = [keyOf(from), into.map(keyOf).sort()];
  // A part that is among what it becomes has not left, so it does not matter which part that was.
  const change = come.includes(gone) ? ["", ...come.toSpliced(come.indexOf(gone), 1)] : [gone, ...come];
  return `${next} ${points} ${change.join(" ")}`;
}

function keyOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? toJson(value) : String(value);
  return Array.isArray(value) ? `[${value.map(keyOf)}]` : `{${Object.entries(value).map(keyOf)}}`;
}

/** The result that `ending` gives, if play is over by it. */
export function ended({ rules }: AnyGame, state: State, player: Player): Winner | undefined {
  return rules.ending && callEnding(rules, copyState(rules, state.parts[0]), player);
}

/** What is added to Alice's lead when `player` has no move, in a scored game. */
export function payoffAt({ rules }: AnyGame, state: State, player: Player): number {
  return rules.payoff ? callPayoff(rules, copyState(rules, state.parts[0]), player) : 0;
}

/** Who wins when `player` has no move, in a game without a score. */
export function stuck({ rules }: AnyGame, player: Player): Player {
  return rules.misere ? player : opponent(player);
}

interface PartOption {
  readonly into: readonly unknown[];
  readonly splits: boolean;
  readonly details: MoveDetails;
}

function* optionsOf(rules: Rules, part: unknown, player: Player): Generator<PartOption> {
  requireSearchable(part);
  const argument = copyState(rules, part);
  try {
    const options = callMoves(rules, argument, player);
    if (Array.isArray(options)) refuseUndoneOptions(rules, argument, options, player);
    for (const option of options) {
      const [to, details] = isMove(option) ? [option.to, option.details] : [option, {}];
      const fault = detailsFault(rules, details);
      if (fault) throw badDetails(fault, part);
      if (isSplit(to)) requireSummable(rules);
      const into = (isSplit(to) ? to.parts : [to]).map((next) => adopt(rules, next, "moves", part));
      yield { into, splits: isSplit(to), details: { ...details } };
    }
  } catch (cause) {
    throw ruleThrew("moves", part, cause);
  }
  if (!sameData(argument, part)) throw changedArgument(part);
}

/** A longer label would be cut in a list of moves. */
const MAX_LABEL = 100;

/** Words for a move from one part to what it became, when the rules gave no label. */
export function describeMove(rules: Rules, from: unknown, into: readonly unknown[], player: Player): string {
  const describe = ruleOf(rules, "describe");
  if (describe && into.length === 1 && !isHuge([from, into])) {
    return String(ask("describe", from, () => describe(copyState(rules, from), copyState(rules, into[0]), player)));
  }
  const whole = `${shorten(formatPartState(rules, from))} to ${shorten(formatParts(rules, into))}`;
  const isHardToCompare = whole.length > MAX_LABEL || whole.includes("…") || someShape(rules.position, isTreeOrGraph);
  const cut = into.length === 1 && isHardToCompare;
  return (cut && describeChange(rules.start ? undefined : rules.position, from, into[0])) || whole;
}

// A class, because an object literal with getters takes several times as long to make.
class LazyTurn implements PartTurn {
  readonly index: number;
  readonly from: unknown;
  readonly into: readonly unknown[];
  readonly points: number;
  readonly next: Player;
  readonly wins: boolean;
  private readonly rules: Rules;
  private readonly state: State;
  private readonly player: Player;
  private readonly option: PartOption;

  constructor(rules: Rules, state: State, index: number, player: Player, option: PartOption) {
    this.rules = rules;
    this.state = state;
    this.player = player;
    this.option = option;
    this.index = index;
    this.from = state.parts[index];
    this.into = option.into;
    this.points = option.details.points || 0;
    this.next = option.details.again ? player : opponent(player);
    this.wins = option.into.some((next) => callGoal(rules, next));
  }

  get to(): State {
    const { parts, apart } = this.state;
    return { parts: parts.toSpliced(this.index, 1, ...this.into), apart: apart || this.option.splits };
  }

  get label(): string {
    return String(this.option.details.label ?? describeMove(this.rules, this.from, this.into, this.player));
  }
}

/**
 * Every legal move, in the order of the rules. Of equal neighbouring parts only the first moves, unless `inEveryPart`.
 * Ask `ended` first.
 */
export function* turns({ rules }: AnyGame, state: State, player: Player, inEveryPart = false): Generator<PartTurn> {
  for (const [index, part] of state.parts.entries()) {
    if (index > 0 && !inEveryPart && sameData(part, state.parts[index - 1])) continue;
    for (const option of optionsOf(rules, part, player)) yield new LazyTurn(rules, state, index, player, option);
  }
}
