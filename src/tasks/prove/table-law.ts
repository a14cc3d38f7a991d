// A law for a game of a few numbers, where no short one is found. It is a table: for each value of the small fields, the
// winner by the remainders of the other numbers, with their small values and small differences apart. Only a proof
// makes it more than a guess.
import { Oracle } from "../../explore/oracle.js";
import { printLaw } from "../../lang/print.js";
import { array, binary, call, conditional, type Expr, literal, variable } from "../../lang/tree.js";
import type { AnyGame } from "../../rules/game.js";
import type { Budget, Work } from "../../rules/limits.js";
import { isAdmissible } from "../../rules/referee.js";
import { type IntShape, namesOf, type Shape } from "../../rules/shapes.js";
import { negated } from "../discover/simplify.js";
import { boundedShape } from "./methods/exhaustion.js";

const MAX_SLICES = 3000;
const MAX_SMALL = 32;
const MAX_TEXT = 4000;
/** By the count of numbers that are not small: how far each goes in search, and the longest period. */
const REACH = [
  { to: 0, period: 1 },
  { to: 600, period: 150 },
  { to: 64, period: 12 },
  { to: 20, period: 4 },
];

interface Row {
  readonly numbers: readonly number[];
  readonly isWon: boolean;
}

/** Its value is that of `expr`, but at least `low` and at most `high`. */
interface Feature {
  readonly expr: Expr;
  readonly low?: number;
  readonly high?: number;
  raw(numbers: readonly number[]): number;
}

function valueAt({ raw, low = -Infinity, high = Infinity }: Feature, numbers: readonly number[]): number {
  return Math.max(low, Math.min(raw(numbers), high));
}

function hasValue({ expr, low, high }: Feature, values: readonly number[]): Expr {
  const inner = values
    .filter((value) => value !== low && value !== high)
    .sort((a, b) => a - b)
    .map(literal);
  const tests = [
    values.includes(low as number) && binary("<=", expr, literal(low as number)),
    inner.length > 0 && (inner.length > 1 ? call("includes", array(inner), expr) : binary("==", expr, inner[0])),
    values.includes(high as number) && binary(">=", expr, literal(high as number)),
  ];
  return tests.filter((test) => test !== false).reduce((a, b) => binary("||", a, b));
}

/** `test ? yes : no`, in few words. */
function choice(test: Expr, yes: Expr, no: Expr): Expr {
  if (yes.kind !== "literal")
    return no.kind === "literal" ? choice(negated(test), no, yes) : conditional(test, yes, no);
  const first = yes.value ? test : negated(test);
  return no.kind === "literal" ? first : binary(yes.value ? "||" : "&&", first, no);
}

function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items)
    (groups.get(keyOf(item)) ?? (groups.set(keyOf(item), []).get(keyOf(item)) as T[])).push(item);
  return groups;
}

function mixed(rows: readonly Row[]): number {
  const won = rows.filter(({ isWon }) => isWon).length;
  return (won * (rows.length - won)) / rows.length;
}

export class TableLaw {
  /** Whether a field is small, which makes a table likely to be short. */
  readonly hasSmallField: boolean;
  private readonly game: AnyGame;
  private readonly fields: readonly (IntShape & { readonly name: string })[];
  private readonly large: readonly number[];

  private constructor(game: AnyGame, shape: Shape) {
    this.game = game;
    this.fields = namesOf(shape).map(({ name, shape: own }) => ({ ...(own as IntShape), name }));
    this.large = [...this.fields.keys()].filter((at) => this.countAt(at) > MAX_SMALL);
    this.hasSmallField = this.large.length < this.fields.length;
  }

  /** Undefined unless the game is won or lost, and its position is a few numbers. */
  static async of(game: AnyGame): Promise<TableLaw | undefined> {
    const isNumbers = namesOf(game.position).every(
      ({ shape }) => shape.kind === "int" && typeof shape.min === "number",
    );
    const table = isNumbers && game.kind !== "scored" ? new TableLaw(game, await boundedShape(game)) : undefined;
    const slices = table?.fields.reduce(
      (count, _, at) => count * (table.large.includes(at) ? 1 : table.countAt(at)),
      1,
    );
    return table && table.large.length < REACH.length && (slices as number) <= MAX_SLICES ? table : undefined;
  }

  /** From the positions that search solves within `seconds`. Undefined if they show no period. */
  async find(budget: Budget, seconds: number): Promise<string | undefined> {
    const oracle = new Oracle(this.game, budget);
    const shells: Row[][] = [];
    await oracle.within(seconds, this.solve(oracle, shells)).finally(() => oracle.dispose());
    const small = this.fields.flatMap(({ name }, at): Feature[] =>
      this.large.includes(at) ? [] : [{ expr: variable(name), raw: (numbers) => numbers[at] }],
    );
    const expr = shells.flat().length > 0 ? this.bySlices(shells.flat(), small, shells.length) : undefined;
    const text = expr && printLaw(expr, this.game.position);
    return text && text.length <= MAX_TEXT ? text : undefined;
  }

  private countAt(at: number): number {
    return Number(this.fields[at].max ?? Infinity) - Number(this.fields[at].min) + 1;
  }

  /** The positions whose largest number that is not small is `size` above its least. */
  private *shell(
    size: number,
    before: readonly number[] = [],
    isReached = this.large.length === 0,
  ): Generator<number[]> {
    const at = before.length;
    if (at === this.fields.length) yield* isReached ? [[...before]] : [];
    const isLarge = this.large.includes(at);
    const mustReach = isLarge && !isReached && at === this.large.at(-1);
    for (
      let step = mustReach ? size : 0;
      at < this.fields.length && step < Math.min(this.countAt(at), isLarge ? size + 1 : Infinity);
      step++
    )
      yield* this.shell(size, [...before, Number(this.fields[at].min) + step], isReached || (isLarge && step === size));
  }

  private *solve(oracle: Oracle, shells: Row[][]): Work<void> {
    const { game } = this;
    for (let size = 0; size <= REACH[this.large.length].to; size++) {
      const rows: Row[] = [];
      for (const numbers of this.shell(size)) {
        const position = game.position.kind === "int" ? numbers[0] : numbers;
        if (isAdmissible(game, position)) rows.push({ numbers, isWon: (yield* oracle.answer(position)) === "alice" });
        yield;
      }
      shells.push(rows);
    }
  }

  private features(threshold: number, period: number): Feature[] {
    const named = (at: number): Expr => variable(this.fields[at].name);
    return this.large.flatMap((at, order): Feature[] => {
      const gaps = this.large.slice(0, order).map((other): Feature => {
        const raw: Feature["raw"] = (numbers) => numbers[other] - numbers[at];
        return { expr: binary("-", named(other), named(at)), low: -threshold, high: threshold, raw };
      });
      return [
        { expr: binary("%", named(at), literal(period)), raw: (numbers) => numbers[at] % period },
        { expr: named(at), high: Number(this.fields[at].min) + threshold, raw: (numbers) => numbers[at] },
        ...gaps,
      ];
    });
  }

  /** The coarsest features that tell the winner of `rows`, which go up to `reach`. */
  private fitting(rows: readonly Row[], reach: number): Feature[] | undefined {
    const tells = (features: readonly Feature[]): boolean => {
      const seen = new Map<string, boolean>();
      return rows.every(({ numbers, isWon }) => {
        const key = String(features.map((feature) => valueAt(feature, numbers)));
        return (seen.get(key) ?? seen.set(key, isWon).get(key)) === isWon;
      });
    };
    let best: [threshold: number, period: number] | undefined;
    for (let period = 1; period <= Math.min(REACH[this.large.length].period, Math.max(1, reach / 4)); period++) {
      let [low, high] = [0, Math.min(Math.floor(reach / 3), best ? best[0] + best[1] - period - 1 : Infinity)];
      if (high < 0 || !tells(this.features(high, period))) continue;
      while (low < high) {
        const middle = (low + high) >> 1;
        [low, high] = tells(this.features(middle, period)) ? [low, middle] : [middle + 1, high];
      }
      best = [high, period];
    }
    return best && this.features(...best);
  }

  /** A law that is that of each group of `rows`, by `feature`. Groups with the same law share one case. */
  private byValues(rows: readonly Row[], feature: Feature, lawOf: (rows: Row[]) => Expr | undefined): Expr | undefined {
    const laws = [...groupBy(rows, ({ numbers }) => valueAt(feature, numbers))].map(([value, own]) => ({
      value,
      law: lawOf(own) as Expr,
    }));
    if (laws.some(({ law }) => !law)) return undefined;
    const [last, ...cases] = [...groupBy(laws, ({ law }) => printLaw(law, this.game.position)).values()].sort(
      (a, b) => b.length - a.length,
    );
    return cases.reduce(
      (otherwise, own) =>
        choice(
          hasValue(
            feature,
            own.map(({ value }) => value),
          ),
          own[0].law,
          otherwise,
        ),
      last[0].law,
    );
  }

  /** A decision tree, which splits first on the feature that leaves the least doubt. */
  private byFeatures(rows: readonly Row[], features: readonly Feature[]): Expr | undefined {
    if (mixed(rows) === 0) return literal(rows[0].isWon);
    const doubtOf = (feature: Feature): number =>
      [...groupBy(rows, ({ numbers }) => valueAt(feature, numbers)).values()].reduce((sum, own) => sum + mixed(own), 0);
    const doubts = features.map(doubtOf);
    const best = doubts.indexOf(Math.min(...doubts));
    return this.byValues(rows, features[best], (own) => this.byFeatures(own, features.toSpliced(best, 1)));
  }

  private bySlices(rows: readonly Row[], [first, ...rest]: readonly Feature[], reach: number): Expr | undefined {
    if (first) return this.byValues(rows, first, (own) => this.bySlices(own, rest, reach));
    const features = this.fitting(rows, reach);
    return features && this.byFeatures(rows, features);
  }
}
