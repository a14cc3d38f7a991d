// Laws that are a table: by the remainder of one number, after a few exceptions.
import { array, binary, call, conditional, divide, type Expr, indexed, literal, unary } from "../../lang/tree.js";
import { shifted } from "./operators.js";

/** From `preperiod` on, a value is that `period` places back, plus `saltus`. */
export interface Period {
  readonly preperiod: number;
  readonly period: number;
  readonly saltus: number;
}

/** The period that needs the shortest table, if the values are `repeats` times as long as that table. */
export function findPeriod(values: readonly number[], sloped: boolean, repeats: number): Period | undefined {
  let best: Period | undefined;
  let size = Math.floor(values.length / repeats) + 1;
  for (let period = 1; period < size; period++) {
    const last = values.length - 1;
    const saltus = sloped ? values[last] - values[last - period] : 0;
    let from = last - period;
    while (from >= 0 && values[from + period] - values[from] === saltus) from--;
    if (from + 1 + period >= size) continue;
    best = { preperiod: from + 1, period, saltus };
    size = from + 1 + period;
  }
  return best;
}

export function isAmong(key: Expr, members: readonly number[], wanted = true): Expr {
  if (members.length === 0) return literal(!wanted);
  if (members.length > 3) {
    const found = call("includes", array(members.map(literal)), key);
    return wanted ? found : unary("!", found);
  }
  const tests = members.map((member) => binary(wanted ? "==" : "!=", key, literal(member)));
  return tests.reduce((left, right) => binary(wanted ? "||" : "&&", left, right));
}

function lookup(key: Expr, entries: readonly number[], numeric: boolean): Expr {
  if (entries.every((entry) => entry === entries[0])) return literal(numeric ? entries[0] : entries[0] !== 0);
  if (numeric && entries.every((entry, at) => entry === at)) return key;
  if (numeric) return indexed(array(entries.map(literal)), key);
  const [falses, trues] = [false, true].map((truth) =>
    [...entries.keys()].filter((at) => (entries[at] !== 0) === truth),
  );
  // Three or more remainders in a row, up to an end, read better as a bound.
  const bound = entries.findIndex((entry) => (entry !== 0) !== (entries[0] !== 0));
  const [before, after] = entries[0] === 0 ? [falses, trues] : [trues, falses];
  if (before.length === bound && Math.min(bound, after.length) >= 3)
    return binary(entries[0] === 0 ? ">=" : "<", key, literal(bound));
  if (entries.length === 2) return isAmong(key, trues);
  return trues.length < falses.length ? isAmong(key, trues) : isAmong(key, falses, false);
}

function plusSlope(table: Expr, rounds: Expr, saltus: number): Expr {
  if (saltus === 0) return table;
  const gained = Math.abs(saltus) === 1 ? rounds : binary("*", literal(Math.abs(saltus)), rounds);
  if (table.kind === "literal" && saltus > 0) return shifted(gained, Number(table.value));
  return binary(saltus > 0 ? "+" : "-", table, gained);
}

/** The law in `key` whose value at `first + i` is `values[i]`, and that goes on by `period`. `first` is not negative. */
export function periodicLaw(
  key: Expr,
  first: number,
  values: readonly number[],
  { preperiod, period, saltus }: Period,
  numeric: boolean,
): Expr {
  const entries = new Array<number>(period);
  for (let at = preperiod; at < preperiod + period; at++) {
    entries[(first + at) % period] = values[at] - saltus * Math.floor((first + at) / period);
  }
  const rounds = period === 1 ? key : divide("floor", key, literal(period));
  const tableOf = (own: readonly number[]): Expr => lookup(binary("%", key, literal(period)), own, numeric);
  // Values that keep step with the key read best as the key plus a little.
  const regular =
    saltus === period && period > 1
      ? binary("+", key, tableOf(entries.map((entry, rest) => entry - rest)))
      : plusSlope(tableOf(entries), rounds, saltus);
  const expected = (n: number): number => entries[n % period] + saltus * Math.floor(n / period);
  const exceptions = values
    .slice(0, preperiod)
    .flatMap((value, at) => (value === expected(first + at) ? [] : [first + at]));
  const withValue = (value: number): number[] => exceptions.filter((n) => values[n - first] === value);
  if (!numeric) {
    const [lost, won] = [withValue(0), withValue(1)];
    const join = (op: "&&" | "||", left: Expr, right: Expr): Expr =>
      right.kind === "literal" ? left : binary(op, left, right);
    const kept = lost.length > 0 ? join("&&", isAmong(key, lost, false), regular) : regular;
    return won.length > 0 ? join("||", isAmong(key, won), kept) : kept;
  }
  const kinds = [...new Set(exceptions.map((n) => values[n - first]))];
  if (exceptions.length + 4 * kinds.length > preperiod + 4) {
    const early = indexed(array(values.slice(0, preperiod).map(literal)), shifted(key, -first));
    return conditional(binary("<", key, literal(first + preperiod)), early, regular);
  }
  return kinds.reduceRight((rest, value) => conditional(isAmong(key, withValue(value)), literal(value), rest), regular);
}
