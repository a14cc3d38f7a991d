// Makes expressions, and folds those whose value is plain to see.
import {
  BOOL,
  type Constant,
  type Expr,
  INT,
  LETTER,
  listOf,
  type Operation,
  REAL,
  type Routine,
  TEXT,
  type Type,
  type Variable,
} from "./form.js";
import type { Op } from "./operations.js";

function typeOfConstant(value: Constant): Type {
  if (typeof value === "string") return value.length === 1 ? LETTER : TEXT;
  if (typeof value === "boolean") return BOOL;
  return typeof value === "bigint" || Number.isInteger(value) ? INT : REAL;
}

export function literal(value: Constant, type: Type = typeOfConstant(value)): Expr {
  return { kind: "literal", value: value === 0 ? 0 : value, type };
}

export const [TRUE, FALSE, ZERO, ONE] = [true, false, 0, 1].map((value) => literal(value));

export function ref(variable: Variable): Expr {
  return { kind: "variable", variable, type: variable.type };
}

export function call(routine: Routine, args: readonly Expr[]): Expr {
  return { kind: "call", routine, args, type: routine.results[0] ?? BOOL };
}

export function isOp(expr: Expr, ...ops: Op[]): expr is Operation & { op: string } {
  return expr.kind === "op" && ops.includes(expr.op);
}

/** Whether `expr` makes a list or a map that nothing else holds. */
export function isFresh(expr: Expr): boolean {
  return isOp(expr, "list", "map", "filled", "with", "without", "slice", "concat", "keys", "split");
}

export function isVariable(expr: Expr, variable: Variable): boolean {
  return expr.kind === "variable" && expr.variable === variable;
}

/** The value of a literal, or of a global that is one. */
export function constantOf(expr: Expr): Constant | undefined {
  const known = expr.kind === "variable" && !expr.variable.mutable ? expr.variable.initial : expr;
  return known?.kind === "literal" ? known.value : undefined;
}

export function sameExpr(a: Expr, b: Expr): boolean {
  if (a.kind === "literal") return b.kind === "literal" && a.value === b.value;
  if (a.kind === "variable") return isVariable(b, a.variable);
  if (a.kind === "call" || b.kind !== "op") return a === b;
  return a.op === b.op && a.args.length === b.args.length && a.args.every((arg, at) => sameExpr(arg, b.args[at]));
}

/** The value that stands in a variable until it has one. */
export function zeroOf(type: Type): Expr {
  if (type.kind === "tuple") return op("tuple", ...type.fields.map(zeroOf));
  if (type.kind === "list" || type.kind === "map" || type.kind === "ids") return typed(type.kind, type);
  if (type.kind === "cells") return typed("cells", type, ZERO, ZERO);
  return literal({ int: 0, real: 0, bool: false, letter: " ", text: "" }[type.kind], type);
}

const RESULTS = new Map<string, Type>(
  (
    [
      [BOOL, "== != < <= > >= && || ! inRange has atEnd skip"],
      [INT, "floor whole toInt code parse find length indexOf idOf readInt"],
      [REAL, "toReal"],
      [LETTER, "letter"],
      [TEXT, "toText decimal join readWord"],
      [listOf(TEXT), "split"],
      [{ kind: "tuple", fields: [INT, INT] }, "match"],
      [{ kind: "ids" }, "ids"],
    ] as [Type, string][]
  ).flatMap(([type, ops]) => ops.split(" ").map((name) => [name, type] as const)),
);

function itemType(type: Type): Type {
  return type.kind === "list" ? type.item : type.kind === "text" ? LETTER : type.kind === "map" ? type.value : INT;
}

function resultOf(name: Op, args: readonly Expr[]): Type {
  const [first, second] = args;
  if (name === "tuple") return { kind: "tuple", fields: args.map(({ type }) => type) };
  if (name === "?:" || name === "given") return second.type;
  if (name === "filled") return listOf(second.type);
  if (name === "field" && first.type.kind === "tuple") return first.type.fields[constantOf(second) as number];
  if (name === "keys" && first.type.kind === "map") return listOf(first.type.key);
  if (name === "index" || name === "item" || name === "get" || name === "pop") return itemType(first.type);
  return RESULTS.get(name) ?? first.type;
}

/** An operation whose type its arguments do not give, such as an empty list. */
export function typed(name: Op, type: Type, ...args: Expr[]): Expr {
  return { kind: "op", op: name, args, type };
}

// biome-ignore lint/suspicious/noExplicitAny: each operation is folded on the constants that its types allow
const FOLDS: Partial<Record<Op, (a: any, b: any) => Constant>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "**": (a, b) => a ** b,
  negate: (a) => -a,
  min: Math.min,
  max: Math.max,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "!": (a) => !a,
  toInt: Number,
  toReal: (a) => a,
  toText: (a) => a,
  concat: (a, b) => a + b,
  length: (a) => a.length,
  code: (a) => a.charCodeAt(0),
};

const OPPOSITES: Partial<Record<Op, Op>> = { "==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

/** Whether `expr` chooses among literals, as the name of the player does. */
export function isChoice(expr: Expr): boolean {
  return expr.kind === "literal" || (isOp(expr, "?:") && expr.args.slice(1).every(isChoice));
}

function conditional(test: Expr, yes: Expr, no: Expr): Expr | undefined {
  if (test.kind === "literal") return test.value ? yes : no;
  if (sameExpr(yes, no)) return yes;
  if (isOp(test, "!")) return op("?:", test.args[0], no, yes);
  if (yes.type.kind !== "bool") return undefined;
  if (yes.kind === "literal") return yes.value ? op("||", test, no) : op("&&", op("!", test), no);
  if (no.kind === "literal") return no.value ? op("||", op("!", test), yes) : op("&&", test, yes);
  return undefined;
}

function simplified(name: Op, args: readonly Expr[]): Expr | undefined {
  const [a, b, c] = args;
  if (name in OPPOSITES && a.kind === "variable" && a.type.kind !== "real" && sameExpr(a, b))
    return literal(name !== "!=" && name.endsWith("="));
  const is = (expr: Expr, value: Constant): boolean => expr.kind === "literal" && expr.value === value;
  switch (name) {
    case "?:":
      return conditional(a, b, c);
    case "promised":
      return a.kind === "literal" ? a : undefined;
    case "given":
      return is(a, true) ? b : undefined;
    case "&&":
    case "||":
      if (is(a, name === "||") || is(b, name === "&&")) return a;
      return a.kind === "literal" || b.kind === "literal" ? b : undefined;
    case "!": {
      // A comparison with NaN is false either way round, so reals keep their negation.
      const opposite = a.kind === "op" && a.args[0]?.type.kind !== "real" && OPPOSITES[a.op];
      if (isOp(a, "&&", "||") && a.args.some((arg) => isOp(arg, "!")))
        return op(a.op === "&&" ? "||" : "&&", ...a.args.map((arg) => op("!", arg)));
      return isOp(a, "!") ? a.args[0] : opposite ? op(opposite, ...(a as Operation).args) : undefined;
    }
    case "==":
    case "!=":
      if (a.type.kind === "bool" && b.kind === "literal") return b.value === (name === "==") ? a : op("!", a);
      if (!isChoice(a) || !isChoice(b)) return undefined;
      if (isOp(a, "?:")) return op("?:", a.args[0], op(name, a.args[1], b), op(name, a.args[2], b));
      return isOp(b, "?:") ? op(name, b, a) : undefined;
    case "+":
    case "-":
      if (name === "+" && b.kind === "literal" && b.type.kind === "int" && (b.value as number) < 0)
        return op("-", a, op("negate", b));
      return is(b, 0) ? a : name === "+" && is(a, 0) ? b : undefined;
    case "*":
      return is(b, 1) ? a : is(a, 1) ? b : undefined;
    case "concat":
      return is(a, "") ? b : is(b, "") ? a : undefined;
    case "floor":
    case "whole":
      if (isOp(a, "toReal")) return a.args[0];
      return isOp(a, "/") && a.args.every(isWhole)
        ? op(name === "floor" ? "floorDiv" : "exactDiv", ...a.args.map((arg) => op("whole", arg)))
        : a.kind === "literal" && isWhole(a)
          ? literal(a.value)
          : undefined;
    case "field":
      return isOp(a, "tuple") ? a.args[constantOf(b) as number] : undefined;
    case "tuple": {
      const whole = a && isOp(a, "field") ? a.args[0] : undefined;
      const taken = (arg: Expr, at: number): boolean =>
        isOp(arg, "field") && arg.args[0] === whole && is(arg.args[1], at);
      return whole?.type.kind === "tuple" && whole.type.fields.length === args.length && args.every(taken)
        ? whole
        : undefined;
    }
    default:
      return undefined;
  }
}

export function isWhole(real: Expr): boolean {
  return isOp(real, "toReal") || (real.kind === "literal" && Number.isSafeInteger(real.value));
}

export function op(name: Op, ...args: Expr[]): Expr {
  const type = resultOf(name, args);
  if (name === "negate" && args[0].kind === "literal" && typeof args[0].value === "bigint")
    return literal(-args[0].value);
  const values = args.map((arg) => (arg.kind === "literal" && typeof arg.value !== "bigint" ? arg.value : undefined));
  const folded = values.includes(undefined) ? undefined : FOLDS[name]?.(...(values as [Constant, Constant]));
  if (folded !== undefined && (type.kind !== "int" || Number.isSafeInteger(folded)) && !Number.isNaN(folded))
    return literal(folded, type);
  return simplified(name, args) ?? typed(name, type, ...args);
}

export function field(tuple: Expr, index: number): Expr {
  return op("field", tuple, literal(index));
}

/** `expr` with other arguments, folded again. */
export function withArgs(expr: Expr, args: Expr[]): Expr {
  if (expr.kind === "call") return { ...expr, args };
  if (expr.kind !== "op") return expr;
  const made = isOp(expr, "list", "map", "cells", "ids") ? { ...expr, args } : op(expr.op, ...args);
  return expr.range && !made.range ? { ...made, range: expr.range } : made;
}
