import { grid, impartial } from "whowins";

// Claim a cell whose row and column hold no claimed cell.
export default impartial({
  position: grid("01"),
  *moves(s) {
    for (const [i, row] of s.entries()) {
      for (let j = 0; j < row.length && !row.includes("1"); j++) {
        if (s.every((other) => other[j] === "0")) yield s.with(i, `${row.slice(0, j)}1${row.slice(j + 1)}`);
      }
    }
  },
});

export function law(s) {
  const columns = [...s[0]].filter((_, j) => s.every((row) => row[j] === "0"));
  return Math.min(s.filter((row) => !row.includes("1")).length, columns.length) % 2 === 1;
}
