// Hackenbush on a tree whose vertex 1 is the ground. Alice cuts an edge `l`, Bob an edge `r`, and either an edge `e`.
// What is cut off from the ground falls. Try `whowins value examples/hackenbush.ts "(1,2,l) (2,3,r) (2,4,e)"`.
import { type Edge, move, partizan, text, tree } from "whowins";

type Edges = readonly Edge<string>[];

function standing(edges: Edges): Edges {
  const held = new Set([1]);
  // A set's loop also visits what is added on the way.
  for (const at of held) for (const [u, v] of edges) if (u === at || v === at) held.add(u).add(v);
  return edges.filter(([u]) => held.has(u));
}

export default partizan({
  position: tree({ edge: text("lre", { minLength: 1, maxLength: 1 }) }),
  *moves(edges, player) {
    const theirs = player === "alice" ? "r" : "l";
    for (const [cut, [u, v, colour]] of edges.entries()) {
      if (colour !== theirs) yield move(standing(edges.toSpliced(cut, 1)), { label: `cut ${u}-${v}` });
    }
  },
  examples: [{ position: [[1, 2, "r"]], winner: "bob" }],
});
