import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileLaw } from "../../src/lang/evaluate.js";
import { parseLaw } from "../../src/lang/law.js";
import { INT } from "../../src/lang/types.js";
import { Budget } from "../../src/rules/limits.js";
import { int, tuple } from "../../src/rules/shapes.js";
import { meets } from "../../src/tasks/prove/induction/hazards.js";
import { Layout } from "../../src/tasks/prove/layout.js";
import { Session } from "../../src/tasks/prove/session.js";
import { barePower, equal, minus, plus, quotient, remainder, root } from "../../src/tasks/prove/terms/arithmetic.js";
import { xor } from "../../src/tasks/prove/terms/bits.js";
import { factsFor } from "../../src/tasks/prove/terms/facts.js";
import { and, not } from "../../src/tasks/prove/terms/logic.js";
import { byRemainders, shareDivisions } from "../../src/tasks/prove/terms/residues.js";
import { substitute } from "../../src/tasks/prove/terms/substitute.js";
import { int as constant, subterms } from "../../src/tasks/prove/terms/term.js";
import { Valuation } from "../../src/tasks/prove/terms/valuation.js";
import { inWords } from "../../src/tasks/prove/terms/words.js";
import { translateLaw } from "../../src/tasks/prove/translate/law.js";
import { sharedZ3 } from "./helpers.js";

const start = sharedZ3();
const shape = tuple({ x: int(), y: int(), z: int() });
const layout = new Layout(shape);
const { variables } = layout;
const [x, y, z] = variables;
const point = fc.array(fc.oneof(fc.bigInt(-9n, 9n), fc.bigInt(-999n, 999n)), { minLength: 3, maxLength: 3 });

const { law } = fc.letrec<{ law: string }>((tie) => {
  const inner = tie("law");
  const operator = fc.constantFrom(..."+ - * % % & | ^ ^ < <= == != && ||".split(" "));
  const form = fc.constantFrom(
    ..."floor(A / B);ceil(A / B);min(A, B);max(A, B, 2);abs(A);sign(A);(-A);(~A);(!A);(A >> 2);(A << 1);(A ** 2)".split(
      ";",
    ),
    ..."(A % 4);(A ? B : 3);[3, 0, 5][A];[A, 1, B].at(x);[1, A].includes(B);[2, A].indexOf(B);mex(A, B, 0)".split(";"),
    ..."sorted([A, B, z])[1];sum([A, B].map((v, i) => v * i));[A, B].every((v) => v > y);alternatingSum(A, B, 1)".split(
      ";",
    ),
    '("aba"[A] == "a")',
    "count([A, B], (v) => v % 2)",
    ..."xor([A, B, z].filter((v) => v > 0));xor(sorted([A, B, y]));sum(sorted([A, y, B, z]));max(sorted([A, B, z]));isqrt(abs(A))".split(
      ";",
    ),
    ..."digitSum(A % 200);popcount(A % 40);bitLength(A % 9);isPrime(A % 30);distinct([A, B, x]).length;runs([A, B, 1])[0]".split(
      ";",
    ),
  );
  return {
    law: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("x", "y", "z", "0", "1", "2", "3", "7", "(-5)"),
      fc.tuple(inner, operator, inner).map((parts) => `(${parts.join(" ")})`),
      fc.tuple(form, inner, inner).map(([text, a, b]) => text.replace(/\b[AB]\b/g, (name) => (name === "A" ? a : b))),
    ),
  };
});

function claimOf(text: string) {
  const parsed = (() => {
    try {
      return parseLaw(text, shape);
    } catch {
      return fc.pre(false) as never;
    }
  })();
  const { value, hazards } = translateLaw(parsed, layout, true);
  return { value, fails: meets(hazards) };
}

function evaluated(text: string, values: bigint[]) {
  try {
    return BigInt(compileLaw(parseLaw(text, shape), { result: INT })(values.map(Number)) as number);
  } catch {
    return undefined;
  }
}

describe("a law as a formula", () => {
  test("has the value that the evaluator gives, also when substituted, lowered or printed", () => {
    const property = fc.property(law, point, (text, values) => {
      const { value, fails } = claimOf(text);
      const here = new Valuation(variables, values);
      const expected = evaluated(text, values);
      if (expected === undefined) expect(here.holds(fails)).toBe(true);
      if (here.holds(fails)) return;
      expect(here.of(value)).toBe(expected);
      expect(here.of(shareDivisions([value])[0])).toBe(expected);
      expect(substitute(value, variables, values.map(constant)).value).toBe(expected);
      expect(evaluated(inWords(value), values) ?? expected).toBe(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });

  test("means the same to Z3", async () => {
    const session = new Session(start, new Budget());
    const property = fc.asyncProperty(law, point, async (text, values) => {
      const { value } = claimOf(text);
      fc.pre(value.op !== "int" && subterms(value).every(({ op }) => op !== "xor"));
      const at = and(...variables.map((term, index) => equal(term, constant(values[index]))));
      const right = equal(value, constant(new Valuation(variables, values).of(value)));
      expect((await session.ask(and(at, not(right)), [])).kind).toBe("unsat");
      expect(await session.ask(and(at, right), variables)).toEqual({ kind: "sat", values });
    });
    await fc.assert(property, { seed: 2, numRuns: 20 });
  });
});

test("the facts that Z3 is given about XOR, powers and division hold for all small integers", () => {
  const dividends = [x, minus(x, y), plus(x, constant(-1)), minus(x, remainder(x, z)), y];
  const terms = [
    ...dividends.flatMap((term) => [remainder(term, z), quotient(term, z)]),
    ...[2n, 6n].flatMap((base) =>
      [0, 1, 22, 23, 62, 63].map((more) => remainder(barePower(base, plus(x, constant(more))), constant(more + 2))),
    ),
    ...[root(x), root(plus(x, y, z, constant(9)))],
    ...[xor(x, y, z), xor(x, y), xor(minus(x, z), y), xor(x, y, z, minus(y, z))],
  ];
  const facts = [false, true].flatMap((isExact) => factsFor(and(...terms.map((term) => equal(term, x))), isExact));
  expect(facts.length).toBeGreaterThan(50);
  const range = Array.from({ length: 13 }, (_, index) => BigInt(index - 3));
  for (const values of range.flatMap((a) => range.flatMap((b) => range.map((c) => [a, b, c])))) {
    const here = new Valuation(variables, values);
    const broken = facts.find((fact) => !here.holds(fact));
    if (broken) expect.fail(`${inWords(broken)} fails at ${values}`);
  }
});

test("the cases by remainders are those of one unknown, and cover it", () => {
  const formula = equal(remainder(quotient(x, constant(2)), constant(3)), remainder(y, constant(4)));
  const values = byRemainders(formula).map(({ apply }) => [apply(x).value, apply(x).weights[0], apply(y)]);
  expect(values).toEqual([0n, 1n, 2n, 3n, 4n, 5n].map((rest) => [rest, 6n, y]));
});

test("a command that Z3 cannot read proves nothing", async () => {
  const garbling = async () => {
    const prover = await start();
    return {
      ...prover,
      run: (commands: string, afresh: boolean) =>
        prover.run(commands.replace("(assert", "(assert false) (nonsense) (assert"), afresh),
    };
  };
  expect(await new Session(garbling, new Budget()).ask(equal(x, y), [])).toEqual({ kind: "unknown" });
});
