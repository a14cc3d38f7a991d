// The source of a search's table: an array with a cell for each state where that is a few small numbers, and else a hash table.

import type { Field } from "../reader/rules.js";
import { scriptName } from "../reader/script.js";
import { joinNames } from "../reader/values.js";

/** By the bits of a cell: the most cells in the array. */
const MOST_CELLS = { 8: 2 ** 27, 32: 2 ** 25, 64: 2 ** 24 + 2 ** 21 };

/** And the most cells for each state that has been met outside it. Filling them takes as long as a few steps of a hash table. */
const SPARSEST = { 8: 1024, 32: 256, 64: 256 };

export function isDense(key: readonly Field[]): boolean {
  return key.some(({ type }) => type.kind === "int") && key.every(({ type }) => /^(int|bool|letter)$/.test(type.kind));
}

function hashed(names: readonly string[]): string {
  return `function forgetTable() {
  ids = $ids();
  table = $cells(0, UNKNOWN);
}

function placeOf(${names}) {
  const place = $idOf(${["ids", ...names]});
  if (place >= $length(table)) table = $grown(table, 2 * place + 16, UNKNOWN);
  return place;
}`;
}

const small = (number: string | number): string => `$promised(${number}, ${MOST_CELLS[8]})`;

/** Source that speaks of the state `names` and the box. A condition is a side of 2, which has no variables. */
export function boxOf(key: readonly Field[], names: readonly string[]) {
  const numbers = names.map((name, at) =>
    key[at].type.kind === "int" ? name : key[at].type.kind === "bool" ? `Number(${name})` : `$code(${name})`,
  );
  const sides = key.flatMap(({ name, type }, at) => {
    const [size, wanted] = ["size", "wanted"].map((word) => scriptName(joinNames(name, word), at));
    return type.kind === "bool" ? [] : [{ at, number: numbers[at], size, wanted }];
  });
  const sizes = key.map((_, at) => small(sides.find((side) => side.at === at)?.size ?? 2));
  return {
    sides,
    sizes,
    inside: sides.map(({ number, at }) => `${number} >= 0 && ${number} < ${sizes[at]}`).join(" && "),
    place: numbers.reduce((before, number, at) => `(${small(before)} * ${sizes[at]} + ${small(number)})`),
  };
}

function dense(key: readonly Field[], names: readonly string[], bits: keyof typeof MOST_CELLS): string {
  const { sides, inside, place } = boxOf(key, names);
  const each = (write: (side: (typeof sides)[number]) => string, between = "\n  "): string =>
    sides.map(write).join(between);
  const side = (wanted: string): string => `$promised(${wanted}, ${2 ** 30})`;
  const factors = [
    ...(key.length > sides.length ? [String(2 ** (key.length - sides.length))] : []),
    ...sides.map(({ wanted }) => side(wanted)),
  ];
  const product = factors.reduce(
    (before, factor, at) => `${at > 1 ? `Math.min(${before}, ${2 ** 30})` : before} * ${factor}`,
  );
  return `${each(({ size, wanted }) => `let ${size} = 0;\n\nlet ${wanted} = 0;`, "\n\n")}

let boxSize = 0;

function forgetTable() {
  ${each(({ size, wanted }) => `${size} = 0; ${wanted} = 0;`)}
  boxSize = 0;
  ids = $ids();
  table = $cells(0, UNKNOWN);
}

// The table is a box with a cell for each state, and after it the states that lie outside.
function placeOf(${names}) {
  if (${inside}) return ${place};
  return placeOutside(${names});
}

// Once many states lie outside, the table starts again with a box that holds them.
function placeOutside(${names}) {
  ${each(({ number, wanted }) => `if (${number} >= ${wanted}) ${wanted} = Math.min(Math.max(${number} + 1, 2 * ${wanted}), ${2 ** 30});`)}
  const id = $idOf(${["ids", ...names]});
  const wanted = ${product};
  if (wanted > boxSize && wanted < Math.min(${SPARSEST[bits]} * id, ${MOST_CELLS[bits]})) {
    ${each(({ size, wanted }) => `${size} = ${wanted};`)}
    boxSize = wanted;
    ids = $ids();
    table = $cells(wanted + $floorDiv(wanted, ${SPARSEST[bits]}), UNKNOWN);
    return placeOf(${names});
  }
  const place = ${small("boxSize")} + id;
  if (place === $length(table)) table = $grown(table, place + 3 * id + 16, UNKNOWN);
  return place;
}`;
}

/** Defines `table`, `placeOf` and `forgetTable`. A place lasts only until the next is asked for. */
export function tableSource(
  key: readonly Field[],
  names: readonly string[],
  isBox: boolean,
  bits: keyof typeof MOST_CELLS,
): string {
  const source = `let table = $cells(0, 0);\n\nlet ids = $ids();\n\n${isBox ? dense(key, names, bits) : hashed(names)}`;
  return source.replaceAll("$cells(", `$cells${bits}(`);
}
