// A law of several cases with a line for each. Line breaks are white space in a law, so the lines are still one.
import type { Law } from "../../lang/law.js";
import { printLaw } from "../../lang/print.js";
import { type Expr, isCall } from "../../lang/tree.js";
import type { Shape } from "../../rules/shapes.js";

/** A longer test does not push the other cases' values to the right. */
const WIDEST_TEST = 40;

function closed(lines: readonly string[]): string[] {
  return lines.map((line, index) => `  ${line}${index === lines.length - 1 ? ")" : ""}`);
}

function chainLines(expr: Expr, shape: Shape): string[] {
  const cases: { readonly test: string; readonly value: Expr }[] = [];
  let rest = expr;
  for (; rest.kind === "conditional"; rest = rest.no) {
    const test = printLaw(rest.test, shape);
    cases.push({ test: rest.test.kind === "conditional" ? `(${test})` : test, value: rest.yes });
  }
  const width = Math.max(0, ...cases.map(({ test }) => test.length).filter((length) => length <= WIDEST_TEST));
  const lines = cases.flatMap(({ test, value }, index) => {
    const head = `${index === 0 ? " " : ":"} ${test.padEnd(width)} ?`;
    if (value.kind !== "conditional") return [`${head} ${printLaw(value, shape)}`];
    return [`${head} (`, ...closed(chainLines(value, shape)).map((line) => `  ${line}`)];
  });
  return [...lines, `: ${" ".repeat(width && width + 3)}${printLaw(rest, shape)}`];
}

/** Undefined for a law that is not a `?:`, or a `recur` of one. */
export function caseLines({ expr, shape }: Law): string[] | undefined {
  if (expr.kind === "conditional") return chainLines(expr, shape);
  const [start, step] = isCall(expr, "recur") ? expr.args : [];
  if (step?.kind !== "arrow" || step.body.kind !== "conditional") return undefined;
  // A case that is printed alone would not know that the name hides the golden ratio.
  if (step.params[0] === "phi") return undefined;
  return [`recur(${printLaw(start, shape)}, (${step.params[0]}) =>`, ...closed(chainLines(step.body, shape))];
}
