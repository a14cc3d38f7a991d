// Which limits a table asks for, and the values that it starts with.
import { labelIn } from "../../../src/rules/graphs.js";
import { isList, type Shape, structureOf } from "../../../src/rules/shapes.js";
import type { Extent } from "../../../src/rules/size.js";

/** The numbers, and all that has a length. A vertex goes with the size of its graph, so it is neither. */
export function leavesOf(shape: Shape): readonly Shape[] {
  if (structureOf(shape)) {
    const label = labelIn(shape);
    return [shape, ...(label ? leavesOf(label) : [])];
  }
  if (shape.kind === "int") return shape.role ? [] : [shape];
  if (shape.kind === "tuple") return shape.fields.flatMap(leavesOf);
  return isList(shape) ? [shape, ...leavesOf(shape.item)] : [shape];
}

/** An extent that shows a pattern, and is quick. */
export function suggested(leaves: readonly Shape[]): Extent {
  const structure = leaves.map(structureOf).find(Boolean);
  if (structure) {
    const alone = structure.is !== "graph" ? 5 : structure.directed && !structure.acyclic ? 3 : 4;
    return { to: 2, length: leaves.length === 1 ? alone : 3 };
  }
  if (leaves.some((leaf) => isList(leaf) && leaf.noun === "row")) return { to: 2, length: 2 };
  const length = leaves[0]?.kind === "text" ? 5 : 3;
  if (leaves.some(({ kind }) => kind !== "int")) return { to: leaves.length > 2 ? 4 : 7, length };
  return { to: [100, 20, 10][leaves.length - 1] ?? 3, length };
}
