// Keeps laws near linear on long lists, for the evaluator and the emitters alike. No value changes, and no fault.
import { OPERATIONS, type OperationId } from "./functions.js";
import type { Application, Scope, Shared, Term, Variable } from "./terms.js";
import { apply, boundBy, constant, isApplication, mentions, reference, subterms } from "./terms.js";
import { BOOL, fieldsOf, INT, isScalar, listOf } from "./types.js";

interface Frame {
  readonly bound: Set<Variable>;
  readonly shared: Map<string, Shared>;
}

const SHORT = 4;
const QUICK = [
  "index",
  "at",
  "field",
  "length",
  "?:",
  "==",
  "!=",
  "grundy",
  "countBelow",
  "countAtMost",
  "countEqual",
  "placeOfVertex",
];
const MIRRORED: Readonly<Record<string, string>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

function isCostly({ op, args }: Application): boolean {
  if (op === "array") return args.length > SHORT;
  if (QUICK.includes(op)) return false;
  const isLong = ({ type }: Term): boolean => !isScalar(type) && (fieldsOf(type)?.length ?? Infinity) > SHORT;
  return args.some(isLong) || OPERATIONS[op as OperationId]?.slow === true;
}

/** Whether `term` has a value everywhere, by its form alone. */
export function isTotal(term: Term): boolean {
  if (term.kind !== "apply") return subterms(term).every(isTotal);
  const divisor = isApplication(term, "%", "floorDiv", "ceilDiv") ? term.args[1] : undefined;
  const safe = (divisor?.kind === "literal" && divisor.value !== 0) || !OPERATIONS[term.op as OperationId]?.partial;
  return safe && term.args.every(isTotal);
}

/** `a.filter(test).length` and a degree as counts, and `a.map((v) => v)` as `a`. */
function tidy(term: Application): Term {
  const [first, second] = term.args;
  if (term.op === "length" && isApplication(first, "filter")) return apply("countIf", INT, first.args, term.at);
  if (term.op === "degree") return { ...term, op: "count" };
  if (term.op !== "map" || second.kind !== "arrow" || second.body.kind !== "variable") return term;
  return second.body.variable === second.params[0] ? { ...first, type: term.type } : term;
}

/** Reads an arrow as `(item) => item OP value`, where the value does not depend on the item. */
function asComparison(test: Term): { op: string; value: Term } | undefined {
  if (test.kind !== "arrow" || !isApplication(test.body, "same", "==", "!=", "<", "<=", ">", ">=")) return undefined;
  const { op, args } = test.body;
  const side = args.findIndex((arg) => arg.kind === "variable" && arg.variable === test.params[0]);
  if (side < 0) return undefined;
  const value = args[1 - side];
  const used = mentions(value);
  if (boundBy(test.params).some((param) => used.has(param)) || !isTotal(value)) return undefined;
  return { op: op === "same" ? "==" : side === 0 ? op : (MIRRORED[op] ?? op), value };
}

function countInSorted(list: Term, op: string, value: Term): Term {
  const counter = op === "==" || op === "!=" ? "countEqual" : op === "<" || op === ">=" ? "countBelow" : "countAtMost";
  const found = apply(counter, INT, [apply("sorted", list.type, [list]), value]);
  return ["==", "<", "<="].includes(op) ? found : apply("-", INT, [apply("length", INT, [list]), found]);
}

/** A search of a list that stays the same while an arrow runs, as a binary search of its sorted copy. */
function bisected(term: Application): Term | undefined {
  const [list, sought] = term.args;
  const direct = ["count", "includes", "indexOf", "lastIndexOf"].includes(term.op);
  const test = direct
    ? { op: "==", value: sought }
    : isApplication(term, "countIf", "some", "every") && asComparison(sought);
  if (!test) return undefined;
  const count = countInSorted(list, test.op, test.value);
  const occurs = apply(">", BOOL, [count, constant(0)]);
  if (term.op === "count" || term.op === "countIf") return count;
  if (term.op === "includes" || term.op === "some") return occurs;
  if (term.op === "every") return apply("==", BOOL, [count, apply("length", INT, [list])]);
  const last = apply("-", INT, [countInSorted(list, "<=", sought), constant(1)]);
  const place = term.op === "indexOf" ? countInSorted(list, "<", sought) : last;
  const index = apply("index", INT, [apply("order", listOf(INT), [list]), place]);
  return apply("?:", INT, [occurs, index, constant(-1)]);
}

/** A distance as a look-up among the depths from `root`, which can be shared. */
function distanceFrom(root: Term, ends: Term, other: Term, { at }: Term): Term {
  const place = apply("placeOfVertex", INT, [apply("verticesOf", listOf(INT), [ends, root]), other], at);
  return apply("index", INT, [apply("depths", listOf(INT), [ends, root], at), place]);
}

class Optimizer {
  private readonly frames: Frame[] = [];
  private readonly ids = new Map<Variable, number>();

  scope({ params, body }: Scope): Scope {
    const frame: Frame = { bound: new Set(boundBy(params)), shared: new Map() };
    this.frames.push(frame);
    const optimized = this.term(body);
    this.frames.pop();
    return { params, shared: [...frame.shared.values()], body: optimized };
  }

  /** The innermost scope whose variables `term` depends on. */
  private level(term: Term): number {
    const used = [...mentions(term)];
    return Math.max(
      0,
      this.frames.findLastIndex(({ bound }) => used.some((variable) => bound.has(variable))),
    );
  }

  private key(term: Term): string {
    if (term.kind === "literal") return `${term.type.kind}${JSON.stringify(String(term.value))}`;
    if (term.kind !== "variable") {
      return `${term.kind === "apply" ? term.op : "=>"}(${subterms(term).map((inner) => this.key(inner))})`;
    }
    if (!this.ids.has(term.variable)) this.ids.set(term.variable, this.ids.size);
    return `#${this.ids.get(term.variable)}`;
  }

  private term(given: Term): Term {
    if (given.kind === "arrow") return { ...given, ...this.scope(given) };
    const term = given.kind === "apply" ? tidy(given) : given;
    if (term !== given) return this.term(term);
    if (term.kind !== "apply") return term;
    const innermost = this.frames.length - 1;
    if (innermost > 0 && isCostly(term)) {
      const level = this.level(term);
      if (level < innermost) return this.share(term, level);
      const [list] = term.args;
      const quicker = !fieldsOf(list.type) && this.level(list) < innermost ? this.lookUp(term) : undefined;
      if (quicker) return this.term(quicker);
    }
    return { ...term, args: term.args.map((arg) => this.term(arg)) };
  }

  /** `term` as a look-up in something that is worked out once from its first argument. */
  private lookUp(term: Application): Term | undefined {
    if (term.op !== "distance") return bisected(term);
    const [ends, from, to] = term.args;
    return this.level(from) <= this.level(to) ? distanceFrom(from, ends, to, term) : distanceFrom(to, ends, from, term);
  }

  private share(term: Application, level: number): Term {
    const { shared } = this.frames[level];
    const key = this.key(term);
    if (!shared.has(key)) {
      const inner = this.frames.splice(level + 1);
      const value = this.term(term);
      this.frames.push(...inner);
      const of = term.args[0].kind === "variable" ? term.args[0].variable.name : "";
      const name =
        term.op === "array"
          ? "table"
          : `${term.op.replace(/\W+/, "value")}${of.replace(/^./, (first) => first.toUpperCase())}`;
      shared.set(key, { variable: { name, type: term.type }, term: value });
    }
    return reference((shared.get(key) as Shared).variable);
  }
}

/** Moves what does not depend on an arrow's parameters out of it, and turns searches inside arrows into binary ones. */
export function optimize(scope: Scope): Scope {
  return new Optimizer().scope(scope);
}
