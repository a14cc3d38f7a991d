// Bounds on every number in a law. They tell C++ how wide an integer it needs, and where a plain operator is safe.
// The range of a list or a tuple bounds all the numbers inside.
import type { Shape } from "../rules/shapes.js";
import type { Range } from "./form/form.js";
import type { OperationId } from "./functions.js";
import type { Application, Form, Scope, Term, Variable } from "./terms.js";
import { fieldsOf } from "./types.js";

/** No list in memory is longer. */
const LONGEST = 2 ** 31;
const NOTHING: Range = { low: 0, high: 0 };
const ANYTHING: Range = { low: -Infinity, high: Infinity };

/** Past 2^53 the bounds are rounded, so they are pushed outwards. */
function spanning(...values: number[]): Range {
  const exact = values.map((value) => value || 0);
  const pushed = (bound: number, by: number): number =>
    Math.abs(bound) < 2 ** 53 ? bound : Math.min(bound, Number.MAX_VALUE) * (1 + by * Math.sign(bound) * 1e-9);
  return { low: pushed(Math.min(...exact), -1), high: -pushed(-Math.max(...exact), -1) };
}

function union(ranges: readonly Range[]): Range {
  if (ranges.length === 0) return NOTHING;
  return ranges.reduce((a, b) => ({ low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) }));
}

const size = ({ low, high }: Range): number => Math.max(-low, high);
const upTo = (high: number): Range => spanning(0, high);
const bits = (range: Range): number => Math.floor(Math.log2(size(range) + 1)) + 1;
/** Within `high` of 0, and not negative unless an argument may be. */
const signed = (high: number, ...args: Range[]): Range => spanning(args.some(({ low }) => low < 0) ? -high : 0, high);
const bitwise = (...args: Range[]): Range => {
  const top = Math.max(...args.map(size));
  const power = 2 ** Math.ceil(Math.log2(top + 1));
  return signed(power > top ? power : 2 * power, ...args);
};

type Rule = (a: Range, b: Range, length: number) => Range;

const RULES: [Rule, (OperationId | Form)[]][] = [
  [(a, b) => spanning(a.low + b.low, a.high + b.high), ["+"]],
  [(a, b) => spanning(a.low - b.high, a.high - b.low), ["-"]],
  [(a, b) => spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high), ["*"]],
  [(a, b) => signed(Math.min(size(a), size(b)), a), ["%"]],
  [(a, b) => signed(size(a), a, b), ["floorDiv", "ceilDiv"]],
  [(a, b) => signed(size(a) <= 1 ? 1 : size(a) ** Math.max(b.high, 0), a), ["**"]],
  [(a, b) => signed(size(a) * 2 ** Math.max(b.high, 0), a), ["<<"]],
  [(a) => signed(size(a), a), [">>"]],
  [(a, b) => bitwise(a, b), ["^", "|"]],
  [(a, b) => (b.low >= 0 ? upTo(b.high) : a.low >= 0 ? upTo(a.high) : bitwise(a, b)), ["&"]],
  [(a) => bitwise(a), ["xor"]],
  [(a) => spanning(-a.low, -a.high), ["negate"]],
  [(a) => spanning(-1 - a.low, -1 - a.high), ["~"]],
  [() => spanning(-1, 1), ["sign"]],
  [() => upTo(1), ["toInt", "toInts"]],
  [() => upTo(9), ["digit", "digits"]],
  [(a) => upTo(bits(a)), ["popcount", "bitLength", "trailingZeros", "primeFactorCount"]],
  [(a) => upTo(9 * bits(a)), ["digitSum"]],
  [(a) => upTo(size(a)), ["abs", "lowBit", "highBit", "gcd", "digitsInBase", "zeckendorf", "zeckendorfLow", "range"]],
  [(a) => upTo(size(a)), ["smallestPrimeFactor", "primeFactors", "divisorCount", "primeCount", "quotients"]],
  [(a) => upTo(Math.ceil(Math.sqrt(size(a))) + 1), ["isqrt"]],
  [(a) => signed(2 * size(a), a), ["floorPhi"]],
  [(a, b) => signed(size(a) * (Math.ceil(Math.sqrt(size(b))) + 1), a), ["floorRoot"]],
  [(a, _, length) => signed(size(a) * length, a), ["sum", "prefixSums"]],
  [(a, _, length) => signed(size(a) * length, ANYTHING), ["alternatingSum"]],
  [(a) => signed(2 * size(a), ANYTHING), ["gaps"]],
  [(a, _, length) => signed(size(a) <= 1 ? 1 : size(a) ** length, a), ["product", "lcm"]],
  [() => upTo(LONGEST), ["length", "mex", "runs", "runsOf", "multiplicities", "order", "grundy"]],
  [() => upTo(LONGEST), ["count", "countIf", "leading", "leadingIf", "countBelow", "countAtMost", "countEqual"]],
  [() => upTo((LONGEST * LONGEST) / 2), ["inversions"]],
  [() => spanning(-1, LONGEST), ["indexOf", "lastIndexOf", "findIndex", "findLastIndex", "findText", "findLastText"]],
  [(a) => a, ["min", "max", "index", "at", "field", "slice", "sliceFrom", "filter"]],
  [(a) => a, ["flat", "sorted", "reversed", "distinct", "cancelled"]],
  [(a) => a, ["sortedBy", "columnsFrom", "edges"]],
  [() => upTo(LONGEST), ["depths", "subtreeSizes", "degrees", "degree", "distance", "diameter", "placeOfVertex"]],
  [(_, b) => upTo(Math.max(b.high, 0)), ["again"]],
  [(a, b) => union([a, b]), ["concat", "rangeFrom", "verticesOf"]],
  [(_, b) => b, ["map"]],
];
const RULE_OF = new Map(RULES.flatMap(([rule, ops]) => ops.map((op) => [op, rule] as const)));

/** The numbers that a position may hold, where `limit` stands in for an upper bound. */
export function rangeOfShape(shape: Shape, limit: number): Range {
  if (shape.kind === "int")
    return spanning(Number(shape.min), Math.max(limit, Number(shape.min), Number(shape.max ?? 0)));
  if (shape.kind === "tuple") return union(shape.fields.map((inner) => rangeOfShape(inner, limit)));
  return "item" in shape ? rangeOfShape(shape.item, limit) : spanning(0);
}

function holdsNumbers({ type }: Pick<Term, "type">): boolean {
  if (type.kind === "list") return holdsNumbers({ type: type.item });
  return type.kind === "tuple" ? type.fields.some((field) => holdsNumbers({ type: field })) : type.kind === "int";
}

export class Ranges {
  /** The largest size of any number met, also inside a helper. */
  widest = 0;
  private readonly terms = new Map<Term, Range>();
  private readonly variables = new Map<Variable, Range>();

  /** Works out the ranges within `scope`, from those of its parameters, and gives that of its body. */
  add({ params, shared, body }: Scope, given: readonly Range[]): Range {
    for (const [index, param] of params.entries()) {
      for (const variable of [param, ...(param.fields ?? [])]) this.variables.set(variable, given[index]);
      this.widest = Math.max(this.widest, size(given[index]));
    }
    for (const { variable, term } of shared) this.variables.set(variable, this.visit(term));
    return this.visit(body);
  }

  of(term: Term): Range {
    return this.terms.get(term) ?? ANYTHING;
  }

  private visit(term: Term): Range {
    const found =
      term.kind === "apply"
        ? this.application(term)
        : term.kind === "variable"
          ? (this.variables.get(term.variable) ?? ANYTHING)
          : spanning(term.kind === "literal" ? Number(term.value) : 0);
    const range = holdsNumbers(term) ? found : NOTHING;
    this.terms.set(term, range);
    this.widest = Math.max(this.widest, size(range));
    return range;
  }

  private application({ op, args }: Application): Range {
    const ranges = args.map((arg) => (arg.kind === "arrow" ? NOTHING : this.visit(arg)));
    const [a, b] = ranges;
    const [, arrow, last] = args;
    if (op === "foldTree") return this.fold(last as Scope, NOTHING, [union([a, b])]);
    if (op === "recur") {
      const current = union([a, NOTHING]);
      this.add(arrow as Scope, [current]);
      return this.add(last as Scope, [current]);
    }
    if (arrow?.kind === "arrow") {
      if (op === "reduce") return this.fold(arrow, ranges[2], [a, upTo(LONGEST)]);
      ranges[1] = this.add(arrow, [a, upTo(LONGEST)]);
    }
    if (op === "array" || op === "?:") return union(op === "?:" ? ranges.slice(1) : ranges);
    const squared = op === "floorPhi" ? 5 : op === "floorRoot" ? Math.max(size(b), 1) : 0;
    if (squared > 0) this.widest = Math.max(this.widest, squared * size(a) ** 2);
    return RULE_OF.get(op)?.(a, ranges[1], fieldsOf(args[0].type)?.length ?? LONGEST) ?? ANYTHING;
  }

  /** For an arrow whose results come back as its first parameter. */
  private fold(step: Scope, start: Range, others: readonly Range[]): Range {
    let total = start;
    for (let round = 0; round < 3; round++) {
      const next = this.add(step, [total, ...others]);
      if (total.low <= next.low && next.high <= total.high) return total;
      total = union([total, next]);
    }
    this.add(step, [ANYTHING, ...others]);
    return ANYTHING;
  }
}
