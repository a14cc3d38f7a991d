// A law as a decision tree. Each leaf is fitted apart, to a sample of its own, so it may be as hard as a whole law.
import { extentOfShape } from "../../explore/extent.js";
import { array, binary, conditional, type Expr, indexed, literal, variable } from "../../lang/tree.js";
import type { Work } from "../../rules/limits.js";
import { namesOf, type Shape } from "../../rules/shapes.js";
import { readText } from "./features.js";
import type { Level } from "./fit.js";
import type { Case } from "./guards.js";
import { type Learner, sequenceOf } from "./learner.js";
import { choice } from "./logic.js";
import { cases } from "./numbers.js";
import { shifted } from "./operators.js";
import { isAmong } from "./periods.js";
import { isPlain, MILD, price } from "./price.js";
import { recurring } from "./recursion.js";
import { entropyOf } from "./sample.js";
import { isOneNumber } from "./sources.js";
import type { Example } from "./survey.js";
import type { LazyExpr } from "./terms.js";

type Examples = readonly Example[];

/** A field or a length to tell cases apart by, with the bounds that its shape gives. */
interface Key {
  readonly expr: Expr;
  readonly low: number;
  readonly high: number;
}

/** A key with at most this many values is tried value by value. */
const FEW_VALUES = 12;
/** Of any other key, this many of the least values may be cases of their own. */
const SMALL_VALUES = 3;
const MOST_KEYS = 4;
const MOST_CASES = 4;
/** A case must leave this many examples, and settle this many for each unit of its cost. */
const FEWEST_LEFT = 40;
const SUPPORT = 3;
const EQUALITY_COST = 4;
const FREE_COST = 4;
/** A fit on lists takes several times as long, so fewer are tried. */
const SPLITS_OF_LISTS = 2;
/** In a game of one number, this many of the least may be exceptions to the law. */
const LISTED = 32;

function keysOf(shape: Shape): Key[] {
  const keys = namesOf(shape).flatMap(({ name, shape: own }): Key[] => {
    if (own.kind === "int") return [{ expr: variable(name), low: Number(own.min), high: Number(own.max ?? Infinity) }];
    if (own.kind === "tuple") return [];
    return [{ expr: readText(`${name}.length`, shape), low: own.minLength, high: own.maxLength ?? Infinity }];
  });
  return keys.filter(({ low, high }) => low < high).slice(0, MOST_KEYS);
}

/** The remainders of the first two of `keys`, as keys of their own. */
function remaindersOf(keys: readonly Key[]): Key[] {
  const natural = keys.filter(({ low, high }) => low >= 0 && high - low >= FEW_VALUES).slice(0, 2);
  return natural.flatMap(({ expr }) =>
    [3, 4].map((modulus) => ({ expr: binary("%", expr, literal(modulus)), low: 0, high: modulus - 1 })),
  );
}

/** Whether a leaf is much shorter than the answers that it gives. Else a tree could memorise an exception in each leaf. */
function explains({ cost }: LazyExpr, examples: Examples): boolean {
  return cost <= FREE_COST + entropyOf(examples) / 2;
}

function lazy(cost: number, expr: Expr): LazyExpr {
  return { cost, expr: () => expr };
}

/** Tests that often change a law wholly, and that tell nothing of the answer by themselves. */
function splitsOf(keys: readonly Key[]): LazyExpr[] {
  const parities = keys.map(({ expr }) => lazy(4, binary("==", binary("%", expr, literal(2)), literal(0))));
  const orders = keys.flatMap(({ expr }, at) =>
    keys.slice(at + 1).map((other) => lazy(5, binary("<", expr, other.expr))),
  );
  return [...parities, ...orders];
}

export class CaseFitter {
  private readonly learner: Learner;
  private readonly level: Level;
  private readonly numeric: boolean;
  private readonly keys: readonly Key[];
  readonly hasLists: boolean;

  /** Each leaf is fitted at `level`. */
  constructor(learner: Learner, level: Level) {
    const { shape, numeric } = learner.survey.question;
    this.learner = learner;
    this.level = level;
    this.numeric = numeric;
    this.keys = keysOf(shape);
    this.hasLists = extentOfShape(shape).length > 0;
  }

  /** A law that is right on all of `examples`. */
  *fit(examples: Examples): Work<LazyExpr | undefined> {
    const law =
      (yield* this.byValues(examples)) ?? (yield* this.inTurn(examples, [])) ?? (yield* this.bySplit(examples));
    return law ?? (isOneNumber(this.learner.survey.question.shape) ? yield* this.afterList(examples) : undefined);
  }

  /** A case for each of the few values of some key, or for its least values and then for all others. */
  *byValues(examples: Examples, keys = this.keys): Work<LazyExpr | undefined> {
    let best: LazyExpr | undefined;
    for (const key of keys) {
      const read = this.learner.guess(key.expr, true);
      const isBounded = key.high - key.low < FEW_VALUES;
      const last = isBounded ? key.high : key.low + SMALL_VALUES;
      const groups = Array.from({ length: last - key.low + 1 }, (): Example[] => []);
      for (const example of examples) groups[Math.min(read(example.position) as number, last) - key.low]?.push(example);
      // A value that search has not met may need a case too.
      if (groups[last - key.low].length < FEWEST_LEFT || (isBounded && groups.some(({ length }) => length === 0)))
        continue;
      const law = yield* this.valueByValue(key, groups);
      if (law && (!best || price(law.expr()) < price(best.expr()))) best = law;
    }
    return best;
  }

  private *valueByValue(key: Key, groups: readonly Examples[]): Work<LazyExpr | undefined> {
    const rest = yield* this.leaf(groups[groups.length - 1]);
    if (!rest) return undefined;
    const valuesOf = new Map<LazyExpr, number[]>([[rest, []]]);
    for (const [at, group] of groups.slice(0, -1).entries()) {
      let leaf: LazyExpr | undefined;
      for (const other of valuesOf.keys())
        if (!leaf && (yield* this.learner.isRight(other.expr(), group))) leaf = other;
      leaf ??= yield* this.leaf(group);
      if (!leaf) return undefined;
      valuesOf.set(leaf, [...(valuesOf.get(leaf) ?? []), key.low + at]);
    }
    const own = [...valuesOf].slice(1).map(([leaf, values]) => {
      const tests = values.map((value) => binary("==", key.expr, literal(value)));
      return {
        test: lazy(
          EQUALITY_COST * values.length,
          tests.reduce((a, b) => binary("||", a, b)),
        ),
        leaf,
      };
    });
    if (own.length < 2) return this.joined(own, rest);
    // Several cases of one key read best in one form, even where a leaf is just true or false.
    const chain = (no: Expr, { test, leaf }: Case): Expr => conditional(test.expr(), leaf.expr(), no);
    return lazy(this.joined(own, rest).cost, own.reduceRight(chain, rest.expr()));
  }

  /** The answers for the least numbers as a list, which is then cut as short as the law for the others allows. */
  private *afterList(examples: Examples): Work<LazyExpr | undefined> {
    const [key] = this.keys;
    const known = key && sequenceOf(examples, this.learner.guess(key.expr, true));
    if (!known || known.values.length < LISTED + FEWEST_LEFT) return undefined;
    const { first, values } = known;
    let length = LISTED;
    const won = (): number[] => values.slice(0, length).flatMap((value, at) => (value ? [first + at] : []));
    const test = { cost: LISTED / 2, expr: () => binary("<", key.expr, literal(first + length)) };
    const expr = (): Expr =>
      this.numeric
        ? indexed(array(values.slice(0, length).map(literal)), shifted(key.expr, -first))
        : isAmong(key.expr, won());
    const others = this.learner.divided(examples, test.expr())?.[1] ?? [];
    const law = yield* this.inTurn(others, [{ test, leaf: { cost: 0, expr } }]);
    if (law) for (length = 1; length < LISTED && !(yield* this.learner.isRight(law.expr(), examples)); ) length++;
    return law;
  }

  /** Settles what one cheap case can, and goes on with the examples that are left. */
  private *inTurn(examples: Examples, before: readonly Case[]): Work<LazyExpr | undefined> {
    const { learner } = this;
    const { law, cases: next } = yield* learner.fit(examples, this.level);
    if (law && explains(law, examples)) return this.joined(before, law);
    const recursive = before.length > 0 && (yield* recurring(learner, examples, (again) => this.joined(before, again)));
    if (recursive) return recursive;
    const candidates = next && before.length < MOST_CASES ? yield* next() : [];
    const settled =
      before.length === 0 &&
      !this.hasLists &&
      (yield* this.firstSound(
        examples,
        candidates.filter(({ leaf }) => leaf.expr().kind === "literal"),
      ));
    const others = settled && (yield* this.byValues(settled.left));
    if (settled && others) return this.joined([settled], others);
    const one = yield* this.firstSound(examples, candidates);
    return one && (yield* this.inTurn(one.left, [...before, one]));
  }

  /** The first of `candidates` that is right on enough examples and wrong on none, with the examples that it leaves. */
  private *firstSound(examples: Examples, candidates: readonly Case[]): Work<(Case & { left: Examples }) | undefined> {
    const bits = entropyOf(examples);
    for (const { test, leaf } of candidates) {
      const [own = [], left = []] = (isPlain(test.expr, MILD) && this.learner.divided(examples, test.expr())) || [];
      if (own.length < SUPPORT * (test.cost + leaf.cost) || left.length < FEWEST_LEFT) continue;
      if (bits - entropyOf(left) < test.cost + leaf.cost) continue;
      if (yield* this.learner.isRight(leaf.expr(), own)) return { test, leaf, left };
    }
    return undefined;
  }

  /** A case for each parity or small remainder of some key, or for each order of two. */
  *bySplit(examples: Examples): Work<LazyExpr | undefined> {
    for (const test of splitsOf(this.keys).slice(0, this.hasLists ? SPLITS_OF_LISTS : undefined)) {
      const sides = this.learner.divided(examples, test.expr());
      if (!sides?.every(({ length }) => length >= FEWEST_LEFT)) continue;
      const leaf = yield* this.leaf(sides[0]);
      const rest = leaf && (yield* this.leaf(sides[1]));
      if (leaf && rest) return this.joined([{ test, leaf }], rest);
    }
    return this.hasLists ? undefined : yield* this.byValues(examples, remaindersOf(this.keys));
  }

  private *leaf(examples: Examples): Work<LazyExpr | undefined> {
    const table = yield* this.learner.periodic(examples);
    const { law } = yield* this.learner.fit(examples, this.level);
    const best = law && !(table && table.cost < law.cost) ? law : table;
    return best && explains(best, examples) ? best : undefined;
  }

  private joined(before: readonly Case[], rest: LazyExpr): LazyExpr {
    return before.reduceRight((no, { test, leaf }) => (this.numeric ? cases : choice)(test, leaf, no), rest);
  }
}
