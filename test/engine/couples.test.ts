import fc from "fast-check";
import { expect, test } from "vitest";
import { PartGraph } from "../../src/engine/parts.js";
import { CoupleSearch } from "../../src/engine/search/couples.js";
import { GrundyValues } from "../../src/engine/search/grundy-values.js";
import cram from "../../src/games/cram.js";
import { impartial, int } from "../../src/index.js";
import { Budget } from "../../src/rules/limits.js";
import { solveByDefinition } from "./definition.js";

const mostlyNim = impartial({
  position: int(),
  moves: (n) => Array.from({ length: n }, (_, left) => left).filter((left) => (n * left) % 29 !== 1),
});
const row = fc.string({ unit: fc.constantFrom(..."....#"), minLength: 4, maxLength: 4 });

test.each([
  ["large values", mostlyNim, fc.integer({ min: 25, max: 48 }), 36],
  ["boards", cram, fc.array(row, { minLength: 3, maxLength: 3 }), 3],
])("a series of questions about %s, with one table, agrees with the definition", (_name, game, positions, most) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(positions, fc.nat(most))), async (questions) => {
      const graph = new PartGraph(game.rules, new Budget());
      const values = new GrundyValues(graph);
      const search = new CoupleSearch(graph, values);
      for (const [position, below] of questions) {
        for (const id of graph.add([position])) {
          values.makeRoom();
          if (values.known[id] === 0) await graph.budget.run(search.solve(id, most - below));
          const { grundy } = solveByDefinition(game, graph.state(id));
          if (values.known[id] === 0) expect(grundy).not.toBe(most - below);
          else expect(values.known[id] - 1).toBe(grundy);
        }
      }
    }),
    { seed: 3, numRuns: 25 },
  ),
);
