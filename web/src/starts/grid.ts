import { cellName, grid, impartial, move, withCells } from "whowins";

// A turn marks a free cell that has no marked cell
// beside it. Who cannot move loses.
export default impartial({
  position: grid(".#", { maxRows: 5, maxColumns: 5 }),
  *moves(board) {
    const marked = (r: number, c: number) => board[r]?.[c] === "#";
    for (let r = 0; r < board.length; r++) {
      for (let c = 0; c < board[r].length; c++) {
        if (marked(r, c) || marked(r - 1, c) || marked(r + 1, c)) continue;
        if (marked(r, c - 1) || marked(r, c + 1)) continue;
        yield move(withCells(board, "#", [r, c]), { label: `mark ${cellName([r, c])}` });
      }
    }
  },
});
