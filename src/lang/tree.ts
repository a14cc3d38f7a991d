// The one syntax tree of laws. It is plain data, and it may be built by hand: `makeLaw` checks its types.
import type { Integer } from "../rules/integer.js";

export type ArithmeticOperator = "+" | "-" | "*" | "%" | "**" | "^" | "&" | "|" | "<<" | ">>";
export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type BinaryOperator = ArithmeticOperator | Comparison | "&&" | "||";

/** Offsets into the text of a law. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An arrow's parameter: a name, or a tuple taken apart. A hole is null. */
export type Pattern = string | readonly (Pattern | null)[];

export type Expr = { readonly at?: Span | undefined } & (
  | { readonly kind: "literal"; readonly value: Integer | boolean | string }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "array"; readonly items: readonly Expr[] }
  | { readonly kind: "unary"; readonly op: "-" | "!" | "~"; readonly operand: Expr }
  | { readonly kind: "binary"; readonly op: BinaryOperator; readonly left: Expr; readonly right: Expr }
  /** `floor(left / right)` or `ceil(left / right)`: the only division. */
  | { readonly kind: "divide"; readonly round: "floor" | "ceil"; readonly left: Expr; readonly right: Expr }
  | { readonly kind: "conditional"; readonly test: Expr; readonly yes: Expr; readonly no: Expr }
  | { readonly kind: "index"; readonly list: Expr; readonly index: Expr }
  /** A function, a method or `length`. What stands before the dot is the first argument. */
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expr[] }
  /** Stands only as an argument. */
  | { readonly kind: "arrow"; readonly params: readonly Pattern[]; readonly body: Expr }
);

export type ExprOf<Kind extends Expr["kind"]> = Extract<Expr, { kind: Kind }>;

export const OPPOSITES: Partial<Record<BinaryOperator, BinaryOperator>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

export function literal(value: Integer | boolean | string): Expr {
  return { kind: "literal", value };
}

export function variable(name: string): Expr {
  return { kind: "name", name };
}

export function array(items: readonly Expr[]): Expr {
  return { kind: "array", items };
}

export function unary(op: "-" | "!" | "~", operand: Expr): Expr {
  return { kind: "unary", op, operand };
}

export function binary(op: BinaryOperator, left: Expr, right: Expr): Expr {
  return { kind: "binary", op, left, right };
}

export function divide(round: "floor" | "ceil", left: Expr, right: Expr): Expr {
  return { kind: "divide", round, left, right };
}

export function conditional(test: Expr, yes: Expr, no: Expr): Expr {
  return { kind: "conditional", test, yes, no };
}

export function indexed(list: Expr, index: Expr): Expr {
  return { kind: "index", list, index };
}

export function call(name: string, ...args: Expr[]): Expr {
  return { kind: "call", name, args };
}

export function isLiteral(expr: Expr, value: unknown): boolean {
  return expr.kind === "literal" && expr.value === value;
}

export function isCall<Name extends string>(expr: Expr, ...names: Name[]): expr is ExprOf<"call"> & { name: Name } {
  return expr.kind === "call" && names.includes(expr.name as Name);
}

export function isBinary<Op extends BinaryOperator>(expr: Expr, ...ops: Op[]): expr is ExprOf<"binary"> & { op: Op } {
  return expr.kind === "binary" && ops.includes(expr.op as Op);
}

export function arrow(params: readonly Pattern[], body: Expr): Expr {
  return { kind: "arrow", params, body };
}

/** The direct subexpressions, left to right. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "literal":
    case "name":
      return [];
    case "array":
      return expr.items;
    case "unary":
      return [expr.operand];
    case "binary":
    case "divide":
      return [expr.left, expr.right];
    case "conditional":
      return [expr.test, expr.yes, expr.no];
    case "index":
      return [expr.list, expr.index];
    case "call":
      return expr.args;
    case "arrow":
      return [expr.body];
  }
}

/** `expr` with `change` applied to each direct subexpression. */
export function mapChildren(expr: Expr, change: (child: Expr) => Expr): Expr {
  switch (expr.kind) {
    case "literal":
    case "name":
      return expr;
    case "array":
      return { ...expr, items: expr.items.map((item) => change(item)) };
    case "unary":
      return { ...expr, operand: change(expr.operand) };
    case "binary":
    case "divide":
      return { ...expr, left: change(expr.left), right: change(expr.right) };
    case "conditional":
      return { ...expr, test: change(expr.test), yes: change(expr.yes), no: change(expr.no) };
    case "index":
      return { ...expr, list: change(expr.list), index: change(expr.index) };
    case "call":
      return { ...expr, args: expr.args.map((arg) => change(arg)) };
    case "arrow":
      return { ...expr, body: change(expr.body) };
  }
}
