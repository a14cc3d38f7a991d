import { partizan, text } from "whowins";

// Alice removes an A that stands between two As, and Bob a B between two Bs.
export default partizan({
  position: text("AB"),
  *moves(s, player) {
    const three = player === "alice" ? "AAA" : "BBB";
    for (let i = 0; i < s.length; i++) if (s.startsWith(three, i)) yield s.slice(0, i) + s.slice(i + 1);
  },
});

export const law = (s) => (s.match(/A(?=AA)/g) ?? []).length > (s.match(/B(?=BB)/g) ?? []).length;
