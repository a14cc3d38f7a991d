import fc from "fast-check";
import { expect, test } from "vitest";
import { int, list, move, partizan, scored, split } from "whowins";
import { AGAIN, flagsOf, OptionStack, optionEnd, partsStart } from "../../src/engine/option-stack.js";
import { PartGraph } from "../../src/engine/parts.js";
import { Budget } from "../../src/rules/limits.js";

const lists = fc.oneof(
  { weight: 30, arbitrary: fc.array(fc.nat(7), { maxLength: 3 }) },
  { weight: 2, arbitrary: fc.array(fc.integer({ min: -3, max: 3 }), { maxLength: 2 }) },
  { weight: 1, arbitrary: fc.array(fc.nat(), { minLength: 4, maxLength: 6 }) },
);
// Numbers that are 4,096 apart compete for one recent page.
const numbers = fc.oneof(
  fc.tuple(fc.integer({ min: -3, max: 3 }), fc.nat(40)).map(([far, near]) => 4096 * far + near),
  fc.maxSafeInteger(),
);

/** Mostly bare positions, so that the look-ups that are put off fill whole batches. */
function optionsOf(state, points) {
  const rare = fc.record({ parts: fc.array(state, { maxLength: 3 }), again: fc.boolean(), points });
  const usual = state.map((to) => ({ parts: [to], again: false, points: 0 }));
  return fc
    .constantFrom(1, 300)
    .chain((weight) => fc.array(fc.oneof({ weight, arbitrary: usual }, rare), { maxLength: 500, size: "max" }));
}

function written({ parts, again, points }) {
  const to = parts.length === 1 ? parts[0] : split(...parts);
  return again || points ? move(to, { again, points }) : to;
}

function listed(graph, id) {
  const stack = new OptionStack(graph.memory, graph.rules.kind === "scored");
  graph.expand(id, "alice", stack);
  const { items, points, top } = stack;
  const options = [];
  for (let at = 0; at < top; at = optionEnd(items, at)) {
    const parts = Array.from(items.slice(partsStart(items, at), optionEnd(items, at)), (part) => graph.state(part));
    options.push({ parts, again: flagsOf(items[at]) === AGAIN, points: points[at] ?? 0 });
  }
  return options;
}

test.each([
  ["lists", partizan, list(int()), [1], optionsOf(lists, fc.constant(0))],
  ["scored lists", scored, list(int()), [1], optionsOf(lists, fc.integer({ min: -9, max: 9 }))],
  ["numbers", partizan, int(), 1, optionsOf(numbers, fc.constant(0))],
])("%s: the options are stacked as the rules gave them, and in that order", (_, kind, position, start, options) => {
  fc.assert(
    fc.property(options, (given) => {
      const graph = new PartGraph(kind({ position, moves: () => given.map(written) }).rules, new Budget());
      const [id] = graph.add([start]);
      expect(listed(graph, id)).toEqual(given);
      const distinct = new Set([start, ...given.flatMap(({ parts }) => parts)].map(String));
      expect(listed(graph, id)).toEqual(given);
      expect(graph.size).toBe(distinct.size);
    }),
    { seed: 17, numRuns: 40 },
  );
});
