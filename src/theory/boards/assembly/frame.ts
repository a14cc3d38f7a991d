// A Cram board is 64 bits: lines of `width` cells, each followed by one bit that is never a cell.
import { DIAGONAL_MASKS, MIRROR_MASKS } from "./memory";

/** From a cell to the one in the next line. */
export let stride: u64 = 0;
let width: u64 = 0;

/** Sets the number of cells in a line, from 1 to 7. */
export function setWidth(cells: i32): void {
  width = <u64>cells;
  stride = width + 1;
  const lines = 65 / stride;
  for (let column: u64 = 0; column < width; column++) {
    let down: u64 = 0;
    let diagonal: u64 = 0;
    for (let line: u64 = 0; line < lines; line++) down |= (<u64>1) << (line * stride + column);
    for (let line: u64 = 0; line + column < width; line++) diagonal |= (<u64>1) << (line * stride + line + column);
    store<u64>(MIRROR_MASKS + 8 * <usize>column, down);
    store<u64>(DIAGONAL_MASKS + 8 * <usize>column, diagonal);
  }
}

export function neighbours(cells: u64): u64 {
  return (cells << 1) | (cells >> 1) | (cells << stride) | (cells >> stride);
}

/** The cells of a region that have one neighbour only. */
export function ends(cells: u64): u64 {
  const left = cells << 1;
  const right = cells >> 1;
  const above = cells << stride;
  const below = cells >> stride;
  return cells & ~((left & right) | (above & below) | ((left | right) & (above | below)));
}

/** The region of the first of `cells`. */
export function firstRegion(cells: u64): u64 {
  let region = cells & (~cells + 1);
  let before: u64 = 0;
  while (region !== before) {
    before = region;
    // The carry of an addition fills a line in one step.
    region |= cells & ~(cells + region);
    region |= cells & neighbours(region);
    region |= cells & neighbours(region);
    if (region === cells) break;
  }
  return region;
}

// A board with tails is a vector: its cells, and those of them that have a tail.

function swapBits(board: v128, mask: u64, distance: i32): v128 {
  const differ = v128.and(v128.xor(board, i64x2.shr_u(board, distance)), i64x2.splat(mask));
  return v128.xor(board, v128.xor(differ, i64x2.shl(differ, distance)));
}

function mirrored(board: v128): v128 {
  let image = board;
  for (let column = 0, distance = <i32>width - 1; distance > 0; column++, distance -= 2) {
    image = swapBits(image, load<u64>(MIRROR_MASKS + 8 * column), distance);
  }
  return image;
}

/** For a board within the first `width` lines. */
function transposed(board: v128): v128 {
  let image = board;
  for (let diagonal = 1; diagonal < <i32>width; diagonal++) {
    image = swapBits(image, load<u64>(DIAGONAL_MASKS + 8 * diagonal), diagonal * <i32>width);
  }
  return image;
}

function halfTurned(board: v128): v128 {
  const reversed = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
  const bytes = i8x16.shuffle(board, board, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8);
  const low = i8x16.swizzle(reversed, v128.and(bytes, i8x16.splat(15)));
  return v128.or(i8x16.shl(low, 4), i8x16.swizzle(reversed, i8x16.shr_u(bytes, 4)));
}

/** Which cells are neighbours does not change with a shift, so a board may start at bit 0 whatever its column. */
function shiftedDown(board: v128): v128 {
  return i64x2.shr_u(board, <i32>ctz(i64x2.extract_lane(board, 0)));
}

function lesser(a: v128, b: v128): v128 {
  const first = i64x2.extract_lane(a, 0);
  const second = i64x2.extract_lane(b, 0);
  const less = first === second ? i64x2.extract_lane(a, 1) < i64x2.extract_lane(b, 1) : first < second;
  return v128.bitselect(a, b, i64x2.splat(-(<i64>less)));
}

function leastFlip(board: v128): v128 {
  const image = mirrored(board);
  const straight = lesser(shiftedDown(board), shiftedDown(halfTurned(board)));
  return lesser(straight, lesser(shiftedDown(image), shiftedDown(halfTurned(image))));
}

/** One board for all the turns and mirror images of a region, wherever it lies. */
export function keyOf(board: v128): v128 {
  const cells = <u64>i64x2.extract_lane(board, 0);
  const lines = <i32>((<u32>ctz(cells) / <u32>stride) * <u32>stride);
  if ((cells >> lines) >> (width * stride) !== 0) return leastFlip(board);
  return lesser(leastFlip(board), leastFlip(transposed(i64x2.shr_u(board, lines))));
}

function sameShape(a: v128, b: v128): bool {
  return !v128.any_true(v128.xor(shiftedDown(a), shiftedDown(b)));
}

/** Whether a board looks the same after half a turn. */
export function hasCentre(board: v128): bool {
  return sameShape(board, halfTurned(board));
}

/** Whether a board looks the same in a mirror, along its lines or across them. */
export function hasAxis(board: v128): bool {
  const image = mirrored(board);
  return sameShape(board, image) || sameShape(board, halfTurned(image));
}

/**
 * Whether the second player wins by copying each move through the centre. The board must look the same after half
 * a turn, and no cell may be its own image or next to it.
 */
export function isCopied(board: v128): bool {
  if (!hasCentre(board)) return false;
  const cells = <u64>i64x2.extract_lane(shiftedDown(board), 0);
  const last = 63 - clz(cells);
  return !holdsPair(cells, last, 0) && !holdsPair(cells, last, 1) && !holdsPair(cells, last, stride);
}

/** Whether some cell is `distance` bits before its image, where the image of bit i is bit `last` - i. */
function holdsPair(cells: u64, last: u64, distance: u64): bool {
  return last >= distance && ((last - distance) & 1) === 0 && ((cells >> ((last - distance) >> 1)) & 1) === 1;
}
