// Bounds every whole number. That puts in the checks against overflow, and takes out those that cannot fail.
import { isOp, literal, op, ref, TRUE, typed, withArgs, ZERO } from "./build.js";
import { type Fact, type Facts, factsFrom, follows, narrowed, ordered, truthOf } from "./facts.js";
import {
  type Block,
  type Expr,
  type Integers,
  isLaw,
  isUnchecked,
  LARGEST,
  type Operation,
  type Range,
  type Routine,
  type Stmt,
  sameType,
  type Type,
  type Variable,
} from "./form.js";
import { assignedIn, exprsIn, exprsOf, hasEffects, leaves, partsOf, statementsIn, variablesIn } from "./walk.js";

const INT32: Range = { low: -(2 ** 31), high: 2 ** 31 - 1 };
const LENGTHS: Range = { low: 0, high: INT32.high };
/** A number may creep past `LARGEST` by small steps, since wrapping would then take trillions of them. */
const HELD = LARGEST + 2 ** 20;
const WRAPS = 2 ** 63 - 2 ** 40;
/** These keep their arguments, which must therefore be no larger than a variable. */
const KEEPS = ["list", "filled", "with", "store", "push", "put", "tuple", "cells", "grown"] as const;
/** These show the last digits of a number, where JavaScript's would differ past 2^53. */
const LAST_DIGITS = ["%", "&", "|", "^", "~", "<<", ">>", ">>>", "decimal"] as const;

const span = (...values: number[]): Range => {
  const known = values.map((value) => value || 0);
  return { low: Math.min(...known), high: Math.max(...known) };
};
const sizeOf = ({ low, high }: Range): number => Math.max(-low, high);
const rangeOf = (expr: Expr): Range => expr.range ?? { low: -Infinity, high: Infinity };

export function fits(expr: Expr, { low, high }: Range = INT32): boolean {
  return rangeOf(expr).low >= low && rangeOf(expr).high <= high;
}

export function isNatural(expr: Expr): boolean {
  return rangeOf(expr).low >= 0;
}

function bitsRange({ op: name, args }: Operation, exact: boolean): Range | undefined {
  const [a, b] = args.map(rangeOf);
  const small = args.map((arg) => (exact ? isNatural(arg) : fits(arg, LENGTHS)));
  if (name === "&" && small.includes(true))
    return span(0, Math.min(...[a, b].flatMap(({ high }, at) => (small[at] ? [high] : []))));
  if ((name === "|" || name === "^") && !small.includes(false))
    return span(0, 2 ** Math.ceil(Math.log2(Math.max(a.high, b.high) + 2)) - 1);
  if ((name === ">>" || name === ">>>") && small[0]) return span(0, a.high);
  if (name === "<<" && !small.includes(false) && (exact || a.high * 2 ** b.high <= INT32.high))
    return span(0, a.high * 2 ** b.high);
  return exact ? undefined : name === ">>>" ? span(0, 2 ** 32 - 1) : INT32;
}

/** Undefined where it may be anything that a variable can hold. */
function operationRange(expr: Operation, facts: Facts, exact: boolean): Range | undefined {
  const [a, b, c] = expr.args.map(rangeOf);
  const signed = (high: number, ...of: Range[]): Range => span(of.some(({ low }) => low < 0) ? -high : 0, high);
  switch (expr.op) {
    case "+":
      return span(a.low + b.low, a.high + b.high);
    case "-": {
      const gap = [1, 0].find((least) => follows(facts, expr.args[1], expr.args[0], least)) ?? -Infinity;
      return { low: Math.max(a.low - b.high, gap), high: a.high - b.low };
    }
    case "*":
      return span(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
    case "%":
      return signed(Math.min(sizeOf(a), sizeOf(b)), a);
    case "floorDiv":
    case "exactDiv":
      return signed(sizeOf(a), a, b);
    case "**":
      return a.low >= 0 ? span(Math.min(a.low, 1), exact ? Infinity : LARGEST) : undefined;
    case "negate":
      return span(-a.low, -a.high);
    case "abs":
      return span(0, sizeOf(a));
    case "min":
    case "max":
      return span(Math[expr.op](a.low, b.low), Math[expr.op](a.high, b.high));
    case "?:":
      return span(b.low, b.high, c.low, c.high);
    case "given":
      return b;
    case "checked":
    case "within":
      return span(Math.max(a.low, -(b?.high ?? LARGEST)), Math.min(a.high, b?.high ?? LARGEST));
    case "toInt":
      return span(0, 1);
    case "code":
      return span(0, 0xffff);
    case "mulMod":
      return span(0, c.high);
    case "promised":
      return span(Math.max(a.low, 0), Math.min(a.high, b?.high ?? Infinity));
    case "length":
    case "idOf":
      return LENGTHS;
    case "find":
    case "indexOf":
      return span(-1, LENGTHS.high);
    case "index":
    case "item": {
      const { type } = expr.args[0];
      return type.kind === "cells" && type.bits < 64 ? INT32 : undefined;
    }
    default:
      return /^[&|^~<>]/.test(expr.op) ? bitsRange(expr, exact) : undefined;
  }
}

/** TRUE, where a comparison follows from what is known and could not stop the program. */
function decided(name: string, [a, b]: readonly Expr[], facts: Facts): Expr | undefined {
  const isPlain = [a, b]
    .flatMap((side) => partsOf(side))
    .every((part) => !("args" in part) || isOp(part, "+", "-", "promised", "length"));
  const gap = Number(name.length === 1);
  return isPlain && (name.startsWith("<") ? follows(facts, a, b, gap) : follows(facts, b, a, gap)) ? TRUE : undefined;
}

class Bounds {
  /** Whether a number turned out to be lower than was assumed of it. */
  changed = false;
  private readonly integers: Integers;
  private readonly any: Range;
  /** The types of the lists that are ever made shorter. */
  private readonly shrinking: readonly Type[];
  /** The least value so far of what is set in several places: a mutable variable, a parameter or a result. */
  private readonly lows = new Map<Variable | Routine, number[]>();
  private readonly constants = new Map<Variable, Range>();
  /** Variables that hold a product, which JavaScript may have rounded. */
  private readonly products = new Set<Variable>();
  private routine!: Routine;

  constructor(routines: readonly Routine[], entries: readonly Routine[], integers: Integers) {
    this.integers = integers;
    this.any = isUnchecked(integers) ? span(-Infinity, Infinity) : span(-LARGEST, LARGEST);
    const all = routines.flatMap(({ body }) => exprsIn(body));
    this.shrinking = all.flatMap((expr) =>
      isOp(expr, "pop", "splice", "erase", "refill", "clear") ? [expr.args[0].type] : [],
    );
    for (const param of entries.flatMap(({ params }) => params)) this.lows.set(param, [this.any.low]);
    for (const routine of routines) if (routine.external) this.lows.set(routine, [this.any.low]);
  }

  body(routine: Routine): Block {
    this.routine = routine;
    return this.block(routine.body, []).block;
  }

  /** Few values are tried, so that this comes to an end. */
  private lower(owner: Variable | Routine, value: Expr, at = 0): void {
    if (value.type.kind !== "int") return;
    const lows = this.lows.get(owner) ?? [];
    const low = [1, 0].find((step) => step <= rangeOf(value).low) ?? this.any.low;
    if (low >= (lows[at] ?? 1)) return;
    lows[at] = low;
    this.lows.set(owner, lows);
    this.changed = true;
  }

  private assumed(owner: Variable | Routine, at = 0): Range {
    return { low: this.lows.get(owner)?.[at] ?? 1, high: this.any.high };
  }

  private ofVariable(variable: Variable): Range {
    const { initial, range, mutable } = variable;
    if (range) return range;
    if (initial && !mutable) return initial.kind === "literal" ? span(Number(initial.value)) : this.any;
    if (initial) this.lower(variable, this.expr(initial, []));
    return this.constants.get(variable) ?? this.assumed(variable);
  }

  private held(expr: Expr): Expr {
    if (expr.type.kind !== "int" || isUnchecked(this.integers) || sizeOf(rangeOf(expr)) <= HELD) return expr;
    return this.ranged(typed("checked", expr.type, expr), []);
  }

  private isProduct(expr: Expr): boolean {
    if (expr.kind === "variable") return this.products.has(expr.variable);
    if (expr.kind !== "op" || fits(expr, span(-(2 ** 53), 2 ** 53))) return false;
    return (
      isOp(expr, "*", "**") ||
      (isOp(expr, "+", "-", "negate", "checked", "?:") && expr.args.some((arg) => this.isProduct(arg)))
    );
  }

  private ranged(expr: Expr, facts: Facts): Expr {
    if (expr.type.kind !== "int") return expr;
    if (expr.kind === "literal") return { ...expr, range: span(Number(expr.value)) };
    const range =
      expr.kind === "variable"
        ? this.ofVariable(expr.variable)
        : expr.kind === "call"
          ? this.assumed(expr.routine)
          : (operationRange(expr, facts, isLaw(this.integers)) ?? this.any);
    return { ...expr, range: narrowed(facts, expr, range) };
  }

  private expr(expr: Expr, facts: Facts): Expr {
    const truth = expr.kind === "variable" && expr.type.kind === "bool" ? truthOf(facts, expr) : undefined;
    if (truth !== undefined) return literal(truth);
    if (!("args" in expr)) return this.ranged(expr, facts);
    const first = expr.args.slice(0, 1).map((arg) => this.expr(arg, facts));
    const given = (at: number): Facts =>
      isOp(expr, "&&", "||", "?:") ? [...facts, ...factsFrom(first[0], expr.op !== "||" && at === 0)] : facts;
    let args = [...first, ...expr.args.slice(1).map((arg, at) => this.expr(arg, given(at)))];
    if (expr.kind === "call" || isOp(expr, ...KEEPS)) args = args.map((arg) => this.held(arg));
    if (expr.kind === "call") for (const [at, arg] of args.entries()) this.lower(expr.routine.params[at], arg);
    if (this.integers === "rules" && isOp(expr, ...LAST_DIGITS) && this.isProduct(args[0]))
      args[0] = this.ranged(op("within", args[0], this.ranged(literal(2n ** 53n), [])), []);
    if (isOp(expr, "index", "inRange") && args[0].type.kind !== "cells") return this.access(expr, args, facts);
    const settled = isOp(expr, "<", "<=", ">", ">=") && args[0].type.kind === "int" && decided(expr.op, args, facts);
    if (settled) return settled;
    const made = withArgs(expr, args);
    const result = made.range ? made : this.ranged(made, facts);
    if (isUnchecked(this.integers) || !isOp(result, "+", "-", "*") || sizeOf(rangeOf(result)) <= WRAPS) return result;
    if (result.type.kind !== "int") return result;
    return result.op === "*"
      ? this.held(result)
      : this.ranged(
          withArgs(
            result,
            args.map((arg) => this.held(arg)),
          ),
          facts,
        );
  }

  private access(expr: Operation, [list, index]: readonly Expr[], facts: Facts): Expr {
    const length = this.ranged(op("length", list), facts);
    const [above, below] = [isNatural(index), follows(facts, index, length, 1)];
    if (expr.op === "index") return this.ranged(op(above && below ? "item" : "index", list, index), facts);
    if (above) return below ? TRUE : op("<", index, length);
    return below ? op(">=", index, this.ranged(ZERO, [])) : op("inRange", list, index);
  }

  /** The facts that still hold after `block` may have run. */
  private surviving(facts: Facts, block: Block): Facts {
    const assigned = assignedIn(block);
    const acts = statementsIn(block).some(
      (stmt) => stmt.kind === "yield" || stmt.kind === "forEach" || exprsOf(stmt).some(hasEffects),
    );
    if (assigned.size === 0 && !acts) return facts;
    const isFixed = (expr: Expr): boolean =>
      !isOp(expr, "length", "index", "item", "get", "indexOf", "has") || expr.args[0].type.kind === "text";
    const onlyGrows = (expr: Expr): boolean =>
      isOp(expr, "length") &&
      expr.args[0].kind === "variable" &&
      expr.args[0].type.kind === "list" &&
      !this.shrinking.some((type) => sameType(type, expr.args[0].type));
    const holds = ({ less, more }: Fact): boolean => {
      const parts = [...partsOf(less), ...partsOf(more)];
      if (
        variablesIn(parts).some((variable) => assigned.has(variable) || (acts && variable.initial && variable.mutable))
      )
        return false;
      return !acts || parts.every((part) => isFixed(part) || (part === more && onlyGrows(part)));
    };
    return facts.filter(holds);
  }

  private block(block: Block, given: Facts): { block: Block; facts: Facts } {
    let facts = given;
    const done = block.map((stmt) => {
      const next = this.statement(stmt, facts);
      facts = next.facts;
      return next.stmt;
    });
    return { block: done, facts };
  }

  private statement(stmt: Stmt, facts: Facts): { stmt: Stmt; facts: Facts } {
    const after = this.surviving(facts, [stmt]);
    switch (stmt.kind) {
      case "let":
      case "assign": {
        const { variable } = stmt;
        const value = this.held(this.expr(stmt.value, facts));
        if (this.isProduct(value) && !this.products.has(variable)) this.changed = Boolean(this.products.add(variable));
        if (variable.mutable) this.lower(variable, value);
        else if (value.range) this.constants.set(variable, value.range);
        const named =
          !variable.mutable && isOp(value, "length", "min", "-")
            ? ordered(this.ranged(ref(variable), []), value, 0)
            : [];
        return { stmt: { ...stmt, value }, facts: [...after, ...named] };
      }
      case "do":
        return { stmt: { ...stmt, value: this.expr(stmt.value, facts) }, facts: after };
      case "return":
      case "yield": {
        const values = stmt.values.map((value) => this.held(this.expr(value, facts)));
        for (const [at, value] of values.entries()) this.lower(this.routine, value, at);
        return { stmt: { ...stmt, values }, facts: after };
      }
      case "if": {
        const test = this.expr(stmt.test, facts);
        const [yes, no] = [stmt.body, stmt.otherwise].map((arm, at) =>
          this.block(arm, [...facts, ...factsFrom(test, at === 0)]),
        );
        const rest = leaves(yes.block) ? no.facts : leaves(no.block) ? yes.facts : after;
        return { stmt: { ...stmt, test, body: yes.block, otherwise: no.block }, facts: rest };
      }
      case "loop": {
        const test = this.expr(stmt.test, after);
        const inside = [...after, ...factsFrom(test, true)];
        const [body, step] = [this.block(stmt.body, inside), this.block(stmt.step, this.surviving(inside, stmt.body))];
        return { stmt: { ...stmt, test, body: body.block, step: step.block }, facts: after };
      }
      case "forOf":
      case "forEach": {
        const value = this.expr(stmt.value, facts);
        let inside = after;
        if (stmt.kind === "forOf") {
          this.constants.set(stmt.index, LENGTHS).set(stmt.item, this.any);
          inside = [...after, ...ordered(this.ranged(ref(stmt.index), []), this.ranged(op("length", value), []), 1)];
        } else if (value.kind === "call") {
          for (const [at, variable] of stmt.variables.entries())
            this.constants.set(variable, this.assumed(value.routine, at));
        }
        return { stmt: { ...stmt, value, body: this.block(stmt.body, inside).block }, facts: after };
      }
      case "block":
        return { stmt: { ...stmt, body: this.block(stmt.body, facts).block }, facts: after };
      default:
        return { stmt, facts };
    }
  }
}

/** Numbers are first taken to be positive, and the walk is repeated until nothing contradicts what is assumed. */
export function boundNumbers(routines: readonly Routine[], entries: readonly Routine[], integers: Integers): void {
  const bounds = new Bounds(routines, entries, integers);
  let bodies: Block[];
  do {
    bounds.changed = false;
    bodies = routines.toReversed().map((routine) => bounds.body(routine));
  } while (bounds.changed);
  for (const [at, routine] of routines.toReversed().entries()) routine.body = bodies[at];
}
