// The ways to make a term from two smaller ones.
import { type ArithmeticOperator, binary, call, divide, type Expr } from "../../lang/tree.js";
import { type Column, LARGEST, type Range } from "./operators.js";

export interface BinaryOperator {
  readonly cost: number;
  readonly commutes: boolean;
  fits(a: Range, b: Range): boolean;
  fill(out: Column, a: Column, b: Column): void;
  build(a: Expr, b: Expr): Expr;
}

const always = (): boolean => true;
const natural = (a: Range, b: Range): boolean => a.low >= 0 && b.low >= 0;
const divisible = (a: Range, b: Range): boolean => a.low >= 0 && b.low >= 1;
const infix =
  (op: ArithmeticOperator) =>
  (a: Expr, b: Expr): Expr =>
    binary(op, a, b);

function operator(
  cost: number,
  commutes: boolean,
  fits: BinaryOperator["fits"],
  build: BinaryOperator["build"],
  fill: BinaryOperator["fill"],
): BinaryOperator {
  return { cost, commutes, fits, build, fill };
}

// Each operator has its own loop: one shared loop would make a call for every value.
export const BINARY: readonly BinaryOperator[] = [
  operator(2, true, always, infix("+"), (out, a, b) => {
    for (let row = 0; row < out.length; row++) out[row] = a[row] + b[row];
  }),
  operator(2, false, always, infix("-"), (out, a, b) => {
    for (let row = 0; row < out.length; row++) out[row] = a[row] - b[row];
  }),
  operator(
    3,
    true,
    always,
    (a, b) => call("min", a, b),
    (out, a, b) => {
      for (let row = 0; row < out.length; row++) out[row] = Math.min(a[row], b[row]);
    },
  ),
  operator(
    3,
    true,
    always,
    (a, b) => call("max", a, b),
    (out, a, b) => {
      for (let row = 0; row < out.length; row++) out[row] = Math.max(a[row], b[row]);
    },
  ),
  operator(
    4,
    true,
    always,
    (a, b) => call("abs", binary("-", a, b)),
    (out, a, b) => {
      for (let row = 0; row < out.length; row++) out[row] = Math.abs(a[row] - b[row]);
    },
  ),
  operator(
    3,
    true,
    (a, b) => Math.max(-a.low, a.high) * Math.max(-b.low, b.high) < LARGEST,
    infix("*"),
    (out, a, b) => {
      for (let row = 0; row < out.length; row++) out[row] = Math.imul(a[row], b[row]);
    },
  ),
  operator(3, false, divisible, infix("%"), (out, a, b) => {
    for (let row = 0; row < out.length; row++) out[row] = a[row] % b[row];
  }),
  operator(
    3,
    false,
    divisible,
    (a, b) => divide("floor", a, b),
    (out, a, b) => {
      for (let row = 0; row < out.length; row++) out[row] = a[row] / b[row];
    },
  ),
  operator(4, true, natural, infix("^"), (out, a, b) => {
    for (let row = 0; row < out.length; row++) out[row] = a[row] ^ b[row];
  }),
  operator(5, true, natural, infix("&"), (out, a, b) => {
    for (let row = 0; row < out.length; row++) out[row] = a[row] & b[row];
  }),
  operator(5, true, natural, infix("|"), (out, a, b) => {
    for (let row = 0; row < out.length; row++) out[row] = a[row] | b[row];
  }),
  operator(
    6,
    true,
    natural,
    (a, b) => call("gcd", a, b),
    (out, a, b) => {
      for (let row = 0; row < out.length; row++) {
        let divisor = a[row];
        for (let rest = b[row]; rest !== 0; ) {
          const next = divisor % rest;
          divisor = rest;
          rest = next;
        }
        out[row] = divisor;
      }
    },
  ),
];
