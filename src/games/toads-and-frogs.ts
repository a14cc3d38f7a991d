import { partizan, text } from "whowins";

// `T` is Alice's toad, `F` is Bob's frog, and `.` is empty.
export default partizan({
  about: "Alice's toads go right and Bob's frogs left, by a step or a jump over one enemy. Who cannot move loses.",
  position: text("TF."),
  *moves(strip, player) {
    const ways = player === "alice" ? { "T.": ".T", "TF.": ".FT" } : { ".F": "F.", ".TF": "FT." };
    for (const [before, after] of Object.entries(ways)) {
      for (let at = strip.indexOf(before); at >= 0; at = strip.indexOf(before, at + 1)) {
        yield strip.slice(0, at) + after + strip.slice(at + before.length);
      }
    }
  },
  // Stuck animals, such as TTFF, are a wall that nobody jumps. There is no `canonical`: a mirror would swap the sides.
  parts(strip) {
    const stretches = [""];
    for (const [at, stuck] of stuckCells(strip).entries()) {
      if (stuck) stretches.push("");
      else stretches[stretches.length - 1] += strip[at];
    }
    return stretches.filter((stretch) => /[TF]/.test(stretch));
  },
  describe(from, to, player) {
    const [left, right] = [...from].flatMap((cell, at) => (cell === to[at] ? [] : [at + 1]));
    const verb = right - left === 1 ? "steps" : "jumps";
    return player === "alice" ? `toad ${verb} from ${left} to ${right}` : `frog ${verb} from ${right} to ${left}`;
  },
});

/** Whether each cell holds an animal that can never move, as all that is in its way can never move either. */
function stuckCells(strip: string): boolean[] {
  const stuck = Array.from(strip, (cell) => cell !== ".");
  const doubtful = [...stuck.keys()];
  for (let at = doubtful.pop(); at !== undefined; at = doubtful.pop()) {
    if (!stuck[at]) continue;
    const step = strip[at] === "T" ? 1 : -1;
    const mayJump = strip[at + step] !== strip[at] && stuck[at + 2 * step] === false;
    if (stuck[at + step] !== false && !mayJump) continue;
    stuck[at] = false;
    doubtful.push(at - 2, at - 1, at + 1, at + 2);
  }
  return stuck;
}
