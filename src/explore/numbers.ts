// The numbers of a position, whatever its shape, from left to right. `N` is `Integer` where some may be past 2^53.
import type { Integer } from "../rules/integer.js";

export function numbersIn<N extends Integer = number>(position: unknown): N[] {
  const numbers: N[] = [];
  const visit = (value: unknown): void => {
    if (Array.isArray(value)) for (const item of value) visit(item);
    else if (typeof value !== "string") numbers.push(value as N);
  };
  visit(position);
  return numbers;
}

/** `position` with each number changed. `place` counts them from 0. Multisets are not sorted again. */
export function mapNumbers<N extends Integer = number>(position: unknown, change: (n: N, place: number) => N): unknown {
  let place = 0;
  const map = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(map) : typeof value === "string" ? value : change(value as N, place++);
  return map(position);
}

export function largestNumber(position: unknown): number {
  if (!Array.isArray(position)) return typeof position === "string" ? 0 : Math.abs(Number(position));
  let most = 0;
  for (let at = 0; at < position.length; at++) {
    const item = position[at];
    const size = typeof item === "number" ? Math.abs(item) : largestNumber(item);
    if (size > most) most = size;
  }
  return most;
}
