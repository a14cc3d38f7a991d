// Helpers for games on a `grid`. All that this file exports is public.

/** A `grid` position: equally long rows. */
export type Board = readonly string[];

/** A row and a column, counted from 0 at the top left. */
export type Cell = readonly [row: number, column: number];

/** A copy of `board` with `letter` on each of `cells`. */
export function withCells(board: Board, letter: string, ...cells: readonly Cell[]): string[] {
  const next = board.slice();
  for (const [row, column] of cells) next[row] = next[row].slice(0, column) + letter + next[row].slice(column + 1);
  return next;
}

/** The cells in which two boards of one size differ, in reading order. */
export function changedCells(from: Board, to: Board): Cell[] {
  const cells: Cell[] = [];
  for (const [row, line] of from.entries()) {
    if (line === to[row]) continue;
    for (let column = 0; column < line.length; column++)
      if (line[column] !== to[row][column]) cells.push([row, column]);
  }
  return cells;
}

/** `r2c3` for the third cell of the second row. */
export function cellName([row, column]: Cell): string {
  return `r${row + 1}c${column + 1}`;
}

const WALL = 0;
const UNSEEN = 1;
/** The rows of walls above a board. */
const TOP = 2;
// A search asks for the regions of every option, so small boards share one work space.
const workspace = new Int32Array(2048);

/**
 * For `parts`: the groups of cells that are joined side by side (with `diagonal`, also corner to corner), where
 * `wall` is the letter that parts them. Each is a board of its own, cut to its size, with `wall` on all other cells.
 * They are independent only if no move reaches across a wall, and a wall stays a wall.
 */
export function boardRegions(board: Board, wall: string, options?: { readonly diagonal?: boolean }): Board[] {
  const width = board[0]?.length ?? 0;
  // A cell's place is its row, shifted, and its column. Rows have room for a wall between them.
  const shift = 32 - Math.clz32(width);
  const stride = 1 << shift;
  const size = (board.length + 3) * stride;
  // The cells, with walls around them, and after them a queue.
  const marks = 2 * size <= workspace.length ? workspace.fill(WALL, 0, size) : new Int32Array(2 * size);
  const wallCode = wall.charCodeAt(0);
  let open = 0;
  for (let row = 0; row < board.length; row++) {
    const line = board[row];
    for (let column = 0; column < width; column++) {
      if (line.charCodeAt(column) === wallCode) continue;
      marks[((row + TOP) << shift) + column] = UNSEEN;
      open++;
    }
  }
  const regions: Board[] = [];
  for (let seed = TOP * stride, seen = 0; seen < open; seed++) {
    if (marks[seed] !== UNSEEN) continue;
    const mark = UNSEEN + 1 + regions.length;
    const end = flood(marks, size, seed, mark, stride, options?.diagonal === true);
    seen += end - size;
    let left = width;
    let right = 0;
    let last = seed;
    for (let at = size; at < end; at++) {
      left = Math.min(left, marks[at] & (stride - 1));
      right = Math.max(right, marks[at] & (stride - 1));
      last = Math.max(last, marks[at]);
    }
    const region: string[] = [];
    for (let row = seed >> shift; row <= last >> shift; row++) {
      let line = right - left + 1 === width ? board[row - TOP] : board[row - TOP].slice(left, right + 1);
      for (let column = left; end - size < open && column <= right; column++) {
        const other = marks[(row << shift) + column];
        if (other !== mark && other !== WALL)
          line = line.slice(0, column - left) + wall + line.slice(column - left + 1);
      }
      region.push(line);
    }
    regions.push(region);
  }
  return regions;
}

/** Marks the region of `seed`, lists its cells in `marks` from `queue` on, and gives the end of that list. */
function flood(
  marks: Int32Array,
  queue: number,
  seed: number,
  mark: number,
  stride: number,
  diagonal: boolean,
): number {
  let end = visit(marks, queue, seed, mark);
  for (let at = queue; at < end; at++) {
    const cell = marks[at];
    for (let side = -1; side <= 1; side += 2) {
      end = visit(marks, visit(marks, end, cell + side, mark), cell + side * stride, mark);
      if (diagonal) end = visit(marks, visit(marks, end, cell + side - stride, mark), cell + side + stride, mark);
    }
  }
  return end;
}

function visit(marks: Int32Array, end: number, cell: number, mark: number): number {
  if (marks[cell] !== UNSEEN) return end;
  marks[cell] = mark;
  marks[end] = cell;
  return end + 1;
}

// A symmetry is a set of these. The flips apply to the board as it is given.
const FLIP_ROWS = 1;
const FLIP_COLUMNS = 2;
const TRANSPOSE = 4;

function codeAt(board: Board, symmetry: number, row: number, column: number): number {
  const down = symmetry & TRANSPOSE ? column : row;
  const across = symmetry & TRANSPOSE ? row : column;
  const line = board[symmetry & FLIP_ROWS ? board.length - 1 - down : down];
  return line.charCodeAt(symmetry & FLIP_COLUMNS ? line.length - 1 - across : across);
}

function isEarlier(board: Board, a: number, b: number, height: number, width: number): boolean {
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const order = codeAt(board, a, row, column) - codeAt(board, b, row, column);
      if (order !== 0) return order < 0;
    }
  }
  return false;
}

/**
 * For `canonical`: the same board for all its mirror images, left to right and top to bottom. With `quarterTurns`,
 * also for its quarter turns; leave that out where the rules tell rows from columns, as in Domineering.
 */
export function canonicalBoard(board: Board, options?: { readonly quarterTurns?: boolean }): Board {
  const rows = board.length;
  const columns = board[0]?.length ?? 0;
  if (columns === 0) return board;
  // With quarter turns, the board is laid on its longer side.
  const first = options?.quarterTurns && rows > columns ? TRANSPOSE : 0;
  const count = options?.quarterTurns && rows === columns ? 8 : 4;
  const height = first === TRANSPOSE ? columns : rows;
  const width = rows + columns - height;
  let best = first;
  for (let symmetry = first + 1; symmetry < first + count; symmetry++) {
    if (isEarlier(board, symmetry, best, height, width)) best = symmetry;
  }
  if (best <= FLIP_ROWS) return best === FLIP_ROWS ? board.toReversed() : board;
  const image: string[] = [];
  for (let row = 0; row < height; row++) {
    let line = "";
    for (let column = 0; column < width; column++) line += String.fromCharCode(codeAt(board, best, row, column));
    image.push(line);
  }
  return image;
}
