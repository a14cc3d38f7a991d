import { countBits } from "../../rules/integer.js";
import { BoardSearch, bringBest, PAUSED } from "./board-search.js";
import { KEY, KEY_BITS, MIRRORED } from "./board-table.js";
import { lowestBit, MAX_WIDTH, reverse } from "./lines.js";

const [LOST, WON] = [1, 2];
// An option is its rank and its key.
const OPTION = 1 + KEY;
const LINES = MAX_WIDTH + 2;
const MOST_STONES = KEY_BITS / 2;

/** Who wins Clobber. A line of a key holds the mover's stones, and above them the opponent's. */
export class ClobberSearch extends BoardSearch {
  private readonly stack = new Int32Array((MOST_STONES + 1) * (KEY + 2 * MOST_STONES * OPTION));
  // The stones are in the lines from 1 on, with an empty line on each side.
  private readonly mine = new Int32Array(LINES);
  private readonly theirs = new Int32Array(LINES);
  private readonly live = new Int32Array(LINES);

  async wins(mine: readonly number[], theirs: readonly number[]): Promise<boolean> {
    const result = await this.finish(() => {
      this.mine.fill(0).set(mine, 1);
      this.theirs.fill(0).set(theirs, 1);
      if (this.makeKey(this.mine, this.theirs, mine.length) === 0) return LOST;
      this.key.save(this.stack, 0);
      return this.search(0, KEY);
    });
    return result === WON;
  }

  /** The result for the mover of the board whose key is on the stack at `at`. The stack is free from `top` on. */
  private search(at: number, top: number): number {
    const { key, stack, table } = this;
    key.load(stack, at);
    const known = table.get(key);
    if (known !== 0) return known;
    if (this.mustPause()) return PAUSED;
    const end = this.listOptions(top);
    let result = end < 0 ? WON : LOST;
    for (let option = top; option < end && result === LOST; option += OPTION) {
      bringBest(stack, option, end, OPTION);
      const reply = this.search(option + 1, end);
      if (reply === PAUSED) return PAUSED;
      if (reply === LOST) result = WON;
    }
    key.load(stack, at);
    table.set(key, result);
    return result;
  }

  /** Lists the unsolved options of the board in `key` and gives their end, or -1 if one is known to win. */
  private listOptions(start: number): number {
    const { key, stack, table, mine, theirs } = this;
    const width = key.width >> 1;
    const count = key.unpack(mine, 1);
    for (let row = 1; row <= count; row++) {
      theirs[row] = mine[row] >> width;
      mine[row] &= (1 << width) - 1;
    }
    mine[count + 1] = theirs[count + 1] = 0;
    let end = start;
    for (let row = 1; row <= count; row++) {
      for (let way = 0; way < 4; way++) {
        const target = way < 2 ? row : way === 2 ? row - 1 : row + 1;
        const enemies = way === 0 ? theirs[row] >> 1 : way === 1 ? theirs[row] << 1 : theirs[target];
        for (let stones = mine[row] & enemies; stones !== 0; stones &= stones - 1) {
          const from = stones & -stones;
          const to = way === 0 ? from << 1 : way === 1 ? from >> 1 : from;
          this.toggle(row, from, target, to);
          const rank = this.makeKey(theirs, mine, count);
          this.toggle(row, from, target, to);
          const known = rank === 0 ? LOST : table.get(key);
          if (known === LOST) return -1;
          if (known === WON) continue;
          stack[end] = rank;
          key.save(stack, end + 1);
          end += OPTION;
        }
      }
    }
    return end;
  }

  private toggle(row: number, from: number, target: number, to: number): void {
    this.mine[row] ^= from;
    this.mine[target] ^= to;
    this.theirs[target] ^= to;
  }

  /**
   * Makes the key of a board without its groups of one colour. Gives 0 if there is no move, and otherwise a rank
   * that is low where the mover is likely to lose.
   */
  private makeKey(mover: Int32Array, other: Int32Array, count: number): number {
    const { key, live } = this;
    let pairs = 0;
    for (let row = 1; row <= count; row++) {
      const a = mover[row];
      const b = other[row];
      const attackers = a & ((b << 1) | (b >> 1) | other[row - 1] | other[row + 1]);
      const defenders = b & ((a << 1) | (a >> 1) | mover[row - 1] | mover[row + 1]);
      live[row] = attackers | defenders;
      pairs += countBits((a & (b >> 1)) | (b & (a >> 1))) + countBits((a & other[row + 1]) | (b & mover[row + 1]));
    }
    if (pairs === 0) return 0;
    live[count + 1] = 0;
    for (let grown = 1; grown !== 0; ) {
      grown = 0;
      for (let row = 1; row <= count; row++) {
        const line = live[row];
        const more = (mover[row] | other[row]) & ~line & ((line << 1) | (line >> 1) | live[row - 1] | live[row + 1]);
        live[row] = line | more;
        grown |= more;
      }
    }
    let first = 1;
    let last = count;
    let all = 0;
    let stones = 0;
    let friends = 0;
    while (live[first] === 0) first++;
    while (live[last] === 0) last--;
    for (let row = first; row <= last; row++) all |= live[row];
    const shift = lowestBit(all);
    const width = 32 - Math.clz32(all) - shift;
    for (let row = first; row <= last; row++) {
      const a = (mover[row] & live[row]) >> shift;
      const b = (other[row] & live[row]) >> shift;
      stones += countBits(a | b);
      friends +=
        countBits(a & (a >> 1)) +
        countBits(a & (mover[row + 1] >> shift)) -
        countBits(b & (b >> 1)) -
        countBits(b & (other[row + 1] >> shift));
      key.lines[row - first] = a | (b << width);
      key.lines[MIRRORED + row - first] = reverse(a, width) | (reverse(b, width) << width);
    }
    key.choose(last - first + 1, 2 * width);
    // Small boards are soon solved, and stones that stand together are strong. The weights were found by trial.
    return pairs + 2 * (stones + friends + KEY_BITS);
  }
}
