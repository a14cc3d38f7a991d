// A law as a formula. It is read into the typed form, with the same prelude as a program that answers by it.
import { Fault } from "../../../lang/errors.js";
import { FUNCTIONS, type Operation } from "../../../lang/functions.js";
import type { Law } from "../../../lang/law.js";
import { formOf, LawSource } from "../../../lang/law-source.js";
import { FUNCTIONS_OF_LAWS } from "../../../lang/prelude/functions.js";
import { Ranges as LawRanges } from "../../../lang/ranges.js";
import { readScript } from "../../../lang/reader/reading.js";
import { Script } from "../../../lang/reader/script.js";
import { BOOL, INT, typeOfShape } from "../../../lang/types.js";
import { typeLaw } from "../../../lang/typing.js";
import { narrow } from "../../../rules/integer.js";
import { namesOf } from "../../../rules/shapes.js";
import { usesGrundy } from "../../check/law-claim.js";
import { type Layout, partsOf } from "../layout.js";
import type { RuleHazard } from "../model.js";
import { Obstacle } from "../obstacle.js";
import {
  abs,
  atMost,
  indicator,
  less,
  lookUp,
  minus,
  nonzero,
  plus,
  quotient,
  residue,
  root,
  ZERO,
} from "../terms/arithmetic.js";
import { xor } from "../terms/bits.js";
import { choose } from "../terms/logic.js";
import { type Ranges, rangeOf, rangesWhere } from "../terms/ranges.js";
import { absolute, FALSE, greater, int, isInt, type SmtTerm, TRUE } from "../terms/term.js";
import { valueOfData } from "./data.js";
import type { Natives } from "./execute.js";
import { itemsOf } from "./lists.js";
import type { Machine } from "./machine.js";
import { run } from "./rules.js";
import { acrossLengths } from "./translate.js";
import type { Value } from "./values.js";

/** The most values of an argument for which a function is written out as a table. */
const MAX_TABLE = 512n;

/** The functions of the prelude whose loops are as long as their numbers are large. */
const NUMBER_THEORY =
  /^(popcount|bitLength|trailingZeros|(low|high)Bit|isPowerOfTwo|floor(Root|Phi)|gcdOfTwo|digitsInBase|quotients|isPrime|smallestPrimeFactor|primeFactor(s|Count)|(divisor|prime)Count|zeckendorf(Low)?|isFibonacci|recur)$/;

export interface Claim {
  /** When Alice wins, her lead, or the Grundy value. */
  readonly value: SmtTerm;
  /** Where the law has no value, or its formula may be another. */
  readonly hazards: readonly RuleHazard[];
}

/** From the lowest, as many as the largest value that `n` may have needs. */
function digitsOf(n: SmtTerm, base: bigint, largest: bigint): { readonly guard: SmtTerm; readonly value: SmtTerm }[] {
  const digits = [];
  for (let unit = 1n; unit === 1n || unit <= largest; unit *= base)
    digits.push({ guard: atMost(int(unit), abs(n)), value: residue(quotient(abs(n), int(unit)), base) });
  return digits;
}

function asTable({ run: evaluate, result }: Operation, n: SmtTerm, low: bigint, high: bigint): SmtTerm | undefined {
  try {
    const values = Array.from({ length: Number(high - low) + 1 }, (_, at) =>
      int(BigInt(evaluate(narrow(low + BigInt(at))) as number)),
    );
    const value = lookUp(values, minus(n, int(low)));
    return result === "bool" ? nonzero(value) : value;
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

/** A function of number theory as arithmetic, where its argument has bounds. */
function bounded(machine: Machine, name: string, [n, base]: readonly SmtTerm[], known: Ranges): Value | undefined {
  const range = n && rangeOf(n, known);
  if (!range) return undefined;
  const largest = greater(absolute(range[0]), absolute(range[1]));
  if (name === "popcount") return plus(...digitsOf(n, 2n, largest).map(({ value }) => value));
  if (name === "bitLength") return plus(...digitsOf(n, 2n, largest).map(({ guard }) => indicator(guard)));
  if (name === "digitsInBase" && isInt(base) && base.value > 1n) {
    const items = digitsOf(n, base.value, largest).map(({ guard, value }, at) => ({
      guard: at === 0 ? TRUE : guard,
      counters: [],
      value,
    }));
    return machine.allocate({ kind: "listed", items: items.toReversed() });
  }
  const own = (FUNCTIONS as Partial<Record<string, Operation>>)[name];
  const isScalar = own?.params.length === 1 && /^(int|bool)$/.test(own.result);
  return isScalar && range[1] - range[0] < MAX_TABLE ? asTable(own, n, ...range) : undefined;
}

function nativesFor(known: Ranges): Natives {
  return (machine, { name }, args) => {
    if (name === "xor") {
      const items = itemsOf(machine, machine.contentsOf(args[0]));
      const isPlain = items.every(({ counters }) => counters.length === 0);
      return isPlain ? xor(...items.map(({ guard, value }) => choose(guard, machine.known(value), ZERO))) : undefined;
    }
    if (name === "isqrt") {
      machine.exclude(less(machine.known(args[0]), ZERO), "this may take the root of a negative number");
      return root(args[0] as SmtTerm);
    }
    if (!NUMBER_THEORY.test(name)) return undefined;
    const shown = { gcdOfTwo: "gcd", digitsInBase: "digits", floorPhi: "phi", floorRoot: "sqrt" }[name] ?? name;
    return (
      bounded(machine, name, args.map(machine.known<SmtTerm>), known) ??
      machine.refuse(`it uses \`${shown}\`, which no formula of integer arithmetic gives for every number`)
    );
  };
}

/**
 * `law` on the positions of `layout`, as a condition or as a number. The formula is right where `domain` holds and no
 * hazard occurs. Throws an Obstacle where the law is outside what is modelled.
 */
export function translateLaw(law: Law, layout: Layout, isNumber: boolean, domain: SmtTerm = TRUE): Claim {
  if (usesGrundy(law)) throw new Obstacle("the law uses `grundy` in another way than in xor(a.map((q) => grundy(q)))");
  const source = new LawSource(new LawRanges());
  const text = source.functionOf("law", typeLaw(law.expr, law.shape, isNumber ? INT : BOOL), []);
  const types = namesOf(law.shape).map(({ shape }) => formOf(typeOfShape(shape)));
  const [routine] = readScript(new Script(text, source.casts.externals, FUNCTIONS_OF_LAWS), { law: types });
  const natives = nativesFor(rangesWhere(domain));
  const [value, hazards] = acrossLengths(layout, (data) => {
    const fields = law.shape.kind === "tuple" ? partsOf(data) : [data];
    const [result, met] = run(
      undefined,
      (execution) => {
        const { machine } = execution;
        return machine.known<SmtTerm>(
          execution.call(
            routine,
            fields.map((field, at) => valueOfData(machine, field, types[at])),
          ),
        );
      },
      natives,
    );
    return [result ?? (isNumber ? ZERO : FALSE), met];
  });
  return { value, hazards: hazards.filter(({ kind }) => kind === "fault") };
}
