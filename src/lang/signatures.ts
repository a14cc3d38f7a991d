// Fits arguments to an operation's parameters, converting where the language allows it.
import { Fault } from "./errors.js";
import { OPERATIONS, type OperationId, type Slot } from "./functions.js";
import { apply, constant, reference, type Term } from "./terms.js";
import type { Span } from "./tree.js";
import { BOOL, describeType, fieldsOf, INT, isScalar, join, listOf, rowOf, TEXT, type Type } from "./types.js";

/** An arrow, which can be typed only once its parameters are. */
export type PendingArrow = (params: readonly Type[], result: Type | undefined, unpacks: boolean) => Term;
export type Argument = Term | PendingArrow;

const PLAIN: Partial<Record<Slot, Type>> = {
  int: INT,
  bool: BOOL,
  text: TEXT,
  "int[]": listOf(INT),
  "bool[]": listOf(BOOL),
  "text[]": listOf(TEXT),
  "int[][]": listOf(listOf(INT)),
};

/** Text stands for the list of its letters. */
function asList(term: Term): Term {
  return term.type.kind === "text" ? apply("letters", listOf(TEXT), [term], term.at) : term;
}

/** `term` as a value of `type`, if it can be one. A condition counts as 0 or 1, and a number as true unless it is 0. */
export function convert(term: Term, type: Type): Term | undefined {
  const { type: own, at } = term;
  if (join(own, type)) return term;
  if (own.kind === "bool" && type.kind === "int") return apply("toInt", INT, [term], at);
  if (own.kind === "int" && type.kind === "bool") return apply("!=", BOOL, [term, constant(0)], at);
  if (type.kind !== "list") return undefined;
  if (own.kind === "text") return convert(asList(term), type);
  const truths = own.kind === "list" && own.item.kind === "bool" && type.item.kind === "int";
  return truths ? apply("toInts", listOf(INT), [term], at) : undefined;
}

export function expect(term: Term, type: Type): Term {
  const converted = convert(term, type);
  if (converted) return converted;
  const wanted = type.kind === "bool" ? "a condition or a number" : describeType(type);
  throw new Fault(`this is ${describeType(term.type)}, where ${wanted} is needed`, term.at);
}

/** The type that both can be converted to. */
export function common(a: Type, b: Type): Type | undefined {
  const lists = a.kind === "list" && b.kind === "list" && isScalar(a.item) && isScalar(b.item);
  return join(a, b) ?? (isScalar(a) && isScalar(b) ? INT : lists ? listOf(INT) : undefined);
}

function itemOf(type: Type | undefined): Type | undefined {
  return type?.kind === "text" ? TEXT : type?.kind === "list" ? type.item : undefined;
}

/** What `T` stands for, or undefined if the arguments disagree. */
function bind(params: readonly Slot[], args: readonly Argument[]): Type | undefined {
  const found = args.flatMap((arg, index) => {
    if (typeof arg === "function" || !params[index].startsWith("T")) return [];
    if (params[index] === "T") return [arg.type];
    const item = itemOf(arg.type);
    return [params[index] === "T[]" ? item : item?.kind === "list" ? item.item : undefined];
  });
  return found.length === 0 ? INT : found.reduce((all, type) => all && type && common(all, type));
}

/** The ends of edges as one list, if each item of `term` starts with two numbers. */
function asEdges(term: Term): Term | undefined {
  const edge = itemOf(term.type);
  const fields = edge && (fieldsOf(edge) ?? (edge.kind === "list" ? [edge.item, edge.item] : []));
  if (!edge || fields?.[0]?.kind !== "int" || fields[1]?.kind !== "int") return undefined;
  if (edge.kind === "list") return apply("edges", listOf(INT), [term], term.at);
  const params = [
    { name: "edge", type: edge },
    { name: "item", type: INT },
  ];
  const ends = [0, 1].map((end) => apply("field", INT, [reference(params[0]), constant(end)]));
  const body = apply("array", rowOf([INT, INT]), ends);
  const unlabelled: Term = { kind: "arrow", params, shared: [], body, type: body.type };
  return asEdges(apply("map", listOf(body.type), [term, unlabelled], term.at));
}

function fitArgument(slot: Slot, arg: Argument, t: Type): Term | undefined {
  if (typeof arg === "function") {
    if (slot === "folder") return arg([INT, t, INT], INT, false);
    if (slot === "combiner") return arg([listOf(INT), INT], INT, false);
    return arg([t, INT], slot === "test" ? BOOL : slot === "key" ? INT : undefined, true);
  }
  if (slot === "edges") return asEdges(arg);
  if (slot === "S") return itemOf(arg.type) && arg;
  return convert(arg, PLAIN[slot] ?? (slot === "T" ? t : slot === "T[]" ? listOf(t) : listOf(listOf(t))));
}

function resultOf(slot: Slot, args: readonly Term[], t: Type): Type {
  const first = args[0].type;
  if (slot === "S") return first.kind === "list" ? listOf(first.item) : first;
  if (slot === "item") return itemOf(first) as Type;
  return PLAIN[slot] ?? listOf(slot === "U[]" ? args[1].type : t);
}

function takesArrow(slot: Slot): boolean {
  return ["test", "mapper", "key", "folder", "combiner"].includes(slot);
}

/** The operation applied to `args`, if they fit it. */
export function applyIfFits(op: OperationId, args: readonly Argument[], at: Span | undefined): Term | undefined {
  const { params, result, keepsText } = OPERATIONS[op];
  if (args.length !== params.length) return undefined;
  if (args.some((arg, index) => (typeof arg === "function") !== takesArrow(params[index]))) return undefined;
  const t = bind(params, args);
  const fitted = t && args.map((arg, index) => fitArgument(params[index], arg, t));
  if (!t || !fitted?.every((arg) => arg !== undefined)) return undefined;
  const term = apply(op, resultOf(result, fitted, t), fitted, at);
  return keepsText && (args[0] as Term).type.kind === "text" ? apply("join", TEXT, [term, constant("")], at) : term;
}

const WORDS: Partial<Record<Slot, string>> = {
  T: "a value",
  S: "a list or text",
  "T[]": "a list",
  "T[][]": "a list of lists",
  test: "an arrow",
  mapper: "an arrow",
  key: "an arrow",
  folder: "an arrow",
  combiner: "an arrow",
  edges: "a list of edges",
};

/** What an operation takes, for a message. */
export function describeParams(op: OperationId): string {
  const { params } = OPERATIONS[op];
  const word = (slot: Slot): string => WORDS[slot] ?? describeType(PLAIN[slot] as Type);
  if (params[0] === params[1] && params[0].startsWith("T")) return `(${word(params[0])}, another like it)`;
  return `(${params.map((slot) => (slot === "T" && params[0] === "T[]" ? "an item" : word(slot))).join(", ")})`;
}
