import type { Shape } from "../rules/shapes.js";
import { namesOf } from "../rules/shapes.js";
import { FUNCTIONS, OVERLOADS } from "./functions.js";
import type { BinaryOperator, Expr, ExprOf, Pattern } from "./tree.js";
import { binary, call, childrenOf, divide, literal, mapChildren, variable } from "./tree.js";

/** How tightly JavaScript binds each operator. */
export const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  "||": 2,
  "&&": 3,
  "|": 4,
  "^": 5,
  "&": 6,
  "==": 7,
  "!=": 7,
  "<": 8,
  "<=": 8,
  ">": 8,
  ">=": 8,
  "<<": 9,
  ">>": 9,
  "+": 10,
  "-": 10,
  "*": 11,
  "%": 11,
  "**": 12,
};

export const UNARY = 13;

const BITS = ["|", "^", "&", "<<", ">>"];

function isComparison(op: BinaryOperator): boolean {
  return PRECEDENCE[op] === PRECEDENCE["=="] || PRECEDENCE[op] === PRECEDENCE["<"];
}

/** Whether `inner`, on one side of `outer`, needs parentheses, or would surprise a reader without them. */
export function needsParentheses(outer: BinaryOperator, inner: BinaryOperator, side: "left" | "right"): boolean {
  if (outer === "**") return true;
  if (outer === inner && !isComparison(outer)) return side === "right";
  if (BITS.includes(outer) || BITS.includes(inner)) return true;
  if (outer === "||" && inner === "&&") return true;
  if (isComparison(outer) && isComparison(inner)) return true;
  if (PRECEDENCE[outer] === PRECEDENCE[inner]) return side === "right" || PRECEDENCE[outer] === PRECEDENCE["*"];
  return PRECEDENCE[inner] < PRECEDENCE[outer];
}

function isSigned(expr: Expr): boolean {
  return expr.kind === "unary" || (expr.kind === "literal" && typeof expr.value !== "string" && Number(expr.value) < 0);
}

function wrap(expr: Expr, needed: boolean): string {
  return needed || expr.kind === "conditional" || expr.kind === "arrow" ? `(${printExpr(expr)})` : printExpr(expr);
}

function operand(expr: Expr, outer: BinaryOperator, side: "left" | "right"): string {
  return wrap(expr, expr.kind === "binary" ? needsParentheses(outer, expr.op, side) : outer === "**" && isSigned(expr));
}

function tight(expr: Expr): string {
  return wrap(expr, expr.kind === "binary" || isSigned(expr));
}

function printPattern(pattern: Pattern | null): string {
  return typeof pattern === "string" ? pattern : pattern ? `[${pattern.map(printPattern).join(", ")}]` : "";
}

function printAll(exprs: readonly Expr[]): string {
  return exprs.map((expr) => printExpr(expr)).join(", ");
}

function printCall({ name, args }: ExprOf<"call">): string {
  const [first, ...rest] = args;
  if (name === "floorPhi" && args.length === 1) return `floor(${printExpr(binary("*", first, variable("phi")))})`;
  if (name === "floorRoot" && args.length === 2)
    return `floor(${printExpr(binary("*", first, call("sqrt", rest[0])))})`;
  const [id] = OVERLOADS.get(name) ?? [];
  const isField = id ? FUNCTIONS[id].yields && FUNCTIONS[id].params.length > 1 && id !== "again" : name !== "sqrt";
  const property = args.length === 1 && (name === "length" || isField);
  if (!first || !(property || FUNCTIONS[id]?.method)) return `${name}(${printAll(args)})`;
  return `${tight(first)}.${name}${property ? "" : `(${printAll(rest)})`}`;
}

function bindsPhi(expr: Expr): boolean {
  return (
    (expr.kind === "arrow" && (expr.params as unknown[]).flat(Infinity).includes("phi")) ||
    childrenOf(expr).some(bindsPhi)
  );
}

function withPhiAsRoot(given: Expr): Expr {
  const expr = mapChildren(given, withPhiAsRoot);
  if (expr.kind !== "call" || expr.name !== "floorPhi") return expr;
  const twice = binary("+", literal(1), call("sqrt", literal(5)));
  return divide("floor", binary("*", expr.args[0], twice), literal(2));
}

/** The text of a law over `shape`, which `parseLaw` reads back with the same meaning, even where a name is `phi`. */
export function printLaw(expr: Expr, shape: Shape): string {
  return printExpr(namesOf(shape).some(({ name }) => name === "phi") || bindsPhi(expr) ? withPhiAsRoot(expr) : expr);
}

export function printExpr(expr: Expr): string {
  switch (expr.kind) {
    case "literal":
      return typeof expr.value === "string" ? JSON.stringify(expr.value) : String(expr.value);
    case "name":
      return expr.name;
    case "array":
      return `[${printAll(expr.items)}]`;
    case "unary":
      return `${expr.op}${tight(expr.operand)}`;
    case "binary":
      return `${operand(expr.left, expr.op, "left")} ${expr.op} ${operand(expr.right, expr.op, "right")}`;
    case "divide":
      return `${expr.round}(${operand(expr.left, "*", "left")} / ${operand(expr.right, "*", "right")})`;
    case "conditional": {
      const no = expr.no.kind === "conditional" ? printExpr(expr.no) : wrap(expr.no, false);
      return `${wrap(expr.test, false)} ? ${wrap(expr.yes, false)} : ${no}`;
    }
    case "index":
      return `${tight(expr.list)}[${printExpr(expr.index)}]`;
    case "call":
      return printCall(expr);
    case "arrow":
      return `(${expr.params.map(printPattern).join(", ")}) => ${printExpr(expr.body)}`;
  }
}
