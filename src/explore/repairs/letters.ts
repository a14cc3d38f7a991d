// Promises about the letters of a text or the cells of a grid.
import { shuffled } from "../../rules/random.js";
import type { GridShape, TextShape } from "../../rules/shapes.js";
import { SORTED } from "./items.js";
import type { Repair } from "./repair.js";

type Cells = readonly string[];

/** In a larger alphabet there are too many pairs of letters to try. */
const FEW_LETTERS = 6;

function placesOf(cells: Cells, letter: string): number[] {
  return [...cells.keys()].filter((at) => cells[at] === letter);
}

function once(alphabet: string, letter: string): Repair<Cells> {
  return {
    stage: "items",
    holds: (cells) => placesOf(cells, letter).length === 1,
    mend(cells, random) {
      // Another letter that occurs once may be promised to, so it is neither copied nor overwritten.
      const others = [...alphabet].filter((other) => other !== letter && placesOf(cells, other).length !== 1);
      const present = others.filter((other) => cells.includes(other));
      const fillers = [present, others, [...alphabet.replace(letter, "")]].find((some) => some.length > 0) ?? [letter];
      const chosen = random.pick([...cells.keys()].filter((at) => cells[at] === letter || others.includes(cells[at])));
      return cells.map((cell, at) => (at === (chosen ?? 0) ? letter : cell === letter ? random.pick(fillers) : cell));
    },
  };
}

/** The first cell is `letter`, or with `at` -1 the last. */
function fixed(letter: string, at: number): Repair<Cells> {
  return {
    stage: "totals",
    holds: (cells) => cells.length === 0 || cells.at(at) === letter,
    mend: (cells) => cells.with(at, letter),
  };
}

function equalCounts(alphabet: string, a: string, b: string): Repair<Cells> {
  const third = [...alphabet].find((letter) => letter !== a && letter !== b);
  return {
    stage: "items",
    holds: (cells) => placesOf(cells, a).length === placesOf(cells, b).length,
    mend(cells, random) {
      const [few, many] = [a, b].map((letter) => placesOf(cells, letter)).sort((x, y) => x.length - y.length);
      const [mended, surplus] = [[...cells], shuffled(many, random).slice(few.length)];
      for (const at of surplus.slice(0, surplus.length >> 1)) mended[at] = cells[at] === a ? b : a;
      if (surplus.length % 2 === 1) mended[surplus[surplus.length - 1]] = third ?? "";
      return mended.filter((cell) => cell !== "");
    },
  };
}

/** By the cycle lemma, brackets of equal counts are balanced when read round from their lowest depth. */
function balanced(alphabet: string, open: string, close: string): Repair<Cells> {
  const counts = equalCounts(alphabet, open, close);
  const lowestPlace = (cells: Cells): number => {
    let [depth, lowest, place] = [0, 0, 0];
    for (const [at, cell] of cells.entries()) {
      depth += Number(cell === open) - Number(cell === close);
      if (depth < lowest) [lowest, place] = [depth, at + 1];
    }
    return place;
  };
  return {
    stage: "order",
    holds: (cells) => lowestPlace(cells) === 0 && counts.holds(cells),
    mend(cells, random) {
      const even = counts.mend(cells, random);
      const place = lowestPlace(even);
      return [...even.slice(place), ...even.slice(0, place)];
    },
  };
}

function* cellRepairs({ kind, alphabet }: TextShape | GridShape): Generator<Repair<Cells>> {
  if (kind === "text") yield* SORTED as readonly Repair<Cells>[];
  for (const a of alphabet) {
    yield* [once(alphabet, a), fixed(a, 0), fixed(a, -1)];
    for (const b of alphabet.length <= FEW_LETTERS ? alphabet.replace(a, "") : "") {
      if (a < b) yield equalCounts(alphabet, a, b);
      if (kind === "text") yield balanced(alphabet, a, b);
    }
  }
}

export function* letterRepairs(shape: TextShape | GridShape): Generator<Repair<string | Cells>> {
  const cellsOf = (value: string | Cells): Cells => [...(typeof value === "string" ? value : value.join(""))];
  for (const { stage, holds, mend } of cellRepairs(shape)) {
    yield {
      stage,
      holds: (value) => holds(cellsOf(value)),
      mend(value, random) {
        const cells = mend(cellsOf(value), random).join("");
        return typeof value === "string"
          ? cells
          : value.map(({ length }, at) => cells.slice(at * length, (at + 1) * length));
      },
    };
  }
}
