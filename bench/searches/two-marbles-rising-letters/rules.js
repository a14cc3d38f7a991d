// Each player moves an own marble along the lettered edges of an acyclic graph; a letter may never be earlier than the one used just before.
import { int, list, partizan, text, tuple } from "whowins";

const vertex = int({ min: 1, max: 100 });
const letter = text("abcdefghijklmnopqrstuvwxyz", { minLength: 1, maxLength: 1 });

function acyclic(edges) {
  const rest = edges.filter(([, v]) => edges.some(([u]) => u === v));
  return rest.length === 0 || (rest.length < edges.length && acyclic(rest));
}

export default partizan({
  position: tuple({
    n: int({ min: 2, max: 100 }),
    a: vertex,
    b: vertex,
    edges: list(tuple({ u: vertex, v: vertex, letter }), { maxLength: 4950 }),
  }),
  valid: ([n, a, b, edges]) =>
    a <= n &&
    b <= n &&
    edges.every(([u, v]) => u <= n && v <= n) &&
    new Set(edges.map(([u, v]) => `${u} ${v}`)).size === edges.length &&
    acyclic(edges),
  start: ([, alice, bob, edges]) => ({ edges, alice, bob, last: "a" }),
  moves: (s, player) =>
    s.edges.filter(([u, , c]) => u === s[player] && c >= s.last).map(([, v, c]) => ({ ...s, [player]: v, last: c })),
});
