// Snort on a graph: a turn paints a bare vertex in your colour, but never next to one of the other colour.
// Try `whowins value examples/snort.ts "4 | (1,2) (2,3) (3,4)"`.
import { graph, move, neighbours, partizan } from "whowins";

export default partizan({
  position: graph(),
  // All that matters of the paint so far is which vertices each side may still take.
  start([n, edges]) {
    const vertices = Array.from({ length: n }, (_, index) => index + 1);
    return { alice: vertices, bob: vertices, adjacent: neighbours(n, edges) };
  },
  *moves(state, player) {
    for (const vertex of state[player]) {
      const left = (side: "alice" | "bob"): number[] =>
        state[side].filter((other) => other !== vertex && (side === player || !state.adjacent[vertex].includes(other)));
      yield move({ ...state, alice: left("alice"), bob: left("bob") }, { label: `paint ${vertex}` });
    }
  },
  examples: [{ position: [2, []], winner: "bob" }],
});
