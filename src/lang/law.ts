import { isRangeError } from "../rules/errors.js";
import type { Shape } from "../rules/shapes.js";
import { namesOf } from "../rules/shapes.js";
import { Fault, LawError, pointAt } from "./errors.js";
import { printLaw } from "./print.js";
import { readExpr } from "./read.js";
import { childrenOf, type Expr } from "./tree.js";
import { describeType, isScalar, type Type } from "./types.js";
import { typeLaw } from "./typing.js";

/** An expression over the positions of a shape, with its types checked. */
export interface Law {
  readonly expr: Expr;
  readonly shape: Shape;
  /** As it was typed, or printed. */
  readonly text: string;
  readonly type: Type;
  /** What is legal but likely a slip, each with its place. */
  readonly warnings: readonly string[];
}

const MAX_LENGTH = 100_000;
const MAX_DEPTH = 400;

function requireModestSize(expr: Expr): void {
  let nodes = 0;
  const visit = (node: Expr, depth: number): void => {
    if (depth > MAX_DEPTH) throw new Fault(`the law is nested more than ${MAX_DEPTH} deep`);
    if (++nodes > MAX_LENGTH) throw new Fault("the law is too long once its fractions are multiplied out");
    for (const child of childrenOf(node)) visit(child, depth + 1);
  };
  visit(expr, 0);
}

function explained<T>(text: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (isRangeError(error)) throw new LawError(text, new Fault("the law is nested too deep"));
    throw error instanceof Fault ? new LawError(text, error) : error;
  }
}

/** Reads a law, a condition or a number, over positions of `shape`. A `LawError` points at what is wrong. */
export function parseLaw(text: string, shape: Shape): Law {
  return explained(text, () => {
    if (typeof text !== "string") throw new Fault('a law is given as text, such as "n % 4 != 0"');
    if (text.length > MAX_LENGTH)
      throw new Fault(`a law may have ${MAX_LENGTH.toLocaleString("en")} characters at most`);
    const names = namesOf(shape).map(({ name }) => name);
    const { expr, warnings } = readExpr(text, names);
    requireModestSize(expr);
    const { type } = typeLaw(expr, shape).body;
    if (!isScalar(type))
      throw new Fault(`a law is a condition or a number, but this is ${describeType(type)}`, expr.at);
    return { expr, shape, text, type, warnings: warnings.map(({ message, at }) => pointAt(text, at, message)) };
  });
}

/** A law from a tree that was built by hand. It may have any type. */
export function makeLaw(expr: Expr, shape: Shape): Law {
  const text = printLaw(expr, shape);
  return explained(text, () => ({ expr, shape, text, type: typeLaw(expr, shape).body.type, warnings: [] }));
}
