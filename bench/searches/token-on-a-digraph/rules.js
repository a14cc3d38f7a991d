// Push one shared token along an edge of a directed graph; who cannot move loses, and endless play is a draw.
import { impartial, int, list, tuple } from "whowins";

const vertex = int({ min: 1, max: 100000 });

export default impartial({
  position: tuple({
    n: vertex,
    token: vertex,
    edges: list(tuple({ u: vertex, v: vertex }), { minLength: 0, maxLength: 200000 }),
  }),
  valid: ([n, token, edges]) => token <= n && edges.every(([u, v]) => u <= n && v <= n),
  start([n, token, edges]) {
    const next = Array.from({ length: n + 1 }, () => []);
    for (const [u, v] of edges) next[u].push(v);
    return { next, at: token };
  },
  moves: ({ next, at }) => next[at].map((to) => ({ next, at: to })),
});
