// The Sprague-Grundy theorem: in normal play, a sum of impartial games that all end is won exactly when the XOR of
// their Grundy values is not 0. So a law of that form is proved by proving the value of one part.
import { LawError } from "../../lang/errors.js";
import { type Law, makeLaw } from "../../lang/law.js";
import { printExpr } from "../../lang/print.js";
import {
  array,
  arrow,
  binary,
  call,
  childrenOf,
  conditional,
  type Expr,
  indexed,
  isCall,
  isLiteral,
  literal,
  mapChildren,
  type Pattern,
  variable,
} from "../../lang/tree.js";
import type { Shape } from "../../rules/shapes.js";
import { namesOf } from "../../rules/shapes.js";

function isParts(expr: Expr): boolean {
  return expr.kind === "name" && expr.name === "a";
}

function mentionsName(expr: Expr, test: (name: string) => boolean): boolean {
  return (expr.kind === "name" && test(expr.name)) || childrenOf(expr).some((child) => mentionsName(child, test));
}

function hasArrow(expr: Expr): boolean {
  return expr.kind === "arrow" || childrenOf(expr).some(hasArrow);
}

function renamed(expr: Expr, names: ReadonlyMap<Pattern | null, Expr>): Expr {
  return (expr.kind === "name" && names.get(expr.name)) || mapChildren(expr, (child) => renamed(child, names));
}

/** In the names of one part, what `a` or `a.map(…)` gives for that part. */
function itemOf(list: Expr, shape: Shape): Expr | undefined {
  const fields = namesOf(shape).map(({ name }) => variable(name));
  const item = shape.kind === "tuple" ? array(fields) : fields[0];
  if (isParts(list)) return item;
  if (list.kind !== "call" || list.name !== "map" || !isParts(list.args[0])) return undefined;
  const [, change] = list.args;
  if (change?.kind !== "arrow" || change.params.length !== 1) return undefined;
  const [pattern] = change.params;
  if (![pattern].flat().includes("a") && mentionsName(change.body, (name) => name === "a")) return undefined;
  const nested = typeof pattern !== "string" && pattern.some(Array.isArray);
  if (nested || hasArrow(change.body)) return indexed(call("map", array([item]), change), literal(0));
  const pairs =
    typeof pattern === "string" ? [[pattern, item] as const] : pattern.map((name, at) => [name, fields[at]] as const);
  return renamed(change.body, new Map<Pattern | null, Expr>(pairs));
}

/** The number whose last bit `expr` is. */
function parityOf(expr: Expr): Expr | undefined {
  if (expr.kind !== "binary") return undefined;
  const { op, left, right } = expr;
  return (op === "%" && isLiteral(right, 2)) || (op === "&" && isLiteral(right, 1)) ? left : undefined;
}

/** What stands before `!= 0`, or the like, in a law that says that a number is not 0. */
function testedNumber(expr: Expr): Expr {
  if (expr.kind !== "binary") return expr;
  const { op, left, right } = expr;
  return ((op === "!=" || op === ">") && isLiteral(right, 0)) || (op === "==" && parityOf(left) && isLiteral(right, 1))
    ? left
    : expr;
}

function argumentsOf(expr: Expr | undefined, name: string, count: number): readonly Expr[] | undefined {
  return expr && isCall(expr, name) && expr.args.length === count ? expr.args : undefined;
}

function partExpr(total: Expr, shape: Shape): Expr | undefined {
  const inside = (expr: Expr, name: string): Expr | undefined => {
    const args = argumentsOf(expr, name, 1);
    return args && itemOf(args[0], shape);
  };
  const added = parityOf(total);
  if (!added) return inside(total, "xor");
  // The parity of a sum of natural numbers is the XOR of their parities. A negative one is made to fail the proof.
  const item = inside(added, "sum");
  if (item) return conditional(binary("<", item, literal(0)), literal(-1), binary("%", item, literal(2)));
  const counted = argumentsOf(added, "count", 2) ?? argumentsOf(argumentsOf(added, "length", 1)?.[0], "filter", 2);
  const test = counted && itemOf(call("map", ...counted), shape);
  return test && conditional(test, literal(1), literal(0));
}

/** The Grundy law of one part from which `law`, of the whole sum, would follow. */
export function lawOfPart(law: Law, part: Shape, grundy: boolean): Law | undefined {
  const expr = partExpr(grundy ? law.expr : testedNumber(law.expr), part);
  try {
    return expr && makeLaw(expr, part);
  } catch (error) {
    if (error instanceof LawError) return undefined;
    throw error;
  }
}

/** When Alice wins a sum of parts whose Grundy value is `law`. */
export function lawOfSum({ expr, shape }: Law): string {
  const names = namesOf(shape).map(({ name }) => name);
  const plain = shape.kind === "int" && expr.kind === "name";
  const values = plain
    ? variable("a")
    : call("map", variable("a"), arrow([shape.kind === "int" ? names[0] : names], expr));
  return printExpr(binary("!=", call("xor", values), literal(0)));
}
