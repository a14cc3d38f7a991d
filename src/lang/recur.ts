// `recur` as a loop. Its body is split in two: where to go next, and the value once there is nowhere to go.
import type { Integer } from "../rules/integer.js";
import { shorten } from "../rules/print.js";
import { Fault } from "./errors.js";
import { conditional, type Expr, type ExprOf, isBinary, isCall, literal } from "./tree.js";
import type { Value } from "./types.js";

/** In place of a next number, which is never negative. */
const STOP = literal(-1);

export interface Loop {
  /** The number that `again` is given, or -1 where the body comes to a value. */
  readonly next: Expr;
  /** The body's value, given that it comes to one. Undefined if it never does. */
  readonly value: Expr | undefined;
  /** The calls of `again` in tail position. */
  readonly calls: readonly Expr[];
  /** A `&&` or `||` that ends in `again`. */
  readonly logic?: Expr | undefined;
}

function choice(test: Expr, yes: Loop, no: Loop, { at }: Expr): Loop {
  return {
    next: { ...conditional(test, yes.next, no.next), at },
    value: yes.value && no.value ? { ...conditional(test, yes.value, no.value), at } : (yes.value ?? no.value),
    calls: [...yes.calls, ...no.calls],
    logic: yes.logic ?? no.logic,
  };
}

function ending(value: Expr): Loop {
  return { next: STOP, value, calls: [] };
}

function logicalLoop(body: ExprOf<"binary">): Loop {
  const right = loopOf(body.right);
  const loop =
    body.op === "&&"
      ? choice(body.left, right, ending(literal(false)), body)
      : choice(body.left, ending(body.left), right, body);
  return { ...loop, logic: body };
}

export function loopOf(body: Expr): Loop {
  if (isCall(body, "again")) return { next: body, value: undefined, calls: [body] };
  const loop =
    body.kind === "conditional"
      ? choice(body.test, loopOf(body.yes), loopOf(body.no), body)
      : isBinary(body, "&&", "||")
        ? logicalLoop(body)
        : undefined;
  return loop && loop.calls.length > 0 ? loop : ending(body);
}

export function again(next: Integer, current: Integer): Integer {
  if (next >= 0 && next < current) return next;
  const [given, now] = [next, current].map((n) => shorten(String(n), 30));
  throw new Fault(`again() needs a number that is at least 0 and less than ${now}, but gets ${given}`);
}

export function recur(start: Integer, next: (n: Integer) => Integer, value: (n: Integer) => Value): Value {
  let current = start;
  for (let smaller = next(current); smaller >= 0; smaller = next(current)) current = smaller;
  return value(current);
}
