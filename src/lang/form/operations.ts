// The operations of the typed form. Each back end has an idiom for every one; all else is built from them.
// Where an operation has no value, as for a division by 0, the program stops.

/** The result's type is in the comment where it is not that of the first argument. */
const PURE = [
  // On two whole numbers or two reals. `%` has the sign of its left side, `/` is for reals, and `exactDiv` stops at a remainder.
  ...(["+", "-", "*", "/", "%", "floorDiv", "exactDiv", "**", "negate", "abs", "min", "max"] as const),
  // mulMod(a, b, m) is for 0 <= a, b < m. promised(n, high) is n, which is known to be from 0 to `high`.
  ...(["mulMod", "promised", "&", "|", "^", "~", "<<", ">>", ">>>"] as const),
  // `floor` and `whole` take a real to a whole number.
  ...(["toReal", "floor", "whole", "sqrt", "log2", "log10"] as const),
  // `checked` stops past 2^61, in a language whose numbers would go on to wrap. within(n, limit) stops unless |n| < limit.
  ...(["checked", "within"] as const),
  // To a condition. Text, lists and tuples compare by their items, from the left.
  ...(["==", "!=", "<", "<=", ">", ">=", "&&", "||", "!"] as const),
  // given(test, value) is its value, and stops unless the test holds.
  ...(["?:", "given", "toInt"] as const),
  // `code` and `letter` are each other's inverse, as are `decimal` and `parse`.
  ...(["toText", "code", "letter", "decimal", "parse"] as const),
  // find(text, word, from) is a place or -1. match(text, pattern, from) is the start and the end of a match, or -1 twice.
  ...(["find", "match", "join", "split"] as const),
  // On text and lists. `index` stops out of range, `item` is known to be in range, and `slice` is JavaScript's, with an end or none.
  ...(["length", "inRange", "index", "item", "slice", "concat"] as const),
  // Each makes a list: list(…items), filled(length, item), with(list, index, item), without(list, index).
  ...(["list", "filled", "with", "without"] as const),
  // `sized` is its list, if that has the given length.
  ...(["indexOf", "sized", "tuple", "field"] as const),
  // map(key, value, …). `keys` is a new list, in the order of insertion, and `length` counts them.
  ...(["map", "has", "get", "keys"] as const),
  // cells(length, fill), and grown(cells, length, fill), which keeps what was there and takes the place of `cells`.
  ...(["cells", "grown", "ids"] as const),
] as const;

const EFFECTS = [
  // splice(list, start, count, items) takes a start and a count that are in range. `sort` is ascending, as by `<`.
  // erase(list, index) stops out of range, and refill(list, items) makes the list a copy of another.
  ...(["store", "push", "pop", "splice", "erase", "refill", "sort", "reverse"] as const),
  // `clear` is for a list too.
  ...(["put", "remove", "clear"] as const),
  // idOf(ids, …key) is 0 for the first key, 1 for the next that differs, and so on.
  "idOf",
  // For the engine alone, many at a time: stage(ids, cells, i, …key), and lookUpStaged(ids, cells, count) then leaves each id at 4 * i + 3.
  ...(["stage", "lookUpStaged"] as const),
  // Input is words, or numbers between braces and commas. `skip` passes over a brace if it comes next, and says so.
  // `print` writes a number or text, and a line break.
  ...(["readInt", "readWord", "skip", "atEnd", "print"] as const),
] as const;

export type Op = (typeof PURE)[number] | (typeof EFFECTS)[number];

const WITH_EFFECTS: ReadonlySet<Op> = new Set(EFFECTS);

export function changesState(op: Op): boolean {
  return WITH_EFFECTS.has(op);
}
