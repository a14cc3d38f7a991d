// Draws: a turn moves a token along an arrow, and who cannot move loses. Play that never ends is a draw.
// Try `whowins solve examples/token-on-a-graph.ts "1 | (1,2) (2,1) (2,3) (3,4)"`.
import { impartial, int, list, tuple } from "whowins";

const vertex = int({ min: 1 });

export default impartial({
  position: tuple({ token: vertex, arrows: list(tuple({ from: vertex, to: vertex }), { minLength: 0 }) }),
  // A large part of a state that never changes is stored once, not in every key.
  start([token, arrows]) {
    const next: Record<number, number[]> = {};
    for (const [from, to] of arrows) next[from] = [...(next[from] ?? []), to];
    return { at: token as number, next };
  },
  moves: ({ at, next }) => (next[at] ?? []).map((to) => ({ at: to, next })),
  describe: (from, to) => `${from.at} to ${to.at}`,
  examples: [{ position: [1, [[1, 1]]], winner: "draw" }],
});
