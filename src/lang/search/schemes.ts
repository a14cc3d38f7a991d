// The ways to keep a field of the state out of the key, or small within it.
import { call, constantOf, isOp, isVariable, literal, ONE, op, ref, sameExpr, ZERO } from "../form/build.js";
import { type Expr, INT, newVariable, type Operation, type Routine, type Stmt, type Variable } from "../form/form.js";
import { rewritten, statementsIn } from "../form/walk.js";
import { readScript } from "../reader/reading.js";
import { PRELUDE, Script } from "../reader/script.js";
import { joinNames } from "../reader/values.js";
import { changesOf, type Scheme } from "./derived.js";

/** A field that no move changes is the global `given`. */
export function fixed(given: Expr): Scheme {
  const isCopy = ({ op: name, args }: Operation): boolean =>
    name === "slice" && args.length === 2 && constantOf(args[1]) === 0;
  return {
    names: () => [],
    value: () => given,
    derived: (expr, numbersOf) => (isCopy(expr) ? numbersOf(expr.args[0]) : undefined),
  };
}

/** Where `slice` cuts a piece from `from` to `to`, for one of its arguments. */
function cutAt(place: Expr, from: Expr, to: Expr): Expr {
  const known = constantOf(place);
  const [forwards, backwards] = [op("min", op("+", from, place), to), op("max", op("+", to, place), from)];
  return known === 0 ? from : op("?:", op("<", place, ZERO), backwards, forwards);
}

/** A field that is always a stretch of the global `given` is its two ends. */
export function sliced(given: Expr): Scheme {
  return {
    names: (name) => [joinNames(name, "from"), joinNames(name, "to")],
    value: (ends) => op("slice", given, ...ends),
    derived({ op: name, args: [list, start, end] }, numbersOf) {
      const [from, to] = (name === "slice" && numbersOf(list)) || [];
      if (!from) return undefined;
      const [first, last] = [cutAt(start, from, to), end ? cutAt(end, from, to) : to];
      return [first, end && first !== from ? op("max", first, last) : last];
    },
    read({ op: name, args: [, index] }, [from, to]) {
      const length = op("-", to, from);
      const inRange = (): Expr => op("&&", op(">=", index, ZERO), op("<", index, length));
      if (name === "length" || name === "inRange") return name === "length" ? length : inRange();
      return name === "index" || name === "item"
        ? op("item", given, op("promised", op("+", from, name === "item" ? index : op("given", inRange(), index))))
        : undefined;
    },
    rewritten(stmt, _, numbersOf) {
      const [from, to] = (stmt.kind === "forOf" && numbersOf(stmt.value)) || [];
      if (stmt.kind !== "forOf" || !from) return undefined;
      const place = newVariable("place", INT, true);
      const lets: Stmt[] = [
        { kind: "let", variable: stmt.index, value: op("-", ref(place), from) },
        { kind: "let", variable: stmt.item, value: op("item", given, op("promised", ref(place))) },
      ];
      const step: Stmt = { kind: "assign", variable: place, value: op("+", ref(place), ONE) };
      return [
        { kind: "let", variable: place, value: from },
        { kind: "loop", label: stmt.label, test: op("<", ref(place), to), step: [step], body: [...lets, ...stmt.body] },
      ];
    },
  };
}

/** A mask has a bit for each item of a list that is this long at most. */
export const LONGEST_MASK = 24;

const MASKS = new Script(
  `
const bits = (mask) => $promised(mask, ${2 ** LONGEST_MASK});

// The items that are left.
function itemsLeft(items, mask) {
  return items.filter((_, i) => (bits(mask) >> $promised(i, ${LONGEST_MASK})) % 2 === 1);
}

// The mask without its lowest bits, as many as \`count\`.
function withoutFirst(mask, count) {
  let rest = mask;
  for (let i = 0; i < count && rest > 0; i++) rest &= bits(rest - 1);
  return rest;
}

// The mask without the item that is at \`index\` among those left.
function withoutItem(mask, index) {
  const rest = withoutFirst(mask, index);
  if (index < 0 || rest === 0) throw "an index is out of range";
  return mask - (bits(rest) & -rest);
}

function sliceOfMask(mask, length, from, to) {
  const [start, end] = [from, to].map((place) => (place < 0 ? length + place : place));
  return withoutFirst(mask, start) - withoutFirst(mask, Math.max(start, end));
}

// A bit for each item that equals the one before it.
function twinsIn(items) {
  if (items.length > ${LONGEST_MASK}) throw "a list is longer than this program allows";
  return items.reduce((twins, item, i) => (i > 0 && $equal(item, items[i - 1]) ? twins + (1 << $promised(i, ${LONGEST_MASK})) : twins), 0);
}

// Of equal neighbours, it does not matter which are left. So let it be the first.
function withFirstTwins(mask, twins) {
  const gaps = bits(mask) & twins & ~(bits(mask) << 1);
  return gaps === 0 ? mask : withFirstTwins(mask - (gaps >> 1), twins);
}
`,
  {},
  PRELUDE,
);

export interface Masking extends Scheme {
  readonly twinsIn: Routine;
  readonly withFirstTwins: Routine;
}

/** Whether `expr` is `[...list.slice(0, i), ...list.slice(i + count)]`. */
function leavesGap({ op: name, args: [first, second] }: Operation): boolean {
  if (
    name !== "concat" ||
    !isOp(first, "slice") ||
    !isOp(second, "slice") ||
    first.args.length !== 3 ||
    second.args.length !== 2
  )
    return false;
  const after = second.args[1];
  return (
    sameExpr(first.args[0], second.args[0]) &&
    isOp(after, "+") &&
    sameExpr(after.args[0], first.args[2]) &&
    Number(constantOf(after.args[1])) > 0
  );
}

/** A field that is always what is left of the global `given` after removals is a bit for each item. */
export function masked(given: Expr): Masking {
  const entries = {
    itemsLeft: [given.type, INT],
    withoutItem: [INT, INT],
    sliceOfMask: [INT, INT, INT, INT],
    twinsIn: [given.type],
    withFirstTwins: [INT, INT],
  };
  const [itemsLeft, withoutItem, sliceOfMask, twinsIn, withFirstTwins] = readScript(MASKS, entries);
  const bits = (mask: Expr): Expr => op("promised", mask, literal(2 ** LONGEST_MASK));
  return {
    twinsIn,
    withFirstTwins,
    names: (name) => [joinNames(name, "mask")],
    value: ([mask]) => call(itemsLeft, [given, mask]),
    derived(expr, numbersOf) {
      const [list, start, end] = expr.args;
      const [mask] = (list && numbersOf(list)) ?? [];
      if (!mask) return undefined;
      if (expr.op === "without") return [call(withoutItem, [mask, start])];
      if (expr.op === "slice") return [call(sliceOfMask, [mask, op("length", list), start, end ?? op("length", list)])];
      const [rest] = (leavesGap(expr) && numbersOf(start)) || [];
      // With a negative index the two would overlap.
      return rest && [op("given", op(">=", (list as Operation).args[2], ZERO), op("+", mask, rest))];
    },
    // `filter` is a new list, and then a loop that pushes some of the items of another.
    rewritten(loop, before, numbersOf, declare) {
      const [all] = (loop.kind === "forOf" && numbersOf(loop.value)) || [];
      if (
        loop.kind !== "forOf" ||
        !all ||
        before?.kind !== "let" ||
        !isOp(before.value, "list") ||
        before.value.args.length > 0
      )
        return undefined;
      const [push, ...more] = changesOf([loop], before.variable);
      const isNested = statementsIn(loop.body).some(
        (stmt) =>
          stmt.kind !== "if" && stmt.kind !== "block" && "body" in stmt && statementsIn(stmt.body).includes(push),
      );
      if (
        push?.kind !== "do" ||
        more.length > 0 ||
        isNested ||
        !isOp(push.value, "push") ||
        !isVariable(push.value.args[1], loop.item)
      )
        return undefined;
      const [kept, rest, bit]: Variable[] = [
        newVariable("kept", INT, true),
        newVariable("unseen", INT, true),
        newVariable("bit", INT),
      ];
      const keep: Stmt = { kind: "assign", variable: kept, value: op("+", ref(kept), ref(bit)) };
      const body: Stmt[] = [
        { kind: "let", variable: bit, value: op("&", bits(ref(rest)), op("negate", ref(rest))) },
        { kind: "assign", variable: rest, value: op("-", ref(rest), ref(bit)) },
        ...rewritten(loop.body, (stmt) => (stmt.kind === "do" && stmt.value === push.value ? [stmt, keep] : stmt)),
      ];
      declare(before.variable, [ref(kept)], 1);
      return [
        { kind: "let", variable: kept, value: ZERO },
        { kind: "let", variable: rest, value: all },
        { ...loop, body },
      ];
    },
  };
}
