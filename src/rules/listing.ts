import { LimitError } from "./errors.js";
import type { Rules } from "./game.js";
import { callMoves } from "./guard.js";
import type { Player } from "./players.js";
import { isHuge } from "./positions.js";
import type { State } from "./referee.js";

const FIRST_PROBE = 64;
const GROWTH = 4;
const SLOW_MS = 30;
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

function isSlow(work: () => void): boolean {
  const started = performance.now();
  try {
    work();
  } catch {
    // A clamped state may break a promise that the rules rely on.
  }
  return performance.now() - started > SLOW_MS;
}

/**
 * Whether it is safe to give the largest of `states` to `rule`. Rules that build an array of 10^9 items cannot be
 * stopped, so they are first tried on smaller copies, until one of those is slow.
 */
function isQuick(states: readonly unknown[], rule: (state: unknown) => void): boolean {
  if (isHuge(states)) return false;
  const sizes = states.map(magnitude);
  const size = sizes.reduce((a, b) => Math.max(a, b), 0);
  for (let cap = FIRST_PROBE; cap < size; cap *= GROWTH) {
    const probe = (): void => rule(clamp(states[sizes.indexOf(size)], cap));
    // Twice, so that a pause of the machine is not taken for slow rules.
    if (isSlow(probe) && isSlow(probe)) return false;
  }
  return true;
}

/** Whether it is safe to start listing the moves of `parts`. */
export function canList(rules: Rules, parts: readonly unknown[], player: Player): boolean {
  return isQuick(parts, (state) => {
    let count = 0;
    for (const _ of callMoves(rules, state, player)) if (++count === OPTIONS_PROBED) break;
  });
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
