// The engine's short way to a Grundy value whose options are all known already. It is too long for a program that people read.
import type { Play } from "../reader/rules.js";
import { boxOf, isDense } from "./table-source.js";
import { listed, namesFor, optionLoop } from "./wrappers.js";

/** How many options one glance notes, and how large a value it can find. */
const MOST_OPTIONS = 2 ** 14;
const FIRST_UNMARKED = `for (let missing = 0; missing < ${MOST_OPTIONS}; missing++) if (marks[missing] !== now) return missing;`;

/**
 * JavaScript runs a loop with no call in it several times as fast. `scan` is one: it gives UNKNOWN if some options are not
 * known, whose places it notes, and OPEN if some lie outside the box. The search then starts from the far end of those
 * places, where it mostly finds all options known in turn.
 */
function inBox(play: Play): string {
  const [key, names] = [play.fields, namesFor(play.fields)];
  const { loop, next, more, empty } = optionLoop(play, names, "true");
  const own = boxOf(key, names);
  const inside = (state: readonly string[]): string =>
    state.map((name, at) => `${name} >= 0 && ${name} < sizes[${at}]`).join(" && ");
  const numbers = own.sizes.map(
    (_, at) =>
      `$floorDiv(place, ${
        own.sizes
          .map((_, inner) => `sizes[${inner}]`)
          .slice(at + 1)
          .join(" * ") || 1
      }) % sizes[${at}]`,
  );
  const noting = `if (value <= OPEN && count < ${MOST_OPTIONS}) missed[count++] = place;`;
  return `const missed = $cells32(${MOST_OPTIONS}, 0);

let misses = 0;

function scan(${names}) {
  const sizes = [${own.sizes}];
  if (round >= ${2 ** 30} || !(${inside(names)})) return OPEN;
  const now = ++round;
  let [sum, count] = [0, 0];
  ${loop} {
    if (!${empty} && !(${inside(next)})) return OPEN;
    const place = ${empty} ? 0 : ${next.reduce((before, name, at) => `($promised(${before}, ${2 ** 27}) * sizes[${at}] + ${name})`)};
    const value = ${empty} ? 0 : table[place];
    ${
      more === "false"
        ? `if (value >= 0 && value < ${MOST_OPTIONS}) marks[value] = now; else ${noting}`
        : `${noting}
    sum = sum < 0 || value < 0 ? -1 : sum ^ value;
    if (more) continue;
    if (sum >= 0 && sum < ${MOST_OPTIONS}) marks[sum] = now;`
    }
    sum = 0;
  }
  misses = count;
  if (count > 0) return UNKNOWN;
  ${FIRST_UNMARKED}
  return OPEN;
}

function farthestFirst(${listed(names, "depth")}) {
  const sizes = [${own.sizes}];
  const places = Array.from({ length: misses }, (_, i) => missed[i]);
  const here = ${own.place};
  $sort(places);
  if (here - places[0] < places[places.length - 1] - here) places.reverse();
  for (const place of places) if (valueOf(${listed(numbers, "depth + 1")}) === OPEN) return OPEN;
  return UNKNOWN;
}

const glance = (${listed(names, "depth")}) => {
  const value = scan(${names});
  return value === OPEN ? UNKNOWN : value === UNKNOWN ? farthestFirst(${listed(names, "depth")}) : value;
};`;
}

/** A hash table is slow for the waits for memory, which overlap if all options are looked up together. */
function hashed(play: Play): string {
  const names = namesFor(play.fields);
  const { loop, next } = optionLoop(play, names, "true");
  return `const staged = $cells32(${4 * MOST_OPTIONS}, 0);

function glance(${listed(names, "depth")}) {
  let count = 0;
  ${loop} {
    if (count === ${MOST_OPTIONS} || round >= ${2 ** 30}) return UNKNOWN;
    $stage(ids, staged, count, ${next});
    count++;
  }
  $lookUpStaged(ids, staged, count);
  const now = ++round;
  for (let i = 0; i < count; i++) {
    const place = staged[4 * i + 3];
    const value = place < $length(table) ? table[place] : UNKNOWN;
    if (value <= OPEN) return UNKNOWN;
    if (value >= 0 && value < ${MOST_OPTIONS}) marks[value] = now;
  }
  ${FIRST_UNMARKED}
  return UNKNOWN;
}`;
}

/** Defines `glance`, which gives the value, or OPEN if the search is put off, or UNKNOWN if it cannot tell. */
export function glanceSource(play: Play): string | undefined {
  const { fields, details } = play;
  const isBox = isDense(fields) && fields.every(({ type }) => type.kind === "int");
  const isHashed = fields.length > 0 && !isDense(fields) && !details.includes("more");
  return isBox || isHashed
    ? `const marks = $cells32(${MOST_OPTIONS}, 0);\n\n${isBox ? inBox(play) : hashed(play)}`
    : undefined;
}
