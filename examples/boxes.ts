// Extra turns: Dots and Boxes on one row of n boxes. A turn draws a side; who closes a box scores it and moves again.
// Try `whowins solve examples/boxes.ts 3 --line`.
import { int, move, scored } from "whowins";

interface Row {
  /** For each box, how many of its top and bottom are still open. */
  readonly ends: readonly number[];
  /** For each of the n + 1 upright sides, 1 while it is open. */
  readonly walls: readonly number[];
}

function closedBoxes({ ends, walls }: Row): number {
  return ends.filter((open, box) => open + walls[box] + walls[box + 1] === 0).length;
}

function* sides({ ends, walls }: Row): Generator<[next: Row, label: string]> {
  for (const [box, open] of ends.entries()) {
    if (open > 0) yield [{ ends: ends.with(box, open - 1), walls }, `top or bottom of box ${box + 1}`];
  }
  for (const [wall, open] of walls.entries()) {
    if (open > 0) yield [{ ends, walls: walls.with(wall, 0) }, `wall ${wall + 1}`];
  }
}

export default scored({
  position: int({ min: 1, max: 8 }),
  start: (n): Row => ({ ends: new Array(n).fill(2), walls: new Array(n + 1).fill(1) }),
  *moves(row) {
    for (const [next, label] of sides(row)) {
      const points = closedBoxes(next) - closedBoxes(row);
      yield move(next, { label, points, again: points > 0 });
    }
  },
  examples: [{ position: 1, score: -1 }],
});
