import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError, LimitError } from "../../src/rules/errors.js";
import { Budget } from "../../src/rules/limits.js";
import { atomicWeight } from "../../src/theory/values/atomic-weight.js";
import { calc, evaluate } from "../../src/theory/values/calc.js";
import { cool, heat } from "../../src/theory/values/cooling.js";
import { Dyadic } from "../../src/theory/values/dyadic.js";
import { parseExpression } from "../../src/theory/values/expression.js";
import { Forms } from "../../src/theory/values/forms.js";
import { nimProduct } from "../../src/theory/values/nim-product.js";
import { ordinalSum } from "../../src/theory/values/ordinal-sum.js";
import { times } from "../../src/theory/values/product.js";
import { profileOf } from "../../src/theory/values/profile.js";
import { reduced } from "../../src/theory/values/reduced.js";
import type { Form } from "../../src/theory/values/store.js";
import { anyTree, finish, formOf, smallTrees, type Tree, treeOf } from "./naive.js";

const forms = new Forms(new Budget());
const run = <T>(task: () => T) => finish(forms.run(task));
const read = (text: string) => finish(evaluate(forms, parseExpression(text).steps))[0];
const add = (...terms: Form[]) => run(() => terms.reduce((total, term) => forms.add(total, term)));
const negate = (g: Form) => run(() => forms.negate(g));
const below = (g: Form, h: Form) => run(() => forms.atMost(g, h));
const braces = (left: Form[], right: Form[]) => run(() => forms.fromOptions(left, right));
const valued = (tree: Tree) => run(() => formOf(forms, tree));
const runs = (numRuns: number) => ({ seed: 20, numRuns });
const among = (texts: string) => fc.constantFrom(...texts.split(" ")).map(read);
const double = (text: string) =>
  text
    .split("/")
    .map(Number)
    .reduce((a, b) => a / b);

/** The canonical options, of numbers too. */
function sides(g: Form): Form[][] {
  if (!g.isNumber) return run(() => [[...forms.left(g)], [...forms.right(g)]]);
  const { left, right } = treeOf(forms, g);
  return [left.map(valued), right.map(valued)];
}

function memoised<T>(compute: (g: Form, h: Form) => T) {
  const known = new Map<string, T>();
  return (g: Form, h: Form): T => {
    if (!known.has(`${g.id} ${h.id}`)) known.set(`${g.id} ${h.id}`, compute(g, h));
    return known.get(`${g.id} ${h.id}`) as T;
  };
}

const numbers = fc
  .tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: 2, max: 5 }))
  .map(([m, k]) => read(`${m}/2^${k}`));
const leaves = fc.oneof(
  numbers,
  fc
    .tuple(among("0 0 1 -2 1/2 -3/4 5/8"), among("0 * *2 *5 ^ ^* v* v*2 ^^ vv* ^3*3 Tiny(1)"))
    .map((terms) => add(...terms)),
);
const over = (options: fc.Arbitrary<Form>) => {
  const side = fc.array(options, { minLength: 1, maxLength: 3 });
  return fc.tuple(side, side, among("0 1 2")).map(([left, right, gap]) =>
    braces(
      left.map((g) => add(g, gap)),
      right,
    ),
  );
};
const values = fc.oneof(anyTree.map(valued), leaves, over(leaves), over(fc.oneof(leaves, over(leaves))));
const taxes = among("-31/32 -3/4 -1/2 -3/8 -1/4 -1/16 0 1/4 1/2 1 3/2 3");

describe("the functions of calc", () => {
  it.each([
    // These results are from the tests of CGSuite and cgt-tools.
    ["cool({2|-1}, 1)", "{1|0}"],
    ["heat(*, 2)", "+-2"],
    ["reduced({{2|0},1*|*})", "{1|0}"],
    ["atomicWeight(*3)", "0"],
    ["atomicWeight({^2|v})", "1/2"],
    ["atomicWeight({^2|*})", "1"],
    ["times(*8, *8)", "*13"],
    ["times(^, ^)", "^*3"],
    ["ordinalSum(1/2, 1/4)", "9/16"],
    // Edges of the definitions, and operands far too large to open.
    ["cool({2|-1}, 3/2)", "1/2*"],
    ["cool(1/2, -3/4)", "{3/4|1/4}"],
    ["heat(1/2, 5) - Cool(*10^18, 1)", "1/2"],
    ["{reduced(1*), 0 | -ordinalSum(*, 1)}", "{1|v*}"],
    ["atomicWeight(v10^18*10^18)", "-1000000000000000000"],
    ["times(*2^64, *2^64)", `*${3n << 63n}`],
    ["times(10^18 + 1, {1|0})", "{500000000000000001|500000000000000000}"],
    ["times(-10^18, 1/2 + ^*)", "-500000000000000000v1000000000000000000"],
    ["ordinalSum(10^18, -1)", "1999999999999999999/2"],
    ["ordinalSum(*10^18, *10^18)", "*2000000000000000000"],
  ])("%s is %s", async (expression, value) => {
    expect((await calc(expression)).value).toBe(value);
  });

  it.each([
    ["1 + atomicWeight(Tiny(2))", InputError, /column 5: .*not all-small: play can reach the number -2/],
    ["cool(*, *)", InputError, /t must be a number above -1/],
    ["cool(*, -1)", InputError, /t must be a number above -1/],
    ["heat(*)", InputError, /heat\(G, t\) takes 2 values, not 1/],
    ["freeze(*)", InputError, /no function freeze.*cool\(G, t\)/],
    ["times(1, 2", InputError, /column 11: expected a comma or \)/],
    ["heat(*10^18, 1)", LimitError, /options of a nimber/],
    ["times(10^18, Tiny(2))", LimitError, /copies of a game/],
    ["times(*2^4096, *2)", LimitError, /below \*2\^4096/],
    ["ordinalSum(1/2, 10^18)", LimitError, /2\^22 bits/],
  ])("%s is refused", async (expression, kind, message) => {
    const error = await calc(expression).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toMatch(message);
  });
});

describe("cooling", () => {
  const cooled = (g: Form, t: Form) => finish(cool(forms, g, t.leftStop));

  it("is additive", () => {
    fc.assert(
      fc.property(values, fc.oneof(leaves, over(leaves)), taxes, (g, h, t) => {
        expect(cooled(add(g, h), t).id).toBe(add(cooled(g, t), cooled(h, t)).id);
      }),
      runs(150),
    );
  });

  it("has the walls of the thermograph as its stops", () => {
    fc.assert(
      fc.property(values, taxes, (g, t) => {
        const { thermograph, mean, temperature } = finish(profileOf(forms, g));
        const tax = double(String(t.leftStop));
        const heights = [thermograph.left, thermograph.right].map((wall) => {
          expect([wall[0][1], wall.at(-1)]).toEqual(["-1", [mean, temperature]]);
          const corners = wall.map((corner) => corner.map(double));
          const at = corners.findLastIndex(([, from]) => from <= tax);
          const [[x, from], next] = [corners[at], corners[at + 1]];
          return next ? x + Math.sign(next[0] - x) * (tax - from) : x;
        });
        const { leftStop, rightStop } = cooled(g, t);
        expect(heights).toEqual([leftStop, rightStop].map((stop) => double(String(stop))));
      }),
      runs(500),
    );
  });

  it("undoes heating", () => {
    fc.assert(
      fc.property(values, among("1/4 1 2"), (g, t) => {
        expect(cooled(finish(heat(forms, g, t)), t).id).toBe(g.id);
      }),
      runs(150),
    );
  });

  it("leaves out a thermograph that is too large, and keeps the value", async () => {
    expect(await calc("3^9000/2^15000")).not.toHaveProperty("thermograph");
    expect(await calc("1/2^15000")).toHaveProperty("thermograph.left.length", 2);
  });
});

describe("a reduced form", () => {
  it("is infinitesimally close to its game, and the same for all such games", () => {
    fc.assert(
      fc.property(values, among("* ^ v*2 Tiny(1) Miny(1/2) ^3*"), (g, small) => {
        const form = finish(reduced(forms, g));
        const { leftStop, rightStop } = add(g, negate(form));
        expect([leftStop, rightStop].map(String)).toEqual(["0", "0"]);
        expect(finish(reduced(forms, add(g, small))).id).toBe(form.id);
      }),
      runs(400),
    );
  });
});

describe("atomic weights", () => {
  const weight = (g: Form) => finish(atomicWeight(forms, g));
  const atoms = among("0 * *2 *3 ^ ^* v v*2 ^^ vv* ^3 v3* ^4*2 v5");
  const side = fc.array(atoms, { minLength: 1, maxLength: 3 });
  const allSmall = fc.oneof(
    smallTrees(4).map(valued),
    atoms,
    fc.tuple(side, side).map(([l, r]) => braces(l, r)),
  );

  it("add", () => {
    fc.assert(
      fc.property(allSmall, allSmall, (g, h) => {
        expect(weight(add(g, h)).id).toBe(add(weight(g), weight(h)).id);
      }),
      runs(400),
    );
  });

  it("are 1 or more exactly when the game exceeds a far star", () => {
    fc.assert(
      fc.property(allSmall, (g) => {
        expect(below(read("1"), weight(g))).toBe(below(read("*16"), g));
      }),
      runs(400),
    );
  });
});

describe("products and ordinal sums", () => {
  const product = memoised((g, h): Form => {
    const [[gl, gr], [hl, hr]] = [sides(g), sides(h)];
    const options = (gs: Form[], hs: Form[]) =>
      gs.flatMap((a) => hs.map((b) => add(product(a, h), product(g, b), negate(product(a, b)))));
    return braces([...options(gl, hl), ...options(gr, hr)], [...options(gl, hr), ...options(gr, hl)]);
  });
  const colon = memoised((g, h): Form => {
    const [left, right] = sides(h).map((options, side) => [...sides(g)[side], ...options.map((top) => colon(g, top))]);
    return braces(left, right);
  });

  it("the product is that of the definition", () => {
    const factors = among("0 1 -1 2 -3 1/2 -3/4 * *2 *3 ^ v* 1* +-1 {1|0}");
    fc.assert(
      fc.property(factors, factors, (g, h) => {
        expect(finish(times(forms, g, h)).id).toBe(product(g, h).id);
      }),
      runs(200),
    );
    for (let a = 0n; a < 18n; a++) {
      const star = (n: bigint) => forms.compact(Dyadic.ZERO, 0n, n);
      for (let b = 0n; b <= a; b++) expect(nimProduct(a, b)).toBe(product(star(a), star(b)).compact.star);
    }
  });

  it("a large multiple is the sum of its copies", () => {
    fc.assert(
      fc.property(fc.bigInt(-9999n, 9999n), among("{3|0} +-1 {1*|0} {2|0}+* 1/4v*3"), (n, g) => {
        expect(finish(times(forms, read(String(n)), g)).id).toBe(run(() => forms.times(n, g)).id);
      }),
      runs(40),
    );
  });

  it("the nimbers form a field", () => {
    const nimbers = fc.bigInt(1n, 2n ** 64n - 1n);
    fc.assert(
      fc.property(nimbers, nimbers, nimbers, (a, b, c) => {
        expect(nimProduct(a, b)).toBe(nimProduct(b, a));
        expect(nimProduct(a, b ^ c)).toBe(nimProduct(a, b) ^ nimProduct(a, c));
        expect(nimProduct(a, nimProduct(b, c))).toBe(nimProduct(nimProduct(a, b), c));
        // The inverse of a is its power 2^64 - 2 = 2 + 4 + … + 2^63.
        let [inverse, square] = [1n, a];
        for (let bit = 1; bit < 64; bit++) {
          square = nimProduct(square, square);
          inverse = nimProduct(inverse, square);
        }
        expect(nimProduct(a, inverse)).toBe(1n);
      }),
      runs(20),
    );
  });

  it("the ordinal sum is that of the definition", () => {
    const terms = fc.oneof(numbers, among("0 1 -1 3 -4 * *2 *3 1/2*2 -1*"), leaves, over(leaves));
    fc.assert(
      fc.property(terms, terms, (g, h) => {
        expect(finish(ordinalSum(forms, g, h)).id).toBe(colon(g, h).id);
      }),
      runs(400),
    );
  });
});
