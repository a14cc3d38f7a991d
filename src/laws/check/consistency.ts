// A true claim obeys the game's own recursion at every position, however large. Testing that needs no search.
import type { AnyGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import { counted, shorten, toJson } from "../../rules/print.js";
import { formatState, formatWhole, opening, type State } from "../../rules/referee.js";
import { bitXor } from "../language/arithmetic.js";
import { type Claim, LookAhead } from "./look-ahead.js";
import { isBeyondRules } from "./reach.js";
import type { Answer } from "./result.js";

export interface ConsistencyOptions {
  /** The claim gives Grundy values. */
  readonly grundy?: boolean | undefined;
  /** Unless this is set, play is taken to end, so that a position that is not won is lost. */
  readonly mayDraw: boolean;
  /** How many moves may be listed for one position: 5,000 unless given. */
  readonly maxMoves?: number | undefined;
  /** How long that may take. No limit unless given. */
  readonly maxSeconds?: number | undefined;
}

/** The claim is wrong at `position` or at one of `options`. With no `options`, it is wrong at `position`. */
export interface Contradiction {
  readonly kind: "contradiction";
  readonly position: unknown;
  readonly claimed: Answer;
  readonly options: readonly unknown[];
  /** Whether `options` come after Bob's reply, and not straight after Alice's move. */
  readonly afterReply: boolean;
  /** Goes on from "by the claim, …". */
  readonly reason: string;
}

export type Consistency =
  /** `decisive` are the later positions that give this one its value. */
  { readonly kind: "consistent"; readonly decisive: readonly unknown[] } | { readonly kind: "skipped" } | Contradiction;

const SKIPPED: Consistency = { kind: "skipped" };
const NAMED = 4;

function named(game: AnyGame, positions: readonly unknown[]): string {
  const shown = positions.slice(0, NAMED).map((position) => shorten(formatWhole(game, position), 60));
  const more = positions.length > NAMED ? [`${counted(positions.length - NAMED, "other")}`] : [];
  return [...shown, ...more].join("; ");
}

function describeOutcome(
  game: AnyGame,
  { claimed, options, afterReply }: Omit<Contradiction, "reason">,
  implied: Integer,
): string {
  const list = named(game, options);
  if (typeof claimed !== "string") {
    const source = options.length === 0 ? "the rules make it" : `its values at her next turn (${list}) make it`;
    return `Alice's lead is ${claimed}, but ${source} ${implied < claimed ? "at most" : "at least"} ${implied}`;
  }
  if (claimed === "alice") {
    if (options.length === 0) return "Alice wins, but by the rules she has no way to";
    if (!afterReply) return `Alice wins, but no move leads to a position that is lost for Bob (${list})`;
    return `Alice wins, but whatever she plays, Bob can leave her a position that she does not win (${list})`;
  }
  if (options.length === 0) return "Alice does not win, but by the rules she does, at once";
  if (!afterReply && options.length === 1) return `Alice does not win, but she can move to ${list}, and win from there`;
  return `Alice does not win, but she has a move after which every reply leaves her a won position (${list})`;
}

function distinct(positions: readonly unknown[]): unknown[] {
  return [...new Map(positions.map((position) => [toJson(position), position])).values()];
}

function outcomeConsistency(
  game: AnyGame,
  look: LookAhead,
  position: unknown,
  claimed: Answer,
  mayDraw: boolean,
): Consistency {
  const { low, high, lowBy, highBy } = look.expand(opening(game, position), "alice");
  const value = typeof claimed === "string" ? Number(claimed === "alice") : claimed;
  if (low <= value && value <= high) {
    return low === high ? { kind: "consistent", decisive: claimed === "bob" ? highBy : lowBy } : SKIPPED;
  }
  const options = distinct(value < low ? lowBy : highBy);
  const afterReply = game.kind !== "impartial" || (mayDraw && value < low);
  const found = { kind: "contradiction", position, claimed, options, afterReply } as const;
  return { ...found, reason: describeOutcome(game, found, value < low ? low : high) };
}

/** Whether a move reaches the goal; undefined if there are too many to tell. */
function isNearGoal(game: AnyGame, look: LookAhead, state: State): boolean | undefined {
  if (!game.rules.goal) return false;
  for (const turn of look.turns(state, "alice")) if (!turn || turn.wins) return turn?.wins;
  return false;
}

/** A Grundy value is the mex of its options' values, and a split's value is the XOR of its parts' (Sprague-Grundy). */
function grundyConsistency(
  game: AnyGame,
  look: LookAhead,
  claim: Claim,
  position: unknown,
  claimed: Integer,
): Consistency {
  const start = opening(game, position);
  if (isNearGoal(game, look, start) !== false) return SKIPPED;
  const refute = (options: readonly unknown[], reason: string): Consistency => {
    return {
      kind: "contradiction",
      position,
      claimed,
      options,
      afterReply: false,
      reason: `the value is ${claimed}, but ${reason}`,
    };
  };
  if (claimed < 0) return refute([], "no Grundy value is negative");
  const values = new Set<Integer>();
  const options: unknown[] = [];
  let whole = true;
  for (const turn of look.turns(start, "alice")) {
    if (turn?.next === "alice") return SKIPPED;
    const nearGoal = turn && isNearGoal(game, look, turn.to);
    if (nearGoal) continue;
    const pieces = game.part ? [turn?.to] : (turn?.to.parts ?? []).map((part) => ({ parts: [part], apart: false }));
    const spoken = pieces.map((piece) => piece && look.spokenOf(piece));
    const claims = spoken.map((piece) => (piece === undefined ? undefined : claim(piece)));
    if (nearGoal === undefined || claims.includes(undefined)) {
      whole = false;
      continue;
    }
    const value = (claims as Integer[]).reduce(bitXor, 0);
    if (value === claimed) return refute(spoken, `so is that of the option ${formatState(game, turn?.to as State)}`);
    values.add(value);
    options.push(...spoken);
  }
  let missing = 0;
  while (values.has(missing)) missing++;
  if (!whole) return SKIPPED;
  if (missing === claimed) return { kind: "consistent", decisive: options };
  return refute(distinct(options), `no option has the value ${missing}`);
}

/**
 * Holds `claim` against itself one move later (two in a partizan or scored game), at a normalised, admissible position.
 * What the claim does not speak of, or cannot be listed, counts as unknown; the position is skipped if that matters.
 * The rules are called on `position` as it is: see `Reach` and `canList` for where that is affordable.
 */
export function consistency(game: AnyGame, claim: Claim, position: unknown, options: ConsistencyOptions): Consistency {
  const { grundy, mayDraw, maxMoves = 5000, maxSeconds } = options;
  const claimed = claim(position);
  if (claimed === undefined || (grundy && mayDraw)) return SKIPPED;
  const look = new LookAhead(game, claim, { maxMoves, maxSeconds, mayDraw });
  try {
    return grundy
      ? grundyConsistency(game, look, claim, position, claimed as Integer)
      : outcomeConsistency(game, look, position, claimed, mayDraw);
  } catch (error) {
    if (isBeyondRules(error)) return SKIPPED;
    throw error;
  }
}
