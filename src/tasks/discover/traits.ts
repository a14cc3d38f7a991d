// What the examples show of a game that its shape does not say.
import { largestNumber } from "../../explore/numbers.js";
import { LawError } from "../../lang/errors.js";
import { compileLaw } from "../../lang/evaluate.js";
import { parseLaw } from "../../lang/law.js";
import { namesOf, type Shape } from "../../rules/shapes.js";
import { spread } from "./sample.js";
import type { Survey } from "./survey.js";

export interface Traits {
  /** With the bounds that the examples keep to: `valid` may allow only 0 and 1 where the shape allows all. */
  readonly shape: Shape;
  /** The fields that no move changes, where moves lead to positions and so can tell. */
  readonly parameters?: readonly string[] | undefined;
  /** Whether `edges`, an expression, is a tree in all examples. */
  readonly isTree?: (edges: string) => boolean;
}

const POSITIONS_MOVED = 60;
const SMALL_NUMBER = 40;

function boundedBy(shape: Shape, positions: readonly unknown[]): Shape {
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

export function traitsOf(survey: Survey): Traits {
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
  return { shape: boundedBy(shape, positions), parameters: parametersOf(survey), isTree };
}
