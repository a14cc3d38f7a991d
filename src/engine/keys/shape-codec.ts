import { compare, conform, normalize } from "../../rules/positions.js";
import type { ListShape, Shape, TupleShape } from "../../rules/shapes.js";
import type { KeyReader, KeyWriter } from "./bits.js";

/** Turns states into keys and back. Equal states, and only those, get equal keys. */
export interface Codec {
  /** False, with the key spoilt, if `state` is malformed. */
  write(state: unknown, key: KeyWriter): boolean;
  read(key: KeyReader): unknown;
}

const INTEGER: Codec = { write: (state, key) => key.integer(state), read: (key) => key.integer() };

function tupleCodec({ fields }: TupleShape): Codec {
  const { length } = fields;
  if (fields.every((field) => field.kind === "int")) {
    return {
      write: (state, key) => Array.isArray(state) && state.length === length && key.integers(state, length),
      read: (key) => key.integers(length),
    };
  }
  const codecs = fields.map(shapeCodec);
  return {
    write(state: unknown, key: KeyWriter): boolean {
      if (!Array.isArray(state) || state.length !== length) return false;
      for (let index = 0; index < length; index++) if (!codecs[index].write(state[index], key)) return false;
      return true;
    },
    read: (key) => codecs.map((codec) => codec.read(key)),
  };
}

/** `items` ascending, in a copy unless they already are. Insertion suits a sorted list in which one item changed. */
export function ascending(items: number[]): number[] {
  let sorted = items;
  for (let index = 1; index < sorted.length; index++) {
    const item = sorted[index];
    if (typeof item !== "number" || typeof sorted[index - 1] !== "number") break;
    if (sorted[index - 1] <= item) continue;
    if (sorted === items) sorted = items.slice();
    let at = index;
    for (; at > 0 && sorted[at - 1] > item; at--) sorted[at] = sorted[at - 1];
    sorted[at] = item;
  }
  return sorted;
}

function isFlat(shape: Shape): boolean {
  if (shape.kind === "tuple") return shape.fields.every(isFlat);
  return shape.kind !== "multiset" && (shape.kind !== "list" || isFlat(shape.item));
}

/** How to put a multiset's items in order. Malformed items give undefined, or an order that `write` then refuses. */
function sorter(shape: ListShape): (items: unknown[]) => unknown[] | undefined {
  if (shape.item.kind === "int") return (items) => ascending(items as number[]);
  const flat = isFlat(shape.item);
  return (items) => {
    try {
      return flat ? items.toSorted(compare) : normalize(shape, conform(shape, items, false));
    } catch {
      return undefined;
    }
  };
}

function listCodec(shape: ListShape): Codec {
  const item = shapeCodec(shape.item);
  const sort = shape.kind === "multiset" ? sorter(shape) : undefined;
  return {
    write(state: unknown, key: KeyWriter): boolean {
      if (!Array.isArray(state)) return false;
      const items = sort ? sort(state) : state;
      if (items === undefined) return false;
      key.natural(items.length);
      if (item === INTEGER) return key.integers(items, items.length);
      for (const value of items) if (!item.write(value, key)) return false;
      return true;
    },
    read(key: KeyReader): unknown {
      const length = key.integer();
      return item === INTEGER ? key.integers(length) : Array.from({ length }, () => item.read(key));
    },
  };
}

/** Strings whose length is known, in as few bits a letter as the alphabet needs. */
class Letters {
  private readonly alphabet: string;
  private readonly width: number;
  /** By character code: the letter's place in the alphabet, plus 1. */
  private readonly places: Uint16Array;

  constructor(alphabet: string) {
    const codes = [...alphabet].map((letter) => letter.charCodeAt(0));
    this.alphabet = alphabet;
    this.width = 32 - Math.clz32(alphabet.length - 1);
    this.places = new Uint16Array(Math.max(...codes) + 1);
    for (const [place, code] of codes.entries()) this.places[code] = place + 1;
  }

  write(word: unknown, length: number, key: KeyWriter): boolean {
    if (typeof word !== "string" || word.length !== length) return false;
    for (let index = 0; index < length; index++) {
      const place = this.places[word.charCodeAt(index)];
      if (!place) return false;
      key.bits(place - 1, this.width);
    }
    return true;
  }

  read(length: number, key: KeyReader): string {
    let word = "";
    for (let index = 0; index < length; index++) word += this.alphabet[key.bits(this.width)];
    return word;
  }
}

function textCodec(letters: Letters): Codec {
  return {
    write(state: unknown, key: KeyWriter): boolean {
      if (typeof state !== "string") return false;
      key.natural(state.length);
      return letters.write(state, state.length, key);
    },
    read: (key) => letters.read(key.integer(), key),
  };
}

function gridCodec(letters: Letters): Codec {
  return {
    write(state: unknown, key: KeyWriter): boolean {
      if (!Array.isArray(state)) return false;
      const columns = typeof state[0] === "string" ? state[0].length : 0;
      key.natural(state.length);
      key.natural(columns);
      for (const row of state) if (!letters.write(row, columns, key)) return false;
      return true;
    },
    read(key: KeyReader): string[] {
      const count = key.integer();
      const columns = key.integer();
      const rows: string[] = [];
      while (rows.length < count) rows.push(letters.read(columns, key));
      return rows;
    },
  };
}

/** Keys packed from a shape. They hold any well-formed position, since a move may leave the bounds. */
export function shapeCodec(shape: Shape): Codec {
  switch (shape.kind) {
    case "int":
      return INTEGER;
    case "tuple":
      return tupleCodec(shape);
    case "text":
      return textCodec(new Letters(shape.alphabet));
    case "grid":
      return gridCodec(new Letters(shape.alphabet));
    default:
      return listCodec(shape);
  }
}
