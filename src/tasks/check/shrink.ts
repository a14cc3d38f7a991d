import { inBounds, normalize } from "../../rules/positions.js";
import type { Shape } from "../../rules/shapes.js";
import { shrinks, sizeOf } from "../../rules/size.js";
import { mapNumbers, numbersIn } from "./extent.js";

const MAX_PLACES = 8;
/** Every small period divides one of these, so subtracting it keeps a remainder. */
const PERIODS = [720720, 5040, 840, 120, 60, ...Array.from({ length: 34 }, (_, index) => 34 - index)];

/** Faults often hang on a remainder or on a tie between numbers, which halving one number at a time would lose. */
function* keepingPatterns(position: unknown): Generator<unknown> {
  const numbers = numbersIn(position);
  const largest = numbers.reduce((most, n) => Math.max(most, n), 0);
  const powers = Array.from({ length: Math.log2(largest + 1) + 1 }, (_, exponent) => 2 ** exponent).reverse();
  if (numbers.length > 1) yield mapNumbers(position, (n) => Math.trunc(n / 2));
  for (const step of new Set([...powers, ...PERIODS].filter((step) => step <= largest).sort((a, b) => b - a))) {
    if (numbers.length > 1) yield mapNumbers(position, (n) => (n >= step ? n - step : n));
    for (let place = 0; place < Math.min(numbers.length, MAX_PLACES); place++) {
      let at = 0;
      yield mapNumbers(position, (n) => (at++ === place ? n - step : n));
    }
  }
}

/** Strictly smaller positions to try in place of a counterexample, the boldest cuts first. */
export function* smallerThan(shape: Shape, position: unknown): Generator<unknown> {
  yield* shrinks(shape, position);
  const size = sizeOf(shape, position);
  for (const other of keepingPatterns(position)) {
    if (inBounds(shape, other) && sizeOf(shape, other) < size) yield normalize(shape, other);
  }
}
