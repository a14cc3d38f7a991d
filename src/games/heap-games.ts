// The families of one-heap games that are named by their rules: subtract:2,3,5, octal:0.77 and grundy.
import { type Game, InputError, impartial, int, type Option, split } from "whowins";
import type { HeapRules } from "../rules/game.js";
import { runsOf } from "../theory/heaps/runs.js";

const LARGEST_TAKE = 1_000_000_000;
const MOST_TAKES = 1_000_000;
const MOST_DIGITS = 100;

/** Users' text for a message: quoted, escaped and short. */
function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 39)}…` : text);
}

/** One item of a subtraction set, `5` or `1-100`, as its first and last take. */
function parseRange(item: string): [number, number] {
  const found = /^(\d+)(?:(?:-|–|\.\.)(\d+))?$/.exec(item);
  if (!found) {
    throw new InputError(`subtract: ${quoted(item)} is not a whole number above 0 or a range such as 1-100`);
  }
  const [first, last] = [Number(found[1]), Number(found[2] ?? found[1])];
  if (first > last) throw new InputError(`subtract: the range ${quoted(item)} is empty; put the smaller number first`);
  if (first === 0) throw new InputError(`subtract: ${quoted(item)} allows taking 0, but a move must take at least 1`);
  if (last > LARGEST_TAKE) throw new InputError(`subtract: ${quoted(item)} is past the largest take, 1,000,000,000`);
  return [first, last];
}

/** The takes of a set such as `2,3,10-20`, ascending and without repeats. */
function parseTakes(text: string): number[] {
  const bare = text.trim().replace(/^\{(.*)\}$|^\[(.*)\]$/s, "$1$2");
  const items = bare.split(/[\s,]+/).filter((item) => item !== "");
  if (items.length === 0)
    throw new InputError("subtract: needs the amounts that a move may take, as in subtract:2,3,5");
  const takes: number[] = [];
  for (const [first, last] of items.map(parseRange).sort((a, b) => a[0] - b[0])) {
    const from = Math.max(first, (takes.at(-1) ?? 0) + 1);
    if (takes.length + last - from >= MOST_TAKES) {
      throw new InputError("subtract: a set may hold at most 1,000,000 takes");
    }
    for (let take = from; take <= last; take++) takes.push(take);
  }
  return takes;
}

/** The digits of a code such as `0.77`, `.77` or `4.07`: the one before the point first, and no zeros at the end. */
function parseDigits(text: string): number[] {
  const code = text.trim();
  const found = /^(\d*)(?:[.·](\d*))?$/.exec(code);
  if (!found || !/\d/.test(code)) throw new InputError(`octal: ${quoted(code)} is not a code such as 0.77 or 4.07`);
  const [, before, after] = found;
  const wrong = /[89]/.exec(code);
  if (wrong) throw new InputError(`octal: ${quoted(code)} has the digit ${wrong[0]}, but octal digits are 0 to 7`);
  if (!["", "0", "4"].includes(before)) {
    const fix = after === undefined ? `; did you mean ${quoted(`0.${before.replace(/^0/, "")}`)}?` : "";
    throw new InputError(`octal: the digit before the point must be 0 or 4, not ${quoted(before)}${fix}`);
  }
  const digits = [Number(before), ...Array.from(after ?? "", Number)];
  while (digits.length > 1 && digits.at(-1) === 0) digits.pop();
  if (digits.length - 1 > MOST_DIGITS) {
    throw new InputError(`octal: a code may have at most ${MOST_DIGITS} digits after the point`);
  }
  return digits;
}

/** Ascending numbers in words, with runs as ranges: `1 to 4, 7 or 9`. */
function inWords(numbers: readonly number[]): string {
  const items = Array.from(runsOf(numbers, 3), ([first, last]) =>
    first === last ? `${first}` : `${first} to ${last}`,
  );
  if (items.length > 8) items.splice(6, items.length - 7, "…");
  return items.length === 1 ? items[0] : `${items.slice(0, -1).join(", ")} or ${items.at(-1)}`;
}

function withHeap(game: Game<number>, heap: HeapRules): Game<number> {
  return { ...game, rules: { ...game.rules, heap } };
}

function subtractionGame(takes: readonly number[]): Game<number> {
  const game = impartial({
    about: `Take ${inWords(takes)} from a heap. Who cannot move loses.`,
    position: int(),
    *moves(n: number): Generator<number> {
      for (const take of takes) {
        if (take > n) return;
        yield n - take;
      }
    },
    describe: (from: number, to: number): string => `take ${from - to} from ${from}`,
  });
  return withHeap(game, { kind: "subtract", takes });
}

/** Digit k says what may be left after taking k: 1 nothing, 2 one heap, 4 two heaps, or a sum of these. */
function octalGame(digits: readonly number[]): Game<number> {
  const ways = ["nothing", "one heap", "two heaps"].flatMap((left, bit) => {
    const takes = digits.flatMap((digit, take) => ((digit >> bit) & 1 ? [take] : []));
    return takes.length === 0 ? [] : [`${inWords(takes)} and leave ${left}`];
  });
  const rule = ways.length === 0 ? "There are no moves" : `From a heap, take ${ways.join("; or ")}`;
  const game = impartial({
    about: `${rule}. Who cannot move loses.`,
    position: int(),
    *moves(n: number): Generator<Option<number>> {
      for (const [take, digit] of digits.entries()) {
        const rest = n - take;
        if ((digit & 1 && rest === 0) || (digit & 2 && rest > 0)) yield rest;
        if (digit & 4) for (let part = 1; 2 * part <= rest; part++) yield split(part, rest - part);
      }
    },
  });
  return withHeap(game, { kind: "octal", digits });
}

function grundysGame(): Game<number> {
  const game = impartial({
    about: "Split a heap into two unequal heaps. Who cannot move loses.",
    position: int(),
    *moves(n: number): Generator<Option<number>> {
      for (let part = 1; 2 * part < n; part++) yield split(part, n - part);
    },
  });
  return withHeap(game, { kind: "grundy" });
}

/**
 * The game named `subtract:SET`, `octal:CODE` or `grundy`, or undefined for any other name.
 * A set or a code that is not well formed is an InputError.
 */
export function heapGame(name: string): Game<number> | undefined {
  const [, family, rules = ""] = /^(subtract|octal)(?::(.*))?$/s.exec(name) ?? [];
  if (family === "subtract") return subtractionGame(parseTakes(rules));
  if (family === "octal") return octalGame(parseDigits(rules));
  return name === "grundy" ? grundysGame() : undefined;
}
