import type { Shape } from "../rules/shapes.js";
import { namesOf } from "../rules/shapes.js";
import { Fault } from "./errors.js";
import { FUNCTIONS, mayBeField, OVERLOADS } from "./functions.js";
import { nearest } from "./hints.js";
import { loopOf } from "./recur.js";
import {
  type Argument,
  applyIfFits,
  common,
  convert,
  describeParams,
  expect,
  type PendingArrow,
} from "./signatures.js";
import { apply, constant, reference, type Scope, type Term, type Variable } from "./terms.js";
import { type Expr, type ExprOf, literal, type Pattern, type Span } from "./tree.js";
import { BOOL, describeType, fieldsOf, INT, isScalar, listOf, rowOf, type Type, typeOfShape } from "./types.js";

interface Context {
  readonly names: ReadonlyMap<string, Term>;
  /** The type of one part, where the position may be a sum. */
  readonly part: Type | undefined;
  /** For each `recur` around, the innermost last: its number, and the calls of `again` that stand where they may. */
  readonly loops: readonly { readonly current: Term; readonly calls: readonly Expr[] }[];
}

/** The tests of a `recur` are written out twice, so each level may double the work. */
const MAX_LOOPS = 6;

const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];

function typeName({ name, at }: ExprOf<"name">, { names }: Context): Term {
  const term = names.get(name);
  if (term) return { ...term, at };
  if (OVERLOADS.has(name)) throw new Fault(`${name} is a function: write ${name}(…)`, at);
  if (name === "phi") throw new Fault("phi is not a whole number, so it stands only inside floor or ceil", at);
  throw new Fault(`unknown name ${name}; here a law may use ${[...names.keys()].join(", ")}`, at);
}

function typeArray(items: readonly Term[], at: Span | undefined): Term {
  const mixed = items.some((item) => item.type.kind === "int") && items.every((item) => isScalar(item.type));
  const fitted = mixed ? items.map((item) => expect(item, INT)) : items;
  return apply("array", rowOf(fitted.map((item) => item.type)), fitted, at);
}

function typeIndex(list: Term, index: Term, at: Span | undefined): Term {
  const fields = fieldsOf(list.type);
  if (fields && index.kind === "literal" && typeof index.value === "number") {
    if (index.value in fields) return apply("field", fields[index.value], [list, index], at);
    throw new Fault(`index ${index.value} is out of range, as the length is ${fields.length}`, at);
  }
  if (list.type.kind === "tuple") throw new Fault("these fields differ in type, so the index must be a number", at);
  const term = applyIfFits("index", [list, expect(index, INT)], at);
  if (term) return term;
  throw new Fault(`this is ${describeType(list.type)}, which has no items`, list.at);
}

function compareTerms(op: "==", left: Term, right: Term, at: Span | undefined): Term {
  const kinds = [left.type.kind, right.type.kind];
  if (kinds.includes("list") || kinds.includes("tuple")) {
    throw new Fault(`${op} compares numbers or text; for two lists, write same(a, b)`, at);
  }
  const type = kinds.includes("text") || ["==", "!="].includes(op) ? common(left.type, right.type) : INT;
  if (type && common(left.type, right.type)) return apply(op, BOOL, [expect(left, type), expect(right, type)], at);
  throw new Fault(`this compares text with a number; write a letter in quotes, as in s[0] == "1"`, at);
}

function alternatives(expr: Expr): Expr[] {
  return expr.kind === "binary" && expr.op === "||"
    ? [...alternatives(expr.left), ...alternatives(expr.right)]
    : [expr];
}

/** As in JavaScript, `&&` and `||` give one of their sides, which shows only where the result is used as a number. */
function typeLogic(expr: ExprOf<"binary">, context: Context, asCondition: boolean): Term {
  const sides = expr.op === "||" ? alternatives(expr) : [expr.left, expr.right];
  const terms = sides.map((side) => typeOf(side, context, asCondition));
  const tests = terms.map((term) => expect(term, BOOL));
  if (asCondition || terms.every((term) => term.type.kind === "bool")) {
    return tests.reduce((left, right) => apply(expr.op, BOOL, [left, right], expr.at));
  }
  const values = terms.map((term) => expect(term, INT));
  if (expr.op === "&&") return apply("?:", INT, [tests[0], values[1], constant(0)], expr.at);
  return values.reduceRight((rest, value, index) => apply("?:", INT, [tests[index], value, rest], expr.at));
}

function typeBinary(expr: ExprOf<"binary">, context: Context, asCondition: boolean): Term {
  const { op, at } = expr;
  if (op === "&&" || op === "||") return typeLogic(expr, context, asCondition);
  const left = typeOf(expr.left, context);
  const right = typeOf(expr.right, context);
  if (COMPARISONS.includes(op)) return compareTerms(op as "==", left, right, at);
  return (
    (op === "+" && applyIfFits("joinTexts", [left, right], at)) ||
    apply(op, INT, [expect(left, INT), expect(right, INT)], at)
  );
}

function typeConditional(expr: ExprOf<"conditional">, context: Context, asCondition: boolean): Term {
  const test = expect(typeOf(expr.test, context, true), BOOL);
  const yes = typeOf(expr.yes, context, asCondition);
  const no = typeOf(expr.no, context, asCondition);
  const type = asCondition ? BOOL : common(yes.type, no.type);
  if (type) return apply("?:", type, [test, expect(yes, type), expect(no, type)], expr.at);
  throw new Fault(`one branch is ${describeType(yes.type)}, and the other is ${describeType(no.type)}`, expr.at);
}

function bindPattern(pattern: Pattern | null, term: Term, names: Map<string, Term>, at: Span | undefined): void {
  if (typeof pattern === "string") names.set(pattern, term);
  else if (pattern) {
    for (const [index, inner] of pattern.entries()) {
      if (inner !== null) bindPattern(inner, typeIndex({ ...term, at }, constant(index), at), names, at);
    }
  }
}

function declare(pattern: Pattern | null, type: Type, names: Map<string, Term>, unpacks: boolean, at?: Span): Variable {
  const types = unpacks && Array.isArray(pattern) ? fieldsOf(type) : undefined;
  if (types && pattern && pattern.length <= types.length) {
    const fields = types.map((field, index) => declare(pattern[index] ?? null, field, names, false, at));
    return { name: "item", type, fields };
  }
  const variable = { name: typeof pattern === "string" ? pattern : "item", type };
  bindPattern(pattern, reference(variable), names, at);
  return variable;
}

function pendingArrow({ params: patterns, body: expr, at }: ExprOf<"arrow">, context: Context): PendingArrow {
  return (types, result, unpacks) => {
    if (patterns.length > types.length) throw new Fault(`this arrow may have at most ${types.length} parameters`, at);
    const names = new Map(context.names);
    // Every arrow gets all its parameters, so that the emitters see one form.
    const params = types.map((type, index) => declare(patterns[index] ?? null, type, names, unpacks, at));
    const found = typeOf(expr, { ...context, names }, result === BOOL);
    const body = result ? expect(found, result) : found;
    return { kind: "arrow", params, shared: [], body, type: body.type, at };
  };
}

/** Numbers and lists of numbers, as one list. */
function gather(args: readonly Term[]): Term {
  const lists: Term[] = [];
  let loose: Term[] = [];
  for (const [index, arg] of args.entries()) {
    if (!isScalar(arg.type)) lists.push(expect(arg, listOf(INT)));
    else if (loose.push(expect(arg, INT)) && !(index + 1 < args.length && isScalar(args[index + 1].type))) {
      lists.push(typeArray(loose, arg.at));
      loose = [];
    }
  }
  return lists.reduce((left, right) => apply("concat", listOf(INT), [left, right]));
}

function typeGrundy(args: readonly Argument[], at: Span | undefined, { part }: Context): Term {
  if (!part) throw new Fault("grundy() is the value of one part of a sum, and this game is not a sum", at);
  const [arg] = args;
  const fitted = args.length === 1 && typeof arg !== "function" ? convert(arg, part) : undefined;
  const fields = fieldsOf(part);
  if (fitted && (!fields || fields.length === fieldsOf(fitted.type)?.length)) return apply("grundy", INT, [fitted], at);
  const wanted = fields ? `a tuple of ${fields.length} fields` : describeType(part);
  throw new Fault(`grundy() takes one part of the sum, which is ${wanted}`, at);
}

function fieldNamed(name: string, args: readonly Argument[], at: Span | undefined): Term | undefined {
  const [tuple] = args;
  if (args.length !== 1 || typeof tuple === "function" || !("names" in tuple.type)) return undefined;
  const index = tuple.type.names?.indexOf(name) ?? -1;
  return index < 0 || !mayBeField(name) ? undefined : typeIndex(tuple, constant(index), at);
}

function typeRecur([start, step, ...rest]: readonly Expr[], at: Span | undefined, context: Context): Term {
  if (step?.kind !== "arrow" || step.params.length !== 1 || rest.length > 0) {
    throw new Fault("recur takes a number and an arrow, as in recur(n, (n) => n < 2 ? n : again(n - 2))", at);
  }
  if (context.loops.length >= MAX_LOOPS) throw new Fault(`recur is nested more than ${MAX_LOOPS} deep`, at);
  const first = expect(typeOf(start, context), INT);
  const loop = loopOf(step.body);
  const arrowOf = (expr: Expr, calls: readonly Expr[]): Term => {
    const names = new Map(context.names);
    const param = declare(step.params[0], INT, names, false, step.at);
    const body = typeOf(expr, { ...context, names, loops: [...context.loops, { current: reference(param), calls }] });
    return { kind: "arrow", params: [param], shared: [], body, type: body.type, at: step.at };
  };
  const [next, value] = [arrowOf(loop.next, loop.calls), arrowOf(loop.value ?? literal(false), [])];
  if (!isScalar(value.type)) {
    throw new Fault(`recur gives a number or a condition, but this is ${describeType(value.type)}`, step.body.at);
  }
  if (loop.logic && value.type.kind !== "bool") {
    throw new Fault("this recur gives a number, so again() cannot follow && or ||; use ?:", loop.logic.at);
  }
  return apply("recur", value.type, [first, next, value], at);
}

function typeAgain(expr: ExprOf<"call">, args: readonly Argument[], { loops }: Context): Term {
  const loop = loops.at(-1);
  if (!loop) throw new Fault("again() stands only inside the arrow of recur", expr.at);
  if (!loop.calls.includes(expr)) {
    const places = "as a branch of ?: or on the right of && or ||, with nothing left to do after it";
    throw new Fault(`again() stands only ${places}`, expr.at);
  }
  const [next] = args;
  if (args.length !== 1 || typeof next === "function") throw new Fault("again takes one number", expr.at);
  return apply("again", INT, [expect(next, INT), loop.current], expr.at);
}

function typeCall(expr: ExprOf<"call">, context: Context): Term {
  const { name, args: exprs, at } = expr;
  if (name === "recur" && exprs.length > 1) return typeRecur(exprs, at, context);
  const args = exprs.map((arg) => (arg.kind === "arrow" ? pendingArrow(arg, context) : typeOf(arg, context)));
  const field = fieldNamed(name, args, at);
  if (field) return field;
  const overloads = OVERLOADS.get(name);
  if (!overloads) throw new Fault(`unknown function ${name}${nearest(name)}`, at);
  if (name === "recur") return typeRecur(exprs, at, context);
  if (name === "again") return typeAgain(expr, args, context);
  if (name === "grundy") return typeGrundy(args, at, context);
  const { gathers } = FUNCTIONS[overloads[0]];
  if (gathers && args.length > 0 && args.every((arg) => typeof arg !== "function")) {
    return apply(overloads[0], INT, [gather(args)], at);
  }
  const [list, value] = args;
  const counts = ["count", "leading", "runs"].includes(name) && typeof list === "object" && list.type.kind === "text";
  if (counts && typeof value === "object" && value.kind === "literal" && String(value.value).length !== 1) {
    throw new Fault(`${name}() looks at single letters; for a longer word, use split or includes`, value.at);
  }
  for (const op of overloads) {
    const term = applyIfFits(op, args, at);
    if (term) return term;
  }
  const given = args.map((arg) => (typeof arg === "function" ? "an arrow" : describeType(arg.type))).join(", ");
  const wanted = gathers ? "a list or several numbers" : overloads.map(describeParams).join(" or ");
  throw new Fault(`${name} takes ${wanted}, not (${given})`, at);
}

/** With `asCondition`, only the truth of the result will be used. */
function typeOf(expr: Expr, context: Context, asCondition = false): Term {
  const { at } = expr;
  const inner = (child: Expr): Term => typeOf(child, context);
  switch (expr.kind) {
    case "literal":
      return { ...constant(expr.value), at };
    case "name":
      return typeName(expr, context);
    case "array":
      return typeArray(expr.items.map(inner), at);
    case "unary":
      if (expr.op === "!") return apply("!", BOOL, [expect(typeOf(expr.operand, context, true), BOOL)], at);
      return apply(expr.op === "-" ? "negate" : "~", INT, [expect(inner(expr.operand), INT)], at);
    case "binary":
      return typeBinary(expr, context, asCondition);
    case "divide":
      return apply(`${expr.round}Div`, INT, [expect(inner(expr.left), INT), expect(inner(expr.right), INT)], at);
    case "conditional":
      return typeConditional(expr, context, asCondition);
    case "index":
      return typeIndex(inner(expr.list), inner(expr.index), at);
    case "call":
      return typeCall(expr, context);
    case "arrow":
      throw new Fault("an arrow stands only as an argument, as in a.map((v) => …); write the law's body alone", at);
  }
}

/**
 * Checks the types of `expr` over positions of `shape`, or throws a `Fault`. The scope's parameters are `namesOf(shape)`,
 * and its body is converted to `result` if that is given.
 */
export function typeLaw(expr: Expr, shape: Shape, result?: Type): Scope {
  const params = namesOf(shape).map((field) => ({ name: field.name, type: typeOfShape(field.shape) }));
  const names = new Map(params.map((param) => [param.name, reference(param)]));
  const part = shape.kind === "multiset" ? typeOfShape(shape.item) : undefined;
  const body = typeOf(expr, { names, part, loops: [] }, result === BOOL);
  return { params, shared: [], body: result ? expect(body, result) : body };
}
