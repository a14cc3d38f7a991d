// The numbers of a position, whatever its shape, from left to right. `N` is `Integer` where some may be past 2^53.
import type { Integer } from "../rules/integer.js";

export function numbersIn<N extends Integer = number>(position: unknown): N[] {
  return [position].flat(Infinity as 1).filter((value) => typeof value !== "string") as N[];
}

/** `position` with each number changed. `place` counts them from 0. Multisets are not sorted again. */
export function mapNumbers<N extends Integer = number>(position: unknown, change: (n: N, place: number) => N): unknown {
  let place = 0;
  const map = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(map) : typeof value === "string" ? value : change(value as N, place++);
  return map(position);
}

export function largestNumber(position: unknown): number {
  if (Array.isArray(position)) return position.reduce<number>((most, item) => Math.max(most, largestNumber(item)), 0);
  return typeof position === "string" ? 0 : Math.abs(Number(position));
}
