import { countBits } from "../../rules/integer.js";

/** A set of examples, one bit each. */
export type Rows = Int32Array;

export function sizeOfRows(rows: Rows): number {
  let size = 0;
  for (const word of rows) size += countBits(word);
  return size;
}

export function rowsWhere(count: number, holds: (row: number) => boolean): Rows {
  const rows = new Int32Array((count + 31) >> 5);
  for (let row = 0; row < count; row++) if (holds(row)) rows[row >> 5] |= 1 << row;
  return rows;
}

export function hasRow(rows: Rows, row: number): boolean {
  return ((rows[row >> 5] >>> row) & 1) === 1;
}

export function both(a: Rows, b: Rows): Rows {
  return a.map((word, at) => word & b[at]);
}

export function without(a: Rows, b: Rows): Rows {
  return a.map((word, at) => word & ~b[at]);
}

const LOG_TERMS = Float64Array.from({ length: 2049 }, (_, n) => (n === 0 ? 0 : n * Math.log2(n)));

/** The bits needed to say which `yes` of `yes + no` examples are true. */
export function information(yes: number, no: number): number {
  return LOG_TERMS[yes + no] - LOG_TERMS[yes] - LOG_TERMS[no];
}
