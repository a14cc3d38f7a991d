// Toppling Dominoes: Alice topples an `l`, Bob an `r`, and either an `e`. It falls to one side, with all that stand there.
// Try `whowins value examples/toppling-dominoes.ts lrrlrrl`.
import { move, partizan, text } from "whowins";

export default partizan({
  position: text("lre"),
  *moves(row, player) {
    for (let at = 0; at < row.length; at++) {
      if (row[at] === (player === "alice" ? "r" : "l")) continue;
      yield move(row.slice(at + 1), { label: `topple ${at + 1} to the left` });
      yield move(row.slice(0, at), { label: `topple ${at + 1} to the right` });
    }
  },
  examples: [{ position: "lr", winner: "alice" }],
});
