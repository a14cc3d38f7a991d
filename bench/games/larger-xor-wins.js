import { int, multiset, partizan } from "whowins";

// The players take numbers in turn. The larger XOR wins, and equal ones draw.
export default partizan({
  position: multiset(int()),
  start: (left) => ({ left, alice: 0, bob: 0 }),
  ending: ({ left, alice, bob }) =>
    left.length > 0 ? undefined : ["bob", "draw", "alice"][1 + Math.sign(alice - bob)],
  moves: (state, player) =>
    state.left.map((v, i) => ({ ...state, left: state.left.toSpliced(i, 1), [player]: state[player] ^ v })),
});

export function law(a) {
  const xor = a.reduce((x, v) => x ^ v, 0);
  const ones = a.filter((v) => (v >> (31 - Math.clz32(xor))) & 1).length;
  return xor !== 0 && (ones % 4 === 1 || a.length % 2 === 0);
}
