import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Budget } from "../../src/rules/limits.js";
import { evaluate } from "../../src/theory/values/calc.js";
import { Dyadic } from "../../src/theory/values/dyadic.js";
import { parseExpression } from "../../src/theory/values/expression.js";
import { factsOf } from "../../src/theory/values/facts.js";
import { Forms } from "../../src/theory/values/forms.js";
import type { Form } from "../../src/theory/values/store.js";
import { Thermographs } from "../../src/theory/values/thermograph.js";
import { Uptimals } from "../../src/theory/values/uptimal.js";
import { anyTree, atMost, finish, formOf, sum, type Tree, treeOf, trees } from "./naive.js";

const forms = new Forms(new Budget());
const run = <T>(task: () => T) => finish(forms.run(task));
const valued = (tree: Tree) => run(() => formOf(forms, tree));
const read = (text: string) => finish(evaluate(forms, parseExpression(text).steps))[0];
const add = (...terms: Form[]) => run(() => terms.reduce((total, term) => forms.add(total, term)));
const negate = (g: Form) => run(() => forms.negate(g));
const below = (g: Form, h: Form) => run(() => forms.atMost(g, h));
const equalTrees = (g: Tree, h: Tree) => atMost(g, h) && atMost(h, g);
const runs = (numRuns: number) => ({ seed: 8, numRuns });

const named = fc.constantFrom(
  ..."0 1 -2 1/2 -3/4 5/8 * *2 *3 ^ ^* v*2 ^^ vv* 1^3* 1/2v ^<2> v[2]* +-1 +-1/2 {3|1} {1|-2*} Tiny(1) Miny(1/2)".split(
    " ",
  ),
);
const values = fc.oneof(
  anyTree.map(valued),
  fc.array(named, { minLength: 1, maxLength: 3 }).map((terms) => read(terms.join(" + "))),
  fc
    .tuple(fc.array(named, { maxLength: 3 }), fc.array(named, { maxLength: 3 }), named)
    .map(([left, right, more]) => read(`{${left},{${more}|${right}}|${right}}`.replace("{,", "{"))),
);

describe("canonical forms", () => {
  it("equal the games they were made from, and are ordered as those are", () => {
    fc.assert(
      fc.property(anyTree, anyTree, (g, h) => {
        expect(equalTrees(treeOf(forms, valued(g)), g)).toBe(true);
        expect(below(valued(g), valued(h))).toBe(atMost(g, h));
        expect(valued(g) === valued(h)).toBe(equalTrees(g, h));
      }),
      runs(400),
    );
  });

  it("have no dominated and no reversible option", () => {
    fc.assert(
      fc.property(values, (form) => {
        const g = treeOf(forms, form);
        for (const side of [g.left, g.right]) {
          expect(side.some((a) => side.some((b) => a !== b && atMost(a, b)))).toBe(false);
        }
        expect(g.left.some((option) => option.right.some((reply) => atMost(reply, g)))).toBe(false);
        expect(g.right.some((option) => option.left.some((reply) => atMost(g, reply)))).toBe(false);
        expect(valued(g)).toBe(form);
      }),
      runs(300),
    );
  });

  it("number 22 by day 2 and 1474 by day 3", () => {
    const antichains = (pool: Form[]) => {
      const found: Form[][] = [[]];
      for (const g of pool) {
        found.push(...found.filter((set) => set.every((h) => !below(g, h) && !below(h, g))).map((set) => [...set, g]));
      }
      return found;
    };
    const next = (day: Form[]) => {
      const sides = antichains(day);
      return [...new Set(sides.flatMap((left) => sides.map((right) => run(() => forms.fromOptions(left, right)))))];
    };
    const dayTwo = next(next([forms.zero]));
    const dayThree = next(dayTwo);
    expect([dayTwo.length, dayThree.length]).toEqual([22, 1474]);
    for (const g of dayThree) expect(read(finish(factsOf(forms, g)).value)).toBe(g);
  });

  it("add as the games do", () => {
    fc.assert(
      fc.property(values, trees(3), (g, h) => {
        expect(equalTrees(treeOf(forms, add(g, valued(h))), sum(treeOf(forms, g), h))).toBe(true);
      }),
      runs(300),
    );
  });

  it("make an ordered abelian group", () => {
    fc.assert(
      fc.property(values, values, values, (g, h, k) => {
        expect(add(g, h, k)).toBe(add(k, h, g));
        expect(add(g, negate(g))).toBe(forms.zero);
        expect(negate(add(g, h))).toBe(add(negate(g), negate(h)));
        expect(below(add(g, k), add(h, k))).toBe(below(g, h));
        expect(below(negate(h), negate(g))).toBe(below(g, h));
        expect(below(g, h) && below(h, g)).toBe(g === h);
        if (below(g, h) && below(h, k)) expect(below(g, k)).toBe(true);
      }),
      runs(300),
    );
  });

  it("are read back as they are printed", () => {
    fc.assert(
      fc.property(values, values, (g, h) => {
        const both = run(() => forms.fromOptions([g, h], [forms.negate(g), forms.negate(h)]));
        for (const form of [g, add(g, h), both]) expect(read(finish(factsOf(forms, form)).value)).toBe(form);
      }),
      runs(400),
    );
  });
});

describe("thermographs", () => {
  const thermographs = new Thermographs(forms);
  const graph = (g: Form) => run(() => thermographs.of(g));

  /** Cooling by its definition: tax every move, until the game is a number. */
  function cooledStops(g: Form, tax: Dyadic): [Dyadic, Dyadic] {
    const side = (options: readonly Form[], stop: 0 | 1) =>
      options
        .map((option) => {
          const { mean, temperature } = graph(option);
          return temperature.compare(tax) <= 0 ? mean : cooledStops(option, tax)[stop];
        })
        .sort((a, b) => a.compare(b));
    return [(side(forms.left(g), 1).at(-1) as Dyadic).minus(tax), side(forms.right(g), 0)[0].plus(tax)];
  }

  it("give the first tax at which the stops meet, and where", () => {
    const hot = fc.tuple(values, values).map(([g, h]) => run(() => forms.fromOptions([forms.add(g, read("2"))], [h])));
    fc.assert(
      fc.property(fc.oneof(values, hot), (g) => {
        fc.pre(g.leftStop.compare(g.rightStop) > 0);
        const { mean, temperature } = graph(g);
        expect(cooledStops(g, temperature).map(String)).toEqual([String(mean), String(mean)]);
        const [left, right] = cooledStops(g, temperature.minus(new Dyadic(1n, 30)));
        expect(left.compare(right)).toBe(1);
      }),
      runs(400),
    );
  });

  it("have means that add, and a sum is no hotter than its hottest part", () => {
    fc.assert(
      fc.property(values, values, (g, h) => {
        const [a, b, both] = [g, h, add(g, h)].map(graph);
        expect(String(both.mean)).toBe(String(a.mean.plus(b.mean)));
        expect([a, b].some((part) => both.temperature.compare(part.temperature) <= 0)).toBe(true);
      }),
      runs(300),
    );
  });
});

it("finds the digits of every sum of powers of up", () => {
  const uptimals = new Uptimals(forms);
  const digit = fc.bigInt({ min: -2n, max: 2n });
  fc.assert(
    fc.property(
      fc.array(digit, { maxLength: 4 }),
      digit.filter(Boolean),
      fc.bigInt({ min: 0n, max: 3n }),
      (first, last, star) => {
        const digits = [...first, last];
        const g = add(
          read(`1/2*${star}`),
          ...digits.map((d, index) => run(() => forms.times(d, uptimals.power(index + 1)))),
        );
        expect(run(() => uptimals.expansion(g))).toMatchObject({ digits, star });
      },
    ),
    runs(300),
  );
});
