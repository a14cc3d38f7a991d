// Grundy values of Cram. The search asks "is the value k?", which one option can refute, in place of valuing every
// option (Lemoine and Viennot): it is k exactly when it is nothing less and no option has the value k.
//
// A cell with one neighbour is kept only as a "tail" of that neighbour. Where the tail lies makes no difference, nor
// does a second one, so many more regions meet in the table.
import { ends, firstRegion, hasAxis, hasCentre, isCopied, keyOf, neighbours, stride } from "./frame";
import { STACK } from "./memory";
import { addToEntry, entryOf, prefetch } from "./table";

export { setWidth } from "./frame";
export { bytesFor, grow, size, touched } from "./table";

const NO = 0;
const YES = 1;
const UNKNOWN = 2;
/** All that was settled is in the table, so the caller simply asks again. */
const PAUSED = -1;

// An entry of the table is a region's value plus 1, and above it a bit for each value that it is known not to have.
const VALUE_BITS = 6;
const VALUE_MASK = 63;
const REFUTABLE = 20;

// A record on the stack is a region's cells and tails, its key, the value that it is asked to have, and its rank.
const TAILS: usize = 8;
const KEY: usize = 16;
const WANTED: usize = 32;
const RANK: usize = 36;
const RECORD: usize = 40;

let fuel = 0;

/** The value of a board, or PAUSED after about `steps` new results. */
export function grundy(cells: u64, steps: i32): i32 {
  fuel = steps;
  const others = split(cells, 0, STACK);
  if (others === PAUSED || isEmpty(STACK)) return others;
  const largest = value(STACK, STACK + RECORD);
  return largest === PAUSED ? PAUSED : others ^ largest;
}

/** Whether a board has the value `wanted`: 1 or 0, or PAUSED after about `steps` new results. */
export function hasValue(cells: u64, wanted: i32, steps: i32): i32 {
  fuel = steps;
  const others = split(cells, 0, STACK);
  if (others === PAUSED) return PAUSED;
  return isEmpty(STACK) ? i32(others === wanted) : test(STACK, wanted ^ others, STACK + RECORD);
}

function isEmpty(record: usize): bool {
  return load<u64>(record) === 0;
}

function ruledOut(value: i32): i32 {
  return value < REFUTABLE ? 1 << (VALUE_BITS + value) : 0;
}

function answerIn(entry: i32, wanted: i32): i32 {
  if ((entry & VALUE_MASK) !== 0) return i32((entry & VALUE_MASK) === wanted + 1);
  return (entry & ruledOut(wanted)) !== 0 ? NO : UNKNOWN;
}

/** The value of the region in `record`. The stack is free from `top` on. */
function value(record: usize, top: usize): i32 {
  const known = entryOf(v128.load(record, KEY)) & VALUE_MASK;
  if (known !== 0) return known - 1;
  let wanted = 0;
  let answer = test(record, wanted, top);
  while (answer === NO) answer = test(record, ++wanted, top);
  return answer === YES ? wanted : PAUSED;
}

function test(record: usize, wanted: i32, top: usize): i32 {
  const key = v128.load(record, KEY);
  const known = answerIn(entryOf(key), wanted);
  if (known !== UNKNOWN) return known;
  if (fuel <= 0) return PAUSED;
  let refuted = someOptionHas(record, wanted, top);
  for (let less = 0; less < wanted && refuted === NO; less++) refuted = test(record, less, top);
  if (refuted === PAUSED) return PAUSED;
  fuel--;
  addToEntry(key, refuted === NO ? wanted + 1 : ruledOut(wanted));
  return refuted === NO ? YES : NO;
}

/** Looks every option up in the table before it searches any. */
function someOptionHas(record: usize, wanted: i32, start: usize): i32 {
  const cells = load<u64>(record);
  const tails = load<u64>(record, TAILS);
  let end = start;
  let optionValues = 0;
  for (let way = 0; way < 3; way++) {
    // A domino covers a cell and its tail, the next cell in its line, or the one in the next line.
    const step: u64 = way === 0 ? 0 : way === 1 ? 1 : stride;
    let listed = end;
    for (let firsts = way === 0 ? tails : cells & (cells >> step); firsts !== 0; firsts &= firsts - 1) {
      const first = firsts & (~firsts + 1);
      const others = split(cells & ~(first | (first << step)), tails, listed);
      if (others === PAUSED) return PAUSED;
      store<i32>(listed, wanted ^ others, WANTED);
      if (!isEmpty(listed)) listed += RECORD;
      else if (others === wanted) return YES;
      else optionValues |= ruledOut(others);
    }
    for (let at = end; at < listed; at += RECORD) prefetch(v128.load(at, KEY));
    for (let at = end; at < listed; at += RECORD) {
      const entry = entryOf(v128.load(at, KEY));
      const asked = load<i32>(at, WANTED);
      const known = answerIn(entry, asked);
      if (known === YES) return YES;
      if ((entry & VALUE_MASK) !== 0) optionValues |= ruledOut(((entry & VALUE_MASK) - 1) ^ asked ^ wanted);
      if (known === NO) continue;
      copyRecord(end, at);
      store<i32>(end, load<i32>(end, RANK) - bonus(v128.load(end), entry, asked), RANK);
      end += RECORD;
    }
  }
  addToEntry(v128.load(record, KEY), optionValues);
  return someRecordHas(start, end);
}

/** Whether one of the regions from `start` to `end` has the value asked of it. Tries the lowest rank first. */
function someRecordHas(start: usize, end: usize): i32 {
  for (let at = start; at < end; at += RECORD) {
    let best = at;
    for (let other = at + RECORD; other < end; other += RECORD) {
      if (load<i32>(other, RANK) < load<i32>(best, RANK)) best = other;
    }
    const answer = test(best, load<i32>(best, WANTED), end);
    if (answer !== NO) return answer;
    copyRecord(best, at);
  }
  return NO;
}

/**
 * Roughly how hard a region is. A ring around a hole, or a cell with four neighbours, keeps it from falling apart.
 * The weights, here and below, were fitted to the work on boards of about 30 cells.
 */
function rankOf(cells: u64, tails: u64): i32 {
  const flat = cells & (cells >> 1);
  const upright = cells & (cells >> stride);
  const pairs = popcnt(flat) + popcnt(upright);
  const squares = popcnt(flat & (flat >> stride));
  // By Euler's formula.
  const holes = pairs + 1 - popcnt(cells) - squares;
  const crossings = popcnt(flat & (flat << 1) & upright & (upright << stride));
  return <i32>(4 * (pairs + popcnt(ends(cells))) + 5 * (popcnt(tails) + crossings) + 21 * holes - squares);
}

/**
 * How much sooner than its rank to try a region. Each value that is ruled out makes the one asked for likelier, a
 * symmetric region has half as many options, and one whose centre is a domino often has the value 1.
 */
function bonus(board: v128, entry: i32, asked: i32): i32 {
  const centred = hasCentre(board) ? (asked === 1 && (popcnt(i64x2.extract_lane(board, 0)) & 1) === 0 ? 76 : 8) : 0;
  const lower = popcnt(entry & (ruledOut(asked) - 1));
  return 12 * popcnt(entry) - 5 * lower + centred + (hasAxis(board) ? 7 : 0);
}

function copyRecord(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, KEY), KEY);
  store<u64>(to, load<u64>(from, WANTED), WANTED);
}

/** Puts the largest region that needs a search in `record`, empty if there is none, and XORs the values of the others. */
function split(cells: u64, tails: u64, record: usize): i32 {
  let others = 0;
  store<u64>(record, 0);
  for (let rest = cells; rest !== 0; ) {
    const region = firstRegion(rest);
    rest ^= region;
    const loose = popcnt(region) > 2 ? ends(region) & ~tails : 0;
    const core = region ^ loose;
    const tailed = core & (tails | neighbours(loose));
    if (popcnt(core) <= 2) {
      // A path of at most four cells, whose value is half its length.
      others ^= <i32>(popcnt(core) + popcnt(tailed)) >> 1;
      continue;
    }
    const board = i64x2(core, tailed);
    if (isCopied(board)) continue;
    const rank = rankOf(core, tailed);
    const spare = record + RECORD;
    const second = !isEmpty(record);
    const larger = !second || rank > load<i32>(record, RANK);
    if (second && larger) copyRecord(spare, record);
    const at = larger ? record : spare;
    v128.store(at, board);
    v128.store(at, keyOf(board), KEY);
    store<i32>(at, rank, RANK);
    const smaller = second ? value(spare, spare + RECORD) : 0;
    if (smaller === PAUSED) return PAUSED;
    others ^= smaller;
  }
  return others;
}
