import { type Shape, structureOf } from "../../rules/shapes.js";
import { countedGraphRepairs, edgeRepairs } from "./edges.js";
import { itemRepairs, SORTED } from "./items.js";
import { lengthRepairs, tiedLengthRepairs } from "./lengths.js";
import { letterRepairs } from "./letters.js";
import { capRepairs, numberRepairs, sumRepairs } from "./numbers.js";
import { placesIn, type Repair, STAGES, within } from "./repair.js";

function* ownRepairs(shape: Shape): Generator<Repair> {
  if (structureOf(shape)) return;
  if (shape.kind === "int") return yield* numberRepairs(shape);
  if (shape.kind === "tuple") {
    // Sorting keeps the sizes of the numbers, so it goes before the caps, which lower them.
    if (shape.fields.every(({ kind }) => kind === "int")) for (const order of SORTED) yield { ...order, stage: "caps" };
    return yield* [...tiedLengthRepairs(shape), ...countedGraphRepairs(shape), ...capRepairs(shape)];
  }
  yield* lengthRepairs(shape);
  if (shape.kind === "text" || shape.kind === "grid") return yield* letterRepairs(shape);
  yield* [...edgeRepairs(shape), ...capRepairs(shape), ...itemRepairs(shape)];
  if (shape.item.kind === "int") yield* sumRepairs(shape.item);
}

/** Every repair that suits a position of `whole`, in the order in which to make them. */
export function repairsOf(whole: Shape): Repair[] {
  return [...placesIn(whole)]
    .flatMap(([shape, path]) => [...ownRepairs(shape)].map((repair) => within(path, repair)))
    .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
}
