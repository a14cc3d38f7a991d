// What the examples show of a game that its shape does not say.
import { largestNumber } from "../../explore/numbers.js";
import { LawError } from "../../lang/errors.js";
import { compileLaw } from "../../lang/evaluate.js";
import { parseLaw } from "../../lang/law.js";
import type { Work } from "../../rules/limits.js";
import { Random, shuffled } from "../../rules/random.js";
import { namesOf, type Shape } from "../../rules/shapes.js";
import { spread } from "./sample.js";
import type { Survey } from "./survey.js";
import { MANY_LETTERS } from "./vocabulary/patterns.js";

export interface Traits {
  /** With the bounds that the examples keep to: `valid` may allow only 0 and 1 where the shape allows all. */
  readonly shape: Shape;
  /** The fields that no move changes, where moves lead to positions and so can tell. */
  readonly parameters?: readonly string[] | undefined;
  /** Whether `edges`, an expression, is a tree in all examples. */
  readonly isTree?: (edges: string) => boolean;
  /** For a text with many letters, those that play treats alike, if they fall into a few such classes. */
  readonly letterClasses?: readonly string[] | undefined;
}

const POSITIONS_MOVED = 60;
const SMALL_NUMBER = 40;
const TEXTS_CHANGED = 60;
const MOST_CLASSES = 4;

export function boundedBy(shape: Shape, positions: readonly unknown[]): Shape {
  const lists = positions as readonly (readonly unknown[])[];
  if (shape.kind === "int") return { ...shape, max: largestNumber(positions) };
  if (shape.kind === "list" || shape.kind === "multiset")
    return { ...shape, item: boundedBy(shape.item, lists.flat()) };
  if (shape.kind !== "tuple") return shape;
  const column = (at: number): unknown[] => lists.map((values) => values[at]);
  return { ...shape, fields: shape.fields.map((field, at) => boundedBy(field, column(at))) };
}

function parametersOf({ question, examples }: Survey): string[] | undefined {
  const { shape } = question;
  if (shape.kind !== "tuple") return undefined;
  const moves = examples
    .filter(({ position }) => largestNumber(position) <= SMALL_NUMBER)
    .slice(-POSITIONS_MOVED)
    .flatMap(({ position }) => (question.options?.(position) ?? []).map((to) => [position, to] as unknown[][]));
  if (moves.length === 0) return undefined;
  return namesOf(shape).flatMap(({ name }, at) => (moves.every(([from, to]) => from[at] === to[at]) ? [name] : []));
}

function* letterClassesOf(survey: Survey): Work<string[] | undefined> {
  const { shape } = survey.question;
  if (shape.kind !== "text" || shape.alphabet.length <= MANY_LETTERS) return undefined;
  const random = new Random(1);
  const short = survey.examples
    .map(({ position }) => position as string)
    .filter(({ length }) => length <= shape.minLength + 4);
  const places = shuffled(short, random)
    .slice(0, TEXTS_CHANGED)
    .map((text) => ({ text, at: random.below(text.length) }));
  const classes = new Map<string, string>();
  for (const letter of shape.alphabet) {
    let answers = "";
    for (const { text, at } of places)
      answers += `${yield* survey.valueAt(text.slice(0, at) + letter + text.slice(at + 1))},`;
    if (classes.set(answers, (classes.get(answers) ?? "") + letter).size > MOST_CLASSES) return undefined;
  }
  return [...classes.values()];
}

export function* traitsOf(survey: Survey): Work<Traits> {
  const positions = survey.examples.map(({ position }) => position);
  const { shape } = survey.question;
  const isTree = (edges: string): boolean => {
    const diameter = compileLaw(parseLaw(`diameter(${edges})`, shape));
    try {
      return spread(survey.examples).filter(({ position }) => Number(diameter(position)) > 2).length > 0;
    } catch (error) {
      if (error instanceof LawError) return false;
      throw error;
    }
  };
  return {
    shape: boundedBy(shape, positions),
    parameters: parametersOf(survey),
    isTree,
    letterClasses: yield* letterClassesOf(survey),
  };
}
