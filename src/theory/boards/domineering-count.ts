// Counting moves in Domineering, after Breuker, Uiterwijk and van den Herik, and Bullock's Obsequi.
// The counter places dominoes along the lines, and the opponent across them.

import { countBits } from "../../rules/integer.js";
import { MAX_WIDTH } from "./lines.js";

const blocks = new Int32Array(MAX_WIDTH + 4);
const safes = new Int32Array(MAX_WIDTH + 4);
const loose = new Int32Array(MAX_WIDTH + 4);
const marked = new Int32Array(MAX_WIDTH + 4);

/** The first cells of as many dominoes as fit into `cells`, packed from the low end of each run. */
function packed(cells: number): number {
  const starts = cells & ~(cells << 1);
  const evenRuns = cells & ~(cells + (starts & 0x55555555));
  return ((evenRuns & 0x55555555) | (cells & ~evenRuns & 0x2aaaaaaa)) & (cells >> 1);
}

/**
 * With the opponent to move: twice the moves that the counter is sure to get, less the cells that the opponent
 * can then cover. From -1 up, the opponent runs out first. `lines` has the free cells at 1 to `count`, with 0 around.
 *
 * The counter marks areas that do not overlap, and answers a move into one by playing in another of its kind:
 * - a safe domino, which the opponent cannot touch, is one move;
 * - a block is 2 by 2 against a wall, so playing its open side leaves a safe domino: two blocks are two moves;
 * - two lone dominoes are one move, as they border on no marked cell and so are spoilt one at a time;
 * - three other dominoes are one move, as at most two are spoilt at a time;
 * - of two safe dominoes that can shift onto a lone cell of the opponent's, one does.
 * Each cell that these moves cover or wall in is denied to the opponent.
 */
export function lead(lines: Int32Array, count: number): number {
  let blockCount = 0;
  let safeCount = 0;
  let exposedCells = 0;
  blocks[1] = 0;
  marked[count + 1] = 0;
  for (let at = 1; at <= count; at++) {
    const line = lines[at];
    const exposed = line & (lines[at - 1] | lines[at + 1]);
    exposedCells += countBits(exposed);
    const both = line & lines[at + 1] & ~blocks[at] & ~blocks[at - 1];
    let cells = 0;
    if ((both & (both >> 1)) !== 0) {
      let firsts = packed(both & ~lines[at - 1]);
      firsts |= packed(both & ~lines[at + 2] & ~(3 * firsts));
      blockCount += countBits(firsts);
      cells = 3 * firsts;
    }
    blocks[at] |= cells;
    blocks[at + 1] = cells;
    const safe = packed(line & ~exposed);
    safeCount += countBits(safe);
    safes[at] = safe;
    loose[at] = packed(line & ~blocks[at] & ~(3 * safe));
    marked[at] = blocks[at] | (3 * loose[at]);
  }
  // An odd block counts as two dominoes. A domino is open if the opponent could use both of its cells.
  let others = 2 * (blockCount & 1);
  let openOthers = others;
  let lone = 0;
  let openLone = 0;
  let shifts = 0;
  let doubleShifts = 0;
  let shiftsBefore = 0;
  for (let at = 1; at <= count; at++) {
    const near = marked[at - 1] | marked[at + 1];
    const exposed = lines[at] & (lines[at - 1] | lines[at + 1]);
    const firsts = loose[at];
    if (firsts !== 0) {
      const crowded = firsts & (near | (near >> 1));
      const open = firsts & exposed & (exposed >> 1);
      others += countBits(crowded);
      lone += countBits(firsts ^ crowded);
      openOthers += countBits(open & crowded);
      openLone += countBits(open & ~crowded);
    }
    const spare = exposed & ~marked[at] & ~near & ~shiftsBefore;
    const up = spare & (safes[at] << 2);
    const targets = up | (spare & ((safes[at] & ~(up >> 2)) >> 1));
    shiftsBefore = targets;
    if (targets === 0) continue;
    shifts += countBits(targets);
    doubleShifts += countBits(
      targets & ((lines[at + 1] & ~lines[at + 2]) | (at > 1 ? lines[at - 1] & ~lines[at - 2] : lines[0])),
    );
  }
  const blockMoves = blockCount & ~1;
  const looseMoves = (lone >> 1) + ((others / 3) | 0) + ((lone & 1) === 1 && others % 3 !== 0 ? 1 : 0);
  const denied =
    2 * blockMoves + looseMoves + (openLone >> 1) + ((openOthers / 3) | 0) + (shifts >> 1) + (doubleShifts >> 1);
  return 2 * (safeCount + blockMoves + looseMoves) - (exposedCells - denied);
}

const ROOM = Uint8Array.from({ length: 2048 }, (_, cells) => countBits(packed(cells)));

function room(cells: number): number {
  return cells < ROOM.length ? ROOM[cells] : countBits(packed(cells));
}

/**
 * To order moves: what a side gains when the cells `taken` go from its lines `first` to `last`, counted as the
 * dominoes that fit, plus the safe ones among them.
 */
export function gain(lines: Int32Array, first: number, last: number, taken: number): number {
  let change = 0;
  for (let at = first; at <= last; at++) {
    const line = lines[at];
    const sheltered = line & ~lines[at - 1] & ~lines[at + 1];
    change += room(line & ~taken) - room(line);
    if ((sheltered & taken) !== 0) change += room(sheltered & ~taken) - room(sheltered);
  }
  if (first > 1) change += shelter(lines[first - 1] & ~lines[first - 2], lines[first], taken);
  return change + shelter(lines[last + 1] & ~lines[last + 2], lines[last], taken);
}

/** The safe dominoes gained among `cells`, which are closed on one side, when `taken` goes from the line on the other. */
function shelter(cells: number, beside: number, taken: number): number {
  return (cells & taken) === 0 ? 0 : room(cells & ~(beside & ~taken)) - room(cells & ~beside);
}
