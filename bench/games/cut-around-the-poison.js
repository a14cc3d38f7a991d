import { impartial, int, tuple } from "whowins";

// One square of a bar is poisoned. Break the bar along a line, and eat the part without it.
export default impartial({
  position: tuple({ rows: int({ min: 1 }), columns: int({ min: 1 }), r: int(), c: int() }),
  valid: ([rows, columns, r, c]) => r < rows && c < columns,
  *moves([rows, columns, r, c]) {
    for (let k = 1; k < rows; k++) yield k > r ? [k, columns, r, c] : [rows - k, columns, r - k, c];
    for (let k = 1; k < columns; k++) yield k > c ? [rows, k, r, c] : [rows, columns - k, r, c - k];
  },
});

export const law = ([rows, columns, r, c]) => (r ^ c ^ (rows - r - 1) ^ (columns - c - 1)) !== 0;
