// Type errors in `moves`. Left to itself, TypeScript explains a wrong option in seven lines about iterators. Here the
// type of a wrong `moves` is replaced by a sentence, so the error is one line: `… is not assignable to type "moves gives …"`.
import type { Move, Option, Split } from "./options.js";
import type { Loose } from "./shapes.js";

/** What `moves` must give, for states of type `S`. */
export type Options<S> = Iterable<Option<Loose<S>>>;

/** A function of any parameters. */
type Giving<Result> = (...parameters: never) => Result;

/** Whether `A` and `B` are each assignable to the other. It is also true if either is `any`. */
type Same<A, B> = [A, B] extends [B, A] ? true : false;

/** Stands in a description for a type that has no words. */
type Unnamed = "?";

/** The words for one value of type `T`, and for several. `Outer` counts the arrays around it, as a type may hold itself. */
type Nouns<T, Outer extends unknown[] = []> = T extends number
  ? ["a number", "numbers"]
  : T extends string
    ? ["a string", "strings"]
    : T extends boolean
      ? ["a boolean", "booleans"]
      : T extends bigint
        ? ["a bigint", "bigints"]
        : T extends null | undefined
          ? [`${T}`, `${T}`]
          : T extends readonly [unknown, unknown]
            ? [`a pair${OfPair<T, Outer>}`, `pairs${OfPair<T, Outer>}`]
            : T extends readonly (infer Item)[]
              ? [`an array${OfItems<Item, Outer>}`, `arrays${OfItems<Item, Outer>}`]
              : [Unnamed, Unnamed];

type OfItems<Item, Outer extends unknown[]> = true extends Same<Item, unknown> | Same<Item, never>
  ? ""
  : Outer["length"] extends 4
    ? Unnamed
    : ` of ${Nouns<Item, [...Outer, Item]>[1]}`;

type OfPair<Pair extends readonly [unknown, unknown], Outer extends unknown[]> =
  Same<Pair[0], Pair[1]> extends true
    ? OfItems<Pair[0], Outer>
    : Outer["length"] extends 4
      ? Unnamed
      : ` of ${Nouns<Pair[0], [...Outer, Pair]>[0]} and ${Nouns<Pair[1], [...Outer, Pair]>[0]}`;

type IsUnion<T, Whole = T> = T extends unknown ? ([Whole] extends [T] ? false : true) : never;

/** Whether one phrase describes each of the two types, and tells them apart. */
type AreClear<Gave extends string, Wanted extends string> = true extends
  | IsUnion<Gave>
  | IsUnion<Wanted>
  | Same<Gave, Wanted>
  | (`${Gave}${Wanted}` extends `${string}${Unnamed}${string}` ? true : false)
  ? false
  : true;

/** For each type among `Item` that is no option of `S`: a sentence, or where words would not do, the two types. */
type Mismatch<Item, S, Where extends string = ""> =
  Item extends Option<Loose<S>>
    ? never
    : Item extends Move<infer To>
      ? Mismatch<To, S, " in move()">
      : Item extends Split<infer Part>
        ? Mismatch<Part, S, " in split()">
        : AreClear<Nouns<Item>[0], Nouns<S>[0]> extends true
          ? `moves gives ${Nouns<Item>[0]}${Where}, but must give ${Nouns<S>[0]}`
          : { "moves gives": Item; "but must give": S };

type Complaint<Given, S> =
  Given extends Giving<infer Result>
    ? Result extends Iterable<infer Item>
      ? Mismatch<Item, S>
      : "moves must yield each next position, or return an array of them"
    : never;

/** Only a wrong result gets a complaint. TypeScript's own words are short enough for wrong parameters. */
type Verdict<Given, Rule, S> = [Given] extends [Rule | Giving<Options<S>>]
  ? "silent"
  : [Given] extends [Giving<unknown>]
    ? "complain"
    : "silent";

/** Always `never`, but TypeScript infers `Given` from it, since it infers from both branches. */
type Infer<Given> = [Given] extends [unknown] ? never : Given;

/**
 * The field `moves`, which a rules file gives as a function of type `Given`. Its type is `Rule`, unless that function
 * has a wrong result. Then it is a complaint, which no function is assignable to.
 *
 * One conditional type would not do. `Rule` must stand outside it, or the state's type is not taken from `start`. And
 * asking for "complain" lets generic rules pass, where TypeScript cannot decide.
 */
export interface Moves<Rule, Given, S> {
  moves:
    | (Rule & (Verdict<Given, Rule, S> extends "complain" ? never : unknown))
    | (Verdict<Given, Rule, S> extends "complain" ? Complaint<Given, S> : never)
    | Infer<Given>;
}
