// A call of `moves` cannot be interrupted, and at 10^9 it may build an array of 10^9 options or loop as often.
// So no state is given to the rules before somewhat smaller ones have proved cheap.
import { LimitError } from "./errors.js";
import type { Rules } from "./game.js";
import { callMoves } from "./guard.js";
import type { Player } from "./players.js";
import { isHuge } from "./positions.js";
import type { State } from "./referee.js";

const FIRST_PROBE = 64;
const GROWTH = 4;
const SLOW_MS = 30;
/** Of a generator, which can be dropped, only the start is timed. */
const OPTIONS_PROBED = 64;

/** The sum of a state's numbers and lengths. */
export function magnitude(state: unknown): number {
  if (typeof state === "number" || typeof state === "bigint") return Math.abs(Number(state));
  if (typeof state === "string") return state.length;
  if (typeof state !== "object" || state === null) return 0;
  return Object.values(state).reduce<number>((sum, item) => sum + 1 + magnitude(item), 0);
}

/** A copy of `state` with no number and no length above `cap`. Large numbers keep their low bits, so they still differ. */
function clamp(state: unknown, cap: number): unknown {
  if (typeof state === "number")
    return Math.abs(state) < cap ? state : (Math.sign(state) * cap) / 2 + (state % (cap / 2));
  if (typeof state === "string") return state.slice(0, cap);
  if (Array.isArray(state)) return state.slice(0, cap).map((item) => clamp(item, cap));
  if (typeof state !== "object" || state === null) return state;
  return Object.fromEntries(Object.entries(state).map(([name, field]) => [name, clamp(field, cap)]));
}

/** Whether `work` takes over `milliseconds`, each of `tries` times: a pause of the machine can slow any one. */
export function isSlow(work: () => void, milliseconds: number, tries: number): boolean {
  const started = performance.now();
  work();
  return performance.now() - started > milliseconds && (tries === 1 || isSlow(work, milliseconds, tries - 1));
}

/** Starts to list the moves of `state`. It gives their number if the rules tell it, and else how many it saw. */
export function probeMoves(rules: Rules, state: unknown, player: Player): number {
  const options = callMoves(rules, state, player);
  let seen = 0;
  for (const _ of options) if (++seen === OPTIONS_PROBED) break;
  const { length, size } = options as { length?: number; size?: number };
  return length ?? size ?? seen;
}

/** Whether it is safe to give the largest of `states` to `rule`. It is tried on ever larger copies, until one is slow. */
function isQuick(states: readonly unknown[], rule: (state: unknown) => void): boolean {
  if (isHuge(states)) return false;
  const sizes = states.map(magnitude);
  const size = sizes.reduce((a, b) => Math.max(a, b), 0);
  for (let cap = FIRST_PROBE; cap < size; cap *= GROWTH) {
    const probe = (): void => {
      try {
        rule(clamp(states[sizes.indexOf(size)], cap));
      } catch {
        // A clamped state may break a promise that the rules rely on.
      }
    };
    if (isSlow(probe, SLOW_MS, 2)) return false;
  }
  return true;
}

/** Whether it is safe to start listing the moves of `parts`. */
export function canList(rules: Rules, parts: readonly unknown[], player: Player): boolean {
  return isQuick(parts, (state) => probeMoves(rules, state, player));
}

/** Whether it is safe to read the parts of an opening, which runs `start`. */
export function canStart({ start }: Rules, { origin, apart }: State): boolean {
  return !start || origin === undefined || isQuick(apart ? (origin as unknown[]) : [origin], start);
}

/** The error for moves that are needed where it is not safe to list them. */
export function cannotList(state: State, advice: string): LimitError {
  const huge = isHuge(state.origin ?? state.parts);
  const cause = huge ? "the rules cannot list the moves of a number past 2^53" : "the moves here are too many to list";
  return new LimitError("size", `${cause}. ${advice}`);
}

/** The lowest number in a state, or 0. */
function lowest(state: unknown): number {
  if (typeof state === "number") return Math.min(state, 0);
  if (typeof state !== "object" || state === null) return 0;
  return Object.values(state).reduce<number>((low, item) => Math.min(low, lowest(item)), 0);
}

/** Whether `state` lies far from where play began. A move without its condition leads there. */
export function isFar(state: unknown, origin: unknown): boolean {
  return magnitude(state) >= 2 * magnitude(origin) + 1000 || lowest(state) < 2 * lowest(origin) - 1000;
}
