import { BoardSearch, bringBest, PAUSED } from "./board-search.js";
import { KEY, KEY_BITS, MIRRORED } from "./board-table.js";
import { gain, lead } from "./domineering-count.js";
import { lowestBit, MAX_WIDTH, reverse } from "./lines.js";

const [LOST, WON] = [1, 2];
// A move is its rank, its line and its first cell.
const MOVE = 3;

/** The free cells as one player sees them: dominoes lie along the lines, which are at 1 to `count`. */
interface Side {
  readonly lines: Int32Array;
  count: number;
}

function toggle(mover: Side, other: Side, line: number, cell: number): void {
  mover.lines[line] ^= 3 << cell;
  other.lines[cell + 1] ^= 1 << (line - 1);
  other.lines[cell + 2] ^= 1 << (line - 1);
}

/** Who wins Domineering, by a search that stops wherever counting moves decides. */
export class DomineeringSearch extends BoardSearch {
  private readonly sides: Side[] = [0, 1].map(() => ({ lines: new Int32Array(MAX_WIDTH + 4), count: 0 }));
  private readonly stack = new Int32Array((KEY_BITS / 2 + 1) * (KEY + MOVE * KEY_BITS));

  /** Whether the mover wins. `along` has the free cells in the direction of the mover's dominoes, `across` in the other. */
  async wins(along: readonly number[], across: readonly number[]): Promise<boolean> {
    const [mover, other] = this.sides;
    const result = await this.finish(() => {
      for (const [side, lines] of [
        [mover, along],
        [other, across],
      ] as const) {
        side.lines.fill(0).set(lines, 1);
        side.count = lines.length;
      }
      return this.search(mover, other, 0);
    });
    return result === WON;
  }

  private search(mover: Side, other: Side, base: number): number {
    const { key, stack, table } = this;
    if (lead(other.lines, other.count) >= -1) return LOST;
    // Playing one of the counted moves lowers the lead by 2 at most.
    if (lead(mover.lines, mover.count) >= 1) return WON;
    this.makeKey(mover);
    const known = table.get(key);
    if (known !== 0) return known;
    if (this.mustPause()) return PAUSED;
    key.save(stack, base);
    const end = this.listMoves(mover, other, base + KEY);
    let result = LOST;
    for (let at = base + KEY; at < end && result === LOST; at += MOVE) {
      bringBest(stack, at, end, MOVE);
      toggle(mover, other, stack[at + 1], stack[at + 2]);
      const reply = this.search(other, mover, end);
      toggle(mover, other, stack[at + 1], stack[at + 2]);
      if (reply === PAUSED) return PAUSED;
      if (reply === LOST) result = WON;
    }
    key.load(stack, base);
    table.set(key, result);
    return result;
  }

  /** Lists the moves from `start` on and gives their end. */
  private listMoves(mover: Side, other: Side, start: number): number {
    const { stack } = this;
    let end = start;
    for (let line = 1; line <= mover.count; line++) {
      for (let firsts = mover.lines[line] & (mover.lines[line] >> 1); firsts !== 0; firsts &= firsts - 1) {
        const cell = lowestBit(firsts);
        const change =
          gain(other.lines, cell + 1, cell + 2, 1 << (line - 1)) - gain(mover.lines, line, line, 3 << cell);
        // Ties go to the second line, and then to its ends. On 7x7 that saves three fifths of the search.
        const place =
          (line === 2 || line === mover.count - 1 ? 2 : 0) + (cell === 0 || cell === other.count - 2 ? 1 : 0);
        stack[end] = 4 * change - place;
        stack[end + 1] = line;
        stack[end + 2] = cell;
        end += MOVE;
      }
    }
    return end;
  }

  /** The key leaves out cells with no free neighbour. It is made of the mover's lines, so it need not name the mover. */
  private makeKey({ lines, count }: Side): void {
    const out = this.key.lines;
    let used = 0;
    let length = 0;
    let all = 0;
    for (let at = 1; at <= count; at++) {
      const line = lines[at];
      const live = line & ((line << 1) | (line >> 1) | lines[at - 1] | lines[at + 1]);
      if (live === 0 && used === 0) continue;
      out[used++] = live;
      if (live !== 0) length = used;
      all |= live;
    }
    const shift = lowestBit(all);
    const width = 32 - Math.clz32(all) - shift;
    for (let at = 0; at < length; at++) {
      out[at] >>= shift;
      out[MIRRORED + at] = reverse(out[at], width);
    }
    this.key.choose(length, width);
  }
}
