// A true claim obeys the game's own recursion at every position, however large. Testing that needs no search.

import type { Answer } from "../../explore/oracle.js";
import { isBeyondRules } from "../../explore/reach.js";
import { bitXor } from "../../lang/arithmetic.js";
import type { AnyGame } from "../../rules/game.js";
import type { Integer } from "../../rules/integer.js";
import type { Winner } from "../../rules/players.js";
import { counted, shorten, toJson } from "../../rules/print.js";
import { formatState, formatWhole, opening, type State } from "../../rules/referee.js";
import { type Claim, LookAhead, leadsOf, shareOf } from "./look-ahead.js";
import { inWords } from "./subject.js";

export interface ConsistencyOptions {
  /** The claim gives Grundy values. */
  readonly grundy?: boolean | undefined;
  /** Unless this is set, play is taken to end, so that a position that is not won is lost. */
  readonly mayDraw: boolean;
  /** Whether the claim tells a draw from Bob's win. */
  readonly namesDraws?: boolean | undefined;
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
  /** Whether it is the claim's telling of draws from Bob's wins that fails. */
  readonly aboutDraws?: boolean;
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
/** How many of the positions involved a contradiction keeps. */
const KEPT = 1000;
/** What it may cost to tell a contradiction from a draw. */
const CONFIRM = { maxMoves: 200_000, seconds: 1, positions: 1000 };

function named(game: AnyGame, positions: readonly unknown[]): string {
  const shown = positions.slice(0, NAMED).map((position) => shorten(formatWhole(game, position), 60));
  const more = positions.length > NAMED ? [`${counted(positions.length - NAMED, "other")}`] : [];
  return [...shown, ...more].join("; ");
}

function describeOutcome(
  game: AnyGame,
  { claimed, options, afterReply, aboutDraws }: Omit<Contradiction, "reason">,
  implied: Integer,
): string {
  const list = named(game, options);
  if (typeof claimed !== "string") {
    const source = options.length === 0 ? "the rules make it" : `its values at her next turn (${list}) make it`;
    return `Alice's lead is ${claimed}, but ${source} ${implied < claimed ? "at most" : "at least"} ${implied}`;
  }
  if (aboutDraws) {
    const [said, made] = claimed === "draw" ? ["it is a draw", "Bob wins"] : ["Bob wins", "it is a draw"];
    if (options.length === 0) return `${said}, but by the rules ${made}`;
    return `${said}, but ${claimed === "draw" ? "every move of Alice loses" : "Alice has a move that does not lose"} (${list})`;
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
  { mayDraw, namesDraws }: ConsistencyOptions,
): Consistency {
  const { low, high, lowBy, highBy } = look.expand(opening(game, position), "alice");
  const value = typeof claimed === "string" ? shareOf(claimed, namesDraws) : claimed;
  if (low <= value && value <= high) {
    return low === high ? { kind: "consistent", decisive: claimed === "bob" ? highBy : lowBy } : SKIPPED;
  }
  const options = distinct(value < low ? lowBy : highBy);
  const afterReply = game.kind !== "impartial" || (mayDraw && !namesDraws && value < low);
  const aboutDraws = typeof claimed === "string" && claimed !== "alice" && low < 1;
  const found = { kind: "contradiction", position, claimed, options, afterReply, aboutDraws } as const;
  return { ...found, options: options.slice(0, KEPT), reason: describeOutcome(game, found, value < low ? low : high) };
}

/**
 * The winners at Alice's next turn only bound her lead there, and the points on the way shift those bounds. So in a
 * scored game they settle the winner only where the points go to the side that wins anyway.
 */
function leaderConsistency(
  game: AnyGame,
  look: LookAhead,
  position: unknown,
  claimed: Winner,
  { namesDraws }: ConsistencyOptions,
): Consistency {
  const { low, high, lowBy, highBy } = look.expand(opening(game, position), "alice");
  const own = leadsOf(claimed, namesDraws);
  if (own.low <= low && high <= own.high) return { kind: "consistent", decisive: claimed === "bob" ? highBy : lowBy };
  if (own.low <= high && low <= own.high) return SKIPPED;
  const [options, bound] =
    low > own.high ? [distinct(lowBy), `at least ${low}`] : [distinct(highBy), `at most ${high}`];
  const source = options.length === 0 ? "the rules" : `its winners at her next turn (${named(game, options)})`;
  const reason = `${inWords(claimed, "winner", namesDraws === true)}, but ${source} make her lead ${bound}`;
  return { kind: "contradiction", position, claimed, options: options.slice(0, KEPT), afterReply: true, reason };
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
  return refute(distinct(options.slice(0, KEPT)), `no option has the value ${missing}`);
}

/**
 * Holds `claim` against itself one move later (two in a partizan or scored game), at a normalised, admissible position.
 * What the claim does not speak of, or cannot be listed, counts as unknown; the position is skipped if that matters.
 * The rules are called on `position` as it is: see `Reach` and `canList` for where that is affordable.
 */
export function consistency(game: AnyGame, claim: Claim, position: unknown, options: ConsistencyOptions): Consistency {
  const { grundy, mayDraw, maxMoves = 5000 } = options;
  const claimed = claim(position);
  if (claimed === undefined || (grundy && mayDraw)) return SKIPPED;
  const look = new LookAhead(game, claim, { ...options, maxMoves });
  try {
    if (game.kind === "scored" && typeof claimed === "string")
      return leaderConsistency(game, look, position, claimed, options);
    return grundy
      ? grundyConsistency(game, look, claim, position, claimed as Integer)
      : outcomeConsistency(game, look, position, claimed, options);
  } catch (error) {
    if (isBeyondRules(error)) return SKIPPED;
    throw error;
  }
}

/**
 * A contradiction that holds even if play can be endless, or undefined if none is found. A law that is false at a
 * position and at its option is wrong, unless both are drawn. It is wrong for certain where every reply from that
 * option is claimed to be won. If play ends, a chain of such options comes to one.
 */
export function certain(
  game: AnyGame,
  claim: Claim,
  found: Contradiction,
  options: ConsistencyOptions,
): Contradiction | undefined {
  if (options.mayDraw || options.namesDraws || game.kind !== "impartial" || found.claimed !== "bob") return found;
  const maxSeconds = Math.max(CONFIRM.seconds, options.maxSeconds ?? 0);
  const thorough = { maxMoves: Math.max(CONFIRM.maxMoves, options.maxMoves ?? 0), maxSeconds, mayDraw: true };
  const until = performance.now() + 1000 * maxSeconds;
  let link: Consistency = found;
  for (let left = CONFIRM.positions; left > 0 && link.kind === "contradiction"; left--) {
    const sure = consistency(game, claim, link.position, thorough);
    if (sure.kind === "contradiction") return sure;
    if (performance.now() > until || link.options.length === 0) break;
    link = consistency(game, claim, link.options[0], options);
  }
  return undefined;
}
