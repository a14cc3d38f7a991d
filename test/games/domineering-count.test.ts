import { expect, it } from "vitest";
import { Random } from "../../src/rules/random.js";
import { lead } from "../../src/theory/boards/domineering-count.js";

/** Plain search on `count` lines of `width` bits. The counter's dominoes lie along the lines. */
function oracle(count: number, width: number) {
  const dominoes: number[][] = [[], []];
  for (let cell = 0; cell < count * width; cell++) {
    if ((cell + 1) % width !== 0) dominoes[0].push(3 << cell);
    if (cell + width < count * width) dominoes[1].push((1 << cell) | (1 << (cell + width)));
  }
  const known = [new Map<number, boolean>(), new Map<number, boolean>()];
  const wins = (free: number, side: number): boolean => {
    let won = known[side].get(free);
    won ??= dominoes[side].some((domino) => (free & domino) === domino && !wins(free ^ domino, 1 - side));
    known[side].set(free, won);
    return won;
  };
  return wins;
}

it.each([
  [4, 4, 0],
  [5, 5, 6000],
  [4, 7, 3000],
  [7, 4, 3000],
  [3, 9, 3000],
])("counting claims no win that search denies, on %i lines of %i", (count, width, samples) => {
  const [wins, random, lines] = [oracle(count, width), new Random(8), new Int32Array(40)];
  const sample = () => {
    let free = 0;
    for (let cell = 0; cell < count * width; cell++) if (random.next() < 0.62) free |= 1 << cell;
    return free;
  };
  const wrong: number[] = [];
  let tight = 0;
  for (let index = 0; index < (samples || 2 ** (count * width)); index++) {
    const free = samples ? sample() : index;
    for (let line = 0; line < count; line++) lines[line + 1] = (free >> (line * width)) & ((1 << width) - 1);
    const counted = lead(lines, count);
    if (counted < -1 || counted > 2) continue;
    tight++;
    if (wins(free, 1) || (counted >= 1 && !wins(free, 0))) wrong.push(free);
  }
  expect(wrong).toEqual([]);
  expect(tight).toBeGreaterThan(100);
});
