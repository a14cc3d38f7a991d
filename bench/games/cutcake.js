import { int, partizan, split, tuple } from "whowins";

// Alice cuts one piece of cake between two rows, and Bob between two columns.
export default partizan({
  position: tuple({ rows: int({ min: 1 }), columns: int({ min: 1 }) }),
  *moves([rows, columns], player) {
    for (let k = 1; 2 * k <= (player === "alice" ? rows : columns); k++) {
      yield player === "alice" ? split([k, columns], [rows - k, columns]) : split([rows, k], [rows, columns - k]);
    }
  },
});

export const law = ([rows, columns]) => Math.clz32(rows) < Math.clz32(columns);
