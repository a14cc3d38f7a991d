// Conditions that hold no other condition, as clauses.
import {
  type BinaryOperator,
  type Expr,
  type ExprOf,
  isBinary,
  isLiteral,
  literal,
  OPPOSITES,
} from "../../../lang/tree.js";
import { RELATIONS, Reach, STATEMENTS } from "./phrases.js";
import type { Speaker } from "./speaker.js";

function ofRemainder(
  speaker: Speaker,
  { left, right }: ExprOf<"binary">,
  rest: Expr,
  equal: boolean,
): string | undefined {
  const is = equal ? "is" : "is not";
  if (!isLiteral(right, 2)) {
    const divisor = (): string => speaker.within(Reach.open, right).text;
    if (isLiteral(rest, 0)) return `${speaker.side(left)} ${is} a multiple of ${divisor()}`;
    const isSigned = [left, right].some((side) => speaker.names.facts(side).signed);
    if (isSigned || rest.kind !== "literal" || left.kind === "name") return undefined;
    const leaves = equal ? "leaves" : "does not leave";
    return `${speaker.side(left)} ${leaves} remainder ${speaker.side(rest)} on division by ${divisor()}`;
  }
  if (!isLiteral(rest, 0) && !isLiteral(rest, 1)) return undefined;
  // A negative odd number leaves -1.
  if (isLiteral(rest, 1) && speaker.names.facts(left).signed)
    return `${speaker.side(left)} ${is} a positive odd number`;
  return `${speaker.side(left)} is ${equal === isLiteral(rest, 0) ? "even" : "odd"}`;
}

function comparison(speaker: Speaker, op: BinaryOperator, left: Expr, right: Expr): string {
  const isEquation = op === "==" || op === "!=";
  const special = isEquation && isBinary(left, "%") && ofRemainder(speaker, left, right, op === "==");
  if (special) return special;
  const verb = isEquation && right.kind !== "literal" ? (op === "==" ? "equals" : "differs from") : RELATIONS[op];
  return `${speaker.side(left)} ${verb} ${speaker.side(right)}`;
}

/** That `expr` is `wanted`. A number is true unless it is 0. */
export function simpleClause(speaker: Speaker, expr: Expr, wanted: boolean): string {
  if (expr.kind === "binary" && expr.op in OPPOSITES) {
    return comparison(speaker, wanted ? expr.op : (OPPOSITES[expr.op] as BinaryOperator), expr.left, expr.right);
  }
  if (expr.kind === "call" && Object.hasOwn(STATEMENTS, expr.name)) {
    const template = STATEMENTS[expr.name][wanted ? 0 : 1];
    return template.replace(/\$(\d)/g, (_, place) => speaker.side(expr.args[place - 1]));
  }
  return comparison(speaker, wanted ? "!=" : "==", expr, literal(0));
}
