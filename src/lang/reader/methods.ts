// What the tables of built-in methods have in common.

import { constantOf, op } from "../form/build.js";
import type { Expr } from "../form/form.js";
import { Unsupported } from "../syntax.js";
import type { Site } from "./kinds.js";
import type { Value } from "./meanings.js";
import { truncated } from "./operators.js";
import type { Reader } from "./reader.js";
import { isTrue } from "./values.js";

export interface Use<Self = Value> {
  readonly reader: Reader;
  readonly self: Self;
  readonly args: readonly Value[];
  readonly site: Site;
}

export type Methods<Self = Value> = Readonly<Record<string, (use: Use<Self>) => Value>>;

export function entryOf<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function isUndefined(value: Value | undefined): value is undefined {
  return (
    value === undefined ||
    (value.is === "maybe" && value.value.is === "never" && isTrue(value.nonNull) && !value.looked)
  );
}

/** An argument that is a place or a count. */
export function wholeArgument({ reader, args }: Use<unknown>, at: number, otherwise: Expr): Expr {
  const given: Value | undefined = args[at];
  if (isUndefined(given)) return otherwise;
  const whole = truncated(reader, given);
  return given.is === "maybe" ? op("?:", given.defined, whole, otherwise) : whole;
}

export function numberIn(expr: Expr): number | undefined {
  const known = constantOf(expr);
  return typeof known === "number" ? known : undefined;
}

export function refuseMore({ args }: Use<unknown>, most: number): void {
  if (args.length > most)
    throw new Unsupported(`this call is compiled with at most ${most} of its arguments. Leave out the rest`);
}
