// Flags are declared by camel-case name: `winnerOnly: toggle("…")` is `--winner-only`.

import { parseInteger } from "../io/spelling/integer.js";
import { InputError } from "../rules/errors.js";
import type { Integer } from "../rules/integer.js";
import { inspect } from "../rules/print.js";

/** A flag whose value has type `T`. Values are sent to a worker, so they are plain data. */
export interface Flag<T = unknown> {
  readonly help: string;
  /** The value's name in the help. A toggle has none. */
  readonly value?: string;
  /** `name` is the flag as it is typed, for the message of an InputError. */
  parse?(text: string, name: string, previous: T): T;
  readonly fallback?: T;
  readonly required?: boolean;
}

export type Flags = Readonly<Record<string, Flag>>;
export type FlagValues<F extends Flags> = { readonly [K in keyof F]: F[K] extends Flag<infer T> ? T : never };

/** A flag without a value. */
export function toggle(help: string): Flag<boolean> {
  return { help, fallback: false };
}

/** Any text. */
export function words(value: string, help: string): Flag<string | undefined> {
  return { help, value, parse: (text) => text };
}

/** Any text, in a flag that may be given many times. */
export function repeated(value: string, help: string): Flag<readonly string[]> {
  return { help, value, parse: (text, _name, previous) => [...previous, text], fallback: [] };
}

/** One of a few words, in any letter case. */
export function choice<const C extends string>(choices: readonly C[], help: string): Flag<C | undefined> {
  const parse = (text: string, name: string): C => {
    const found = choices.find((word) => word === text.toLowerCase());
    if (found === undefined) throw new InputError(`${name} must be ${choices.join(" or ")}, not ${inspect(text)}`);
    return found;
  };
  return { help, value: choices.join("|"), parse };
}

interface Range {
  /** 0 unless given. */
  readonly min?: number;
  readonly max?: number;
}

/** A whole number of any size: `1000`, `1_000`, `1e18`, `10^18`. */
export function bigInteger(
  value: string,
  help: string,
  { min = 0, max = Infinity }: Range = {},
): Flag<Integer | undefined> {
  const parse = (text: string, name: string): Integer => {
    const number = parseInteger(text, name);
    if (number < min) throw new InputError(`${name} must be at least ${min}, not ${text}`);
    if (number > max) throw new InputError(`${name} must be at most ${max}, not ${text}`);
    return number;
  };
  return { help, value, parse };
}

/** One size for all numbers, or one for each field that is named: `1e9`, `x=1e18,k=100`. */
export function sizeByField(help: string): Flag<Integer | Record<string, Integer> | undefined> {
  const size = (text: string, name: string): Integer => bigInteger("", "").parse?.(text, name, undefined) as Integer;
  const parse = (text: string, name: string): Integer | Record<string, Integer> => {
    if (!text.includes("=")) return size(text, name);
    const sizes = new Map<string, Integer>();
    // A comma before a digit may be within a number.
    for (const item of text.split(/,(?!\d)/)) {
      const [, field, value] = /^\s*([^\s=]+)\s*=([^=]+)$/.exec(item) ?? [];
      if (!field) throw new InputError(`${name} takes one number, or fields as in x=1e18,k=100, not ${inspect(text)}`);
      if (sizes.has(field)) throw new InputError(`${name} names ${field} twice`);
      sizes.set(field, size(value.trim(), `${name} ${field}`));
    }
    return Object.fromEntries(sizes);
  };
  return { help: `${help}; by field, as in x=1e18,k=100`, value: "n", parse };
}

/** A whole number below 2^53. */
export function integer(value: string, help: string, { min, max }: Range = {}): Flag<number | undefined> {
  return bigInteger(value, help, { min, max: max ?? Number.MAX_SAFE_INTEGER }) as Flag<number | undefined>;
}

/** A number above 0, which may have a fraction. */
export function positive(value: string, help: string): Flag<number | undefined> {
  const parse = (text: string, name: string): number => {
    if (!(Number(text) > 0)) throw new InputError(`${name} must be a number above 0, not ${inspect(text)}`);
    return Number(text);
  };
  return { help, value, parse };
}

/** `flag`, with a value for when it is left out. */
export function withDefault<T>(flag: Flag<T | undefined>, fallback: NoInfer<T>): Flag<T> {
  return { ...flag, help: `${flag.help} (default: ${fallback})`, fallback } as Flag<T>;
}

/** `flag`, which must be given. */
export function required<T>(flag: Flag<T | undefined>): Flag<T> {
  return { ...flag, required: true } as Flag<T>;
}

export const FIRST = withDefault(choice(["alice", "bob"], "who moves first"), "alice");
