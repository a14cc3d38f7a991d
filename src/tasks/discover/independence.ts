// Ways in which a position may be a sum of independent pieces. By the Sprague-Grundy theorem its value is then the
// XOR of theirs, in impartial, normal, loop-free play. Outside `sumOf` that is a guess, which is tested like any law.

import { runsOf } from "../../lang/lists.js";
import { arrow, binary, call, type Expr, literal, mapChildren, type Pattern, variable } from "../../lang/tree.js";
import { type AnyGame, impartial } from "../../rules/game.js";
import { split } from "../../rules/options.js";
import { normalize } from "../../rules/positions.js";
import { opening, turns } from "../../rules/referee.js";
import {
  hasPromises,
  int,
  isTreeOrGraph,
  type ListShape,
  namesOf,
  type Shape,
  someShape,
  type TupleShape,
  tuple,
} from "../../rules/shapes.js";
import { numbersAsLetters } from "./vocabulary/letters.js";
import { freshName, type Letter } from "./vocabulary/patterns.js";

/** One kind of piece. */
export interface Pieces {
  readonly shape: Shape;
  /** The pieces of this kind in a position. */
  of(position: unknown): readonly unknown[];
  /** A position of the game that holds this piece and nothing else. */
  alone(piece: unknown): unknown;
  /** A move in one piece leaves only pieces of this kind, and not too many. */
  readonly closed?: boolean;
  /** The XOR of `value`, a law over `shape`, over these pieces. */
  xor(value: Expr): Expr;
}

/** A position's value is the XOR over all of these. */
export type Division = readonly Pieces[];

const LAST_INDEX = 40;

/** `expr` with other names, also where an arrow has one as a parameter. */
export function renamed(expr: Expr, names: ReadonlyMap<Pattern, string>): Expr {
  if (expr.kind === "name") return variable(names.get(expr.name) ?? expr.name);
  const inner = mapChildren(expr, (child) => renamed(child, names));
  return inner.kind === "arrow"
    ? arrow(
        inner.params.map((param) => names.get(param) ?? param),
        inner.body,
      )
    : inner;
}

/** `body`, a law over `part`, as an arrow on the parts of a sum. */
export function onParts(part: Shape, body: Expr): Expr {
  const names = namesOf(part).map(({ name }) => name);
  if (part.kind === "tuple") return arrow([names], body);
  return names[0] === "a" ? arrow(["part"], renamed(body, new Map([["a", "part"]]))) : arrow(names, body);
}

export function partsOfSum(part: AnyGame): Pieces {
  return {
    shape: part.position,
    of: (position) => position as unknown[],
    alone: (piece) => [piece],
    xor: (value) => call("xor", call("map", variable("a"), onParts(part.position, value))),
  };
}

/** The items of field `at`, each with the other fields, which are numbers, and perhaps with its index. */
function itemsOf(shape: Shape, at: number, indexed: boolean): Pieces {
  const fields = namesOf(shape);
  const { item } = fields[at].shape as ListShape;
  const others = fields.toSpliced(at, 1);
  const taken = fields.map(({ name }) => name);
  const own = item.kind === "tuple" ? item.names.map((name) => freshName(taken, name)) : [freshName(taken, "v", "w")];
  const index = freshName([...taken, ...own], "i", "j");
  const entries = [
    ...own.map((name, place) => [name, item.kind === "tuple" ? item.fields[place] : item]),
    ...others.map(({ name, shape: field }) => [name, field]),
    ...(indexed ? [[index, int({ max: LAST_INDEX })]] : []),
  ];
  const params: Pattern[] = [item.kind === "tuple" ? own : own[0], index];
  const valuesOf = (position: unknown): unknown[] => (shape.kind === "tuple" ? (position as unknown[]) : [position]);
  return {
    shape: tuple(Object.fromEntries(entries)),
    closed: !indexed,
    of: (position) =>
      (valuesOf(position)[at] as unknown[]).map((value, place) => [
        ...(item.kind === "tuple" ? (value as unknown[]) : [value]),
        ...valuesOf(position).toSpliced(at, 1),
        ...(indexed ? [place] : []),
      ]),
    alone(piece) {
      const values = piece as unknown[];
      const before = indexed ? new Array(values.at(-1)).fill(0) : [];
      const list = [...before, item.kind === "tuple" ? values.slice(0, own.length) : values[0]];
      return shape.kind === "tuple"
        ? values.slice(own.length, own.length + others.length).toSpliced(at, 0, list)
        : list;
    },
    xor: (value) => call("xor", call("map", variable(fields[at].name), arrow(params, value))),
  };
}

/** The fields at `places`, with the others at their least. */
function fieldsAt(shape: TupleShape, places: readonly number[]): Pieces {
  const least = shape.fields.map((field) => (field.kind === "int" ? Math.max(0, Number(field.min)) : []));
  return {
    shape: tuple(Object.fromEntries(places.map((at) => [shape.names[at], shape.fields[at]]))),
    of: (position) => [places.map((at) => (position as unknown[])[at])],
    alone: (piece) => least.map((value, at) => (piece as unknown[])[places.indexOf(at)] ?? value),
    xor: (value) => value,
  };
}

function letterRuns(letter: Letter): Pieces {
  const name = typeof letter === "string" ? "s" : "a";
  return {
    shape: int({ min: 1 }),
    closed: true,
    of: (position) => runsOf([...(position as Iterable<Letter>)], letter),
    alone: (length) => (typeof letter === "string" ? letter.repeat(length as number) : new Array(length).fill(letter)),
    xor: (value) => call("xor", call("map", call("runs", variable(name), literal(letter)), arrow(["n"], value))),
  };
}

/** The game of one piece, in which what a move leaves falls apart again. That spares search all their combinations. */
export function gameOfPiece(game: AnyGame, pieces: Pieces, onOption: (length: number) => void): AnyGame {
  return impartial({
    position: pieces.shape,
    *moves(piece) {
      const alone = normalize(game.position, pieces.alone(piece));
      for (const { to } of turns(game, opening(game, alone), "alice")) {
        onOption((alone as { length: number }).length);
        yield split(...to.parts.flatMap((part) => pieces.of(part)));
      }
    },
  });
}

/** The divisions that a shape allows. `seen` is that shape with the bounds that its examples keep to. */
export function divisionsOf(shape: Shape, seen: Shape): Division[] {
  // A piece of a tree, or of one of two tied lists, is no position.
  if (someShape(shape, isTreeOrGraph) || (shape.kind === "tuple" && hasPromises(shape))) return [];
  if (shape.kind === "text") return [...shape.alphabet.slice(0, 4)].map((letter) => [letterRuns(letter)]);
  const fields = namesOf(shape).map((field) => field.shape);
  const lists = [...fields.keys()].filter((at) => "item" in fields[at]);
  const divisions: Division[] = numbersAsLetters(seen).map((letter) => [letterRuns(letter)]);
  if (fields.some((field, at) => field.kind !== "int" && !lists.includes(at))) return divisions;
  if (lists.length === 1) {
    const { kind, item } = fields[lists[0]] as ListShape;
    divisions.push([itemsOf(shape, lists[0], false)]);
    if (kind === "list" && item.kind === "int") divisions.push([itemsOf(shape, lists[0], true)]);
  }
  if (shape.kind !== "tuple" || fields.length < 2) return divisions;
  const places = [...fields.keys()];
  divisions.push(places.map((at) => fieldsAt(shape, [at])));
  if (fields.length === 4) {
    for (const partner of [1, 2]) divisions.push([fieldsAt(shape, [0, partner]), fieldsAt(shape, [3 - partner, 3])]);
  }
  return divisions;
}

/** Alice wins when the XOR of the pieces' values is not 0. */
export function nonZero(division: Division, values: readonly Expr[]): Expr {
  const terms = division.map((pieces, at) => pieces.xor(values[at]));
  if (terms.length === 2) return binary("!=", terms[0], terms[1]);
  return binary("!=", terms.length === 1 ? terms[0] : call("xor", ...terms), literal(0));
}
