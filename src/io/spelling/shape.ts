// Reads a tree of tokens as a position. The shape decides what the separators mean; two meanings are refused.
import { InputError } from "../../rules/errors.js";
import { counted, inspect } from "../../rules/print.js";
import { type GridShape, isList, type ListShape, type Shape, type TupleShape } from "../../rules/shapes.js";
import { parseGrid } from "./grid.js";
import { spellInteger } from "./integer.js";
import { typedLetters } from "./letter-case.js";
import { Gap, type Token } from "./tokens.js";

type Tokens = readonly Token[];

/** `place` is empty for the whole position. */
function refuse(place: string, cause: string): never {
  throw new InputError(`${place || "the position"} ${cause}`);
}

function within(name: string, place: string): string {
  return place ? `${name} of ${place}` : name;
}

/** Whether a position of this shape is one token. */
function isAtom({ kind }: Shape): boolean {
  return kind === "int" || kind === "text" || kind === "grid";
}

/** Whether `token` spells `shape` as JSON would: with brackets around every tuple and list. */
function isExplicit(shape: Shape, { inside }: Token): boolean {
  if (shape.kind === "grid") return !inside || inside.every((row) => row.quoted);
  if (shape.kind === "int" || shape.kind === "text") return !inside;
  if (!inside) return false;
  if (shape.kind !== "tuple") return inside.every((token) => isExplicit(shape.item, token));
  return inside.length === shape.fields.length && inside.every((token, at) => isExplicit(shape.fields[at], token));
}

function loosestGap(tokens: Tokens): number {
  return tokens.reduce((gap, token, at) => (at > 0 ? Math.max(gap, token.gap) : gap), -1);
}

function cutBefore(tokens: Tokens, starts: (token: Token, at: number) => boolean): Token[][] {
  const runs: Token[][] = [];
  for (const [at, token] of tokens.entries()) {
    if (at === 0 || starts(token, at)) runs.push([]);
    runs[runs.length - 1].push(token);
  }
  return runs;
}

function cutAtLoosest(tokens: Tokens): Token[][] {
  const loosest = loosestGap(tokens);
  return cutBefore(tokens, (token) => token.gap === loosest);
}

function singly(tokens: Tokens): Token[][] {
  return tokens.map((token) => [token]);
}

/** `1,000` and `1,500 2,500` are more likely thousands than lists. */
function refuseThousands(tokens: Tokens, place: string, mixed: boolean): void {
  for (let at = 1; at < tokens.length; at++) {
    const { word = "", gap } = tokens[at];
    if (word.length !== 3 || !/^\d+$/.test(word) || !/^-?\d{1,3}$/.test(tokens[at - 1].word ?? "")) continue;
    if (word[0] === "0" ? gap <= Gap.space : gap === Gap.comma && mixed) {
      const typed = `${tokens[at - 1].word}${gap === Gap.comma ? "," : " "}${word}`;
      refuse(place, `has "${typed}", which may be one number or two; write a number with no gaps, as in 1000 or 1_000`);
    }
  }
}

function readGrid(shape: GridShape, { word, inside = [] }: Token, place: string): unknown {
  if (word !== undefined) return parseGrid(shape, word);
  return inside.map((row, at) => row.word ?? refuse(within(`row ${at + 1}`, place), "is an array, not a string"));
}

function readAtom(shape: Shape, tokens: Tokens, place: string): unknown {
  const [token] = tokens;
  const noun = shape.kind === "int" ? "number" : shape.kind === "text" ? "word" : "board";
  if (tokens.length === 0 || token.bracket === "") return shape.kind === "text" ? "" : refuse(place, "is missing");
  if (tokens.length > 1) {
    if (shape.kind === "int") refuseThousands(tokens, place, true);
    refuse(place, `has ${tokens.length} items, but must be one ${noun}`);
  }
  if (shape.kind === "grid") return readGrid(shape, token, place);
  if (token.word === undefined) {
    return token.bracket === "(" ? read(shape, token.inside ?? [], place) : refuse(place, `is an array, not a ${noun}`);
  }
  if (shape.kind === "text") return token.word;
  const value = spellInteger(token.word);
  return typeof value === "string" ? refuse(place, value) : value;
}

function namedFields({ names }: TupleShape, tokens: Tokens, place: string): Tokens[] {
  const fields: Tokens[] = [];
  for (const [first, ...rest] of cutBefore(tokens, (token) => token.label !== undefined)) {
    const { label } = first;
    if (label === undefined) refuse(place, "names only some of its fields; name all of them or none");
    const alike = names.filter((name) => name.toLowerCase() === label.toLowerCase());
    const index = names.indexOf(alike.length === 1 ? alike[0] : label);
    if (index < 0) refuse(place, `has no field ${inspect(label)}; its fields are ${names.join(", ")}`);
    if (fields[index]) refuse(place, `gives ${label} twice`);
    fields[index] = [{ ...first, label: undefined }, ...rest];
  }
  return names.map((name, index) => fields[index] ?? refuse(within(name, place), "is missing"));
}

function unnamedFields({ names, fields }: TupleShape, tokens: Tokens, place: string): Tokens[] {
  const wide = fields.filter((field) => !isAtom(field));
  const extra = tokens.length - fields.length;
  if (wide.length === 0) {
    if (fields.every((field) => field.kind === "int")) refuseThousands(tokens, place, extra > 0);
    if (extra === 0) return singly(tokens);
    if (extra < 0) refuse(within(names[tokens.length], place), `is missing; the fields are ${names.join(", ")}`);
    refuse(place, `has ${counted(tokens.length, "item")}, but needs ${names.length}: ${names.join(", ")}`);
  }
  if (extra === 0 && fields.every((field, at) => isExplicit(field, tokens[at]))) return singly(tokens);
  if (wide.length === 1 && extra >= 0) {
    const at = fields.indexOf(wide[0]);
    const end = at + extra + 1;
    return [...singly(tokens.slice(0, at)), tokens.slice(at, end), ...singly(tokens.slice(end))];
  }
  const gap = loosestGap(tokens);
  const runs = cutAtLoosest(tokens);
  // Commas alone spell one list, so they part fields only where something tighter binds each field.
  const oneList = (gap === Gap.comma || gap === Gap.commaAndSpace) && tokens.every((token) => !token.inside);
  if (runs.length === fields.length && !(oneList && runs.length === tokens.length)) return runs;
  const bracketed = cutBefore(tokens, (token, at) => Boolean(token.inside ?? tokens[at - 1].inside));
  if (bracketed.length === fields.length && gap < Gap.semicolon) return bracketed;
  const form = names.join(" | ");
  if (gap === Gap.bar) refuse(place, `has ${counted(runs.length, "part")}, but needs ${names.length}: ${form}`);
  if (extra < 0) refuse(within(names[tokens.length], place), `is missing; write ${form}`);
  return refuse(place, `does not show where each field ends; write ${form}`);
}

/** Whether the only token is the brackets around the tuple, and not around its first list. */
function wrapsTuple(shape: TupleShape, token: Token): boolean {
  const { fields } = shape;
  const { inside = [], bracket } = token;
  if (isExplicit(shape, token) || inside.some(({ label }) => label !== undefined)) return true;
  const flat = inside.every((inner) => !inner.inside) && loosestGap(inside) < Gap.semicolon;
  return fields.length > 1 && (bracket === "(" || !flat || fields.some(isAtom));
}

function readTuple(shape: TupleShape, typed: Tokens, place: string): unknown {
  const { names, fields } = shape;
  const [first] = typed;
  const alone = typed.length === 1 && first.label === undefined;
  const tokens = alone && first.inside && wrapsTuple(shape, first) ? first.inside : typed;
  const named = tokens.some((token) => token.label !== undefined);
  const runs = named ? namedFields(shape, tokens, place) : unnamedFields(shape, tokens, place);
  return runs.map((run, at) => read(fields[at], run, within(names[at], place)));
}

/** The items of a list whose items are tuples or lists. */
function compoundItems(item: Shape, tokens: Tokens, place: string): Tokens[] {
  if (tokens.every((token) => token.inside && token.label === undefined)) {
    const fieldsOfOne = item.kind === "tuple" && item.fields.every(isList) && !isExplicit(item, tokens[0]);
    if (!fieldsOfOne || tokens.every((token) => token.bracket === "(")) return singly(tokens);
  }
  const runs = cutAtLoosest(tokens);
  const gap = loosestGap(tokens);
  if (item.kind === "tuple") {
    const { fields, names } = item;
    if (tokens[0].label !== undefined) return cutBefore(tokens, (token) => token.label === tokens[0].label);
    if (!fields.every(isAtom)) return gap === Gap.argument || gap === Gap.line ? runs : [tokens];
    if (runs.length < tokens.length || fields.length === 1) return runs;
    if (tokens.length <= fields.length) return [tokens];
    const form = `(${names.join(", ")})`;
    refuse(place, `does not show which values belong together; write ${form} ${form}, in quotes in a shell`);
  }
  if (runs.length < tokens.length || gap >= Gap.line || tokens.length === 1) return runs;
  if (gap !== Gap.space) return [tokens];
  return refuse(place, "may be one list or several; put each list in brackets");
}

/** Whether the only token is the brackets around the list, and not its one item. */
function wrapsList(shape: ListShape, token: Token, place: string): boolean {
  const { item } = shape;
  const { inside = [], bracket } = token;
  if (item.kind === "grid" && inside.length > 1) {
    const letters = typedLetters(item.alphabet);
    const isRow = ({ word = "" }: Token): boolean =>
      word.length === inside[0].word?.length && [...word].every((cell) => letters.includes(cell));
    if (inside.every((row) => row.quoted && isRow(row))) {
      refuse(place, "may be one board or several; in JSON, each board is an array of its rows");
    }
  }
  if (isAtom(item)) return true;
  if (item.kind === "tuple" && bracket === "(" && isExplicit(item, token)) return false;
  if (isExplicit(shape, token)) return true;
  return !isExplicit(item, token) && inside.every((inner) => inner.label === undefined);
}

function readList(shape: ListShape, typed: Tokens, place: string): unknown {
  const { item } = shape;
  const [first] = typed;
  const tokens = typed.length === 1 && first.inside && wrapsList(shape, first, place) ? first.inside : typed;
  if (tokens.length === 0) return [];
  if (item.kind === "int") {
    const gaps = new Set(tokens.slice(1).map((token) => token.gap));
    refuseThousands(tokens, place, gaps.size > 1);
    if (gaps.has(Gap.bar)) refuse(place, 'has a "|", but is a single list of numbers');
    if (gaps.has(Gap.comma) && [Gap.space, Gap.argument, Gap.semicolon].some((gap) => gaps.has(gap))) {
      refuse(place, "is a single list of whole numbers, but mixes commas and spaces; use one or the other");
    }
  }
  // A tree may be pasted as a judge has it, after a line with its number of vertices.
  const [head, ...lines] = shape.structure?.is === "tree" ? cutAtLoosest(tokens) : [[]];
  const isPasted =
    head.length === 1 && head[0].word === String(lines.length + 1) && lines.every((line) => line.length > 1);
  const runs = isPasted ? lines : isAtom(item) ? singly(tokens) : compoundItems(item, tokens, place);
  return runs.map((run, at) => read(item, run, within(`${shape.noun ?? "item"} ${at + 1}`, place)));
}

/** A graph that is typed as its edges alone, and so ends at its highest vertex. Undefined where `tokens` say more. */
function readEdgesAlone({ fields: [, edges], structure }: TupleShape, typed: Tokens, place: string): unknown {
  const { item } = edges as ListShape;
  const [first] = typed;
  const tokens = typed.length === 1 && first.inside?.every((token) => token.inside) ? first.inside : typed;
  const runs = tokens.every((token) => token.inside)
    ? tokens.map((token) => token.inside as Tokens)
    : loosestGap(tokens) === Gap.space && tokens.length <= 3
      ? [tokens]
      : cutAtLoosest(tokens);
  const isEdge = (run: Tokens): boolean =>
    run.length === (item as TupleShape).fields.length &&
    run.every(({ word, label }, at) => (word !== undefined || at === 2) && label === undefined);
  if (runs.length === 0 || !runs.every(isEdge)) return undefined;
  const list = runs.map((run, at) => read(item, run, within(`edge ${at + 1}`, place)) as number[]);
  const [n, m] = list[0];
  const isPasted =
    list[0].length === 2 && m === list.length - 1 && [Gap.line, Gap.argument].includes(runs[1]?.[0].gap as 3);
  if (isPasted)
    refuse(
      place,
      `starts with "${n} ${m}", which may be an edge, or n and m. Write n | edges, or put commas between the edges`,
    );
  return [list.reduce((top, [u, v]) => Math.max(top, Number(u), Number(v)), 0) + 1 - (structure?.first ?? 1), list];
}

function read(shape: Shape, tokens: Tokens, place: string): unknown {
  if (shape.kind === "tuple" && shape.structure)
    return readEdgesAlone(shape, tokens, place) ?? readTuple(shape, tokens, place);
  if (shape.kind === "tuple") return readTuple(shape, tokens, place);
  const named = tokens.find((token) => token.label !== undefined);
  if (named && !(isList(shape) && shape.item.kind === "tuple")) {
    refuse(place, `has no fields, so the name ${inspect(named.label)} has no meaning`);
  }
  return isList(shape) ? readList(shape, tokens, place) : readAtom(shape, tokens, place);
}

/** The value that `tokens` spell. Its bounds and letters are not checked. */
export function readTokens(shape: Shape, tokens: Tokens): unknown {
  const [first, ...rest] = tokens;
  const fields =
    shape.kind === "tuple" ? shape.names : isList(shape) && shape.item.kind === "tuple" && shape.item.names;
  // Statements name the whole input, as in `piles = [1, 2]`.
  const namesWhole = first?.label !== undefined && rest.every((token) => token.label === undefined);
  const drop =
    namesWhole && (!fields || (rest.length === 0 && first.inside && !fields.includes(first.label as string)));
  return read(shape, drop ? [{ ...first, label: undefined }, ...rest] : tokens, "");
}
