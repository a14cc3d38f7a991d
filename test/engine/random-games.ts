import fc from "fast-check";
import { impartial, int, move, partizan, scored, split, sumOf } from "whowins";

const NODES = 7;

const edge = fc.record({
  to: fc.nat(60),
  second: fc.nat(60),
  roll: fc.nat(11),
  again: fc.nat(4),
  points: fc.integer({ min: -3, max: 5 }),
  owner: fc.constantFrom("alice", "bob", "both", "both"),
});
const often = fc.nat(2).map((roll) => roll === 0);

/** A description of a small game on the numbers below NODES, with any mix of features. */
export const gameSpec = fc.record({
  kind: fc.constantFrom("impartial", "impartial", "partizan", "scored"),
  misere: often,
  goal: often,
  again: often,
  cycles: often,
  splits: often,
  ending: often,
  start: often,
  sum: fc.boolean(),
  edges: fc.array(fc.array(edge, { maxLength: 4 }), { minLength: NODES, maxLength: NODES }),
  parts: fc.array(fc.integer({ min: 1, max: NODES - 1 }), { minLength: 1, maxLength: 3 }),
  first: fc.constantFrom("alice", "bob"),
});

export function build(spec) {
  const isScored = spec.kind === "scored";
  const ending = spec.ending && spec.kind === "partizan" && !spec.sum;
  const cycles = spec.cycles && !isScored;
  // A split inside a cycle could make parts without end.
  const splits = spec.splits && !ending && !cycles;
  const wrap = (n) => (spec.start ? { at: n, big: Array.from({ length: 40 }, (_, index) => index) } : n);
  const unwrap = (state) => (spec.start ? state.at : state);
  const fields = {
    position: int(),
    *moves(state, player) {
      const n = unwrap(state);
      for (const { to, second, roll, again, points, owner } of n === 0 ? [] : spec.edges[n]) {
        if (spec.kind !== "impartial" && owner !== "both" && owner !== player) continue;
        const next = cycles && roll < 4 ? to % NODES : to % n;
        const parts = roll === 0 ? [] : [wrap(next), wrap(second % (n - next))];
        const target = splits && roll < 5 ? split(...parts) : wrap(next);
        const extra = spec.again && again === 0;
        yield extra || isScored ? move(target, { again: extra, points: isScored ? points : 0 }) : target;
      }
    },
    ...(spec.start && { start: wrap }),
    ...(spec.misere && !isScored && { misere: true }),
    ...(spec.goal && !isScored && { goal: (state) => unwrap(state) === 0 }),
    ...(ending && { ending: (state, player) => [player, "draw", "bob"][unwrap(state)] }),
  };
  const part = { impartial, partizan, scored }[spec.kind](fields);
  return spec.sum ? { game: sumOf(part), position: spec.parts } : { game: part, position: Math.max(...spec.parts) };
}
