// A shared piece walks right or down from the top left cell; the mover gains a point for entering a + and loses one for a -.
import { grid, move, scored } from "whowins";

export default scored({
  position: grid("+-"),
  valid: (board) => board.length <= 2000 && board[0].length <= 2000,
  start: (board) => ({ board, r: 0, c: 0 }),
  *moves({ board, r, c }) {
    for (const [i, j] of [
      [r + 1, c],
      [r, c + 1],
    ])
      if (i < board.length && j < board[0].length)
        yield move({ board, r: i, c: j }, { points: board[i][j] === "+" ? 1 : -1 });
  },
});
