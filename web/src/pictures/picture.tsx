import type { JSX } from "preact";
import { isTreeOrGraph, type Shape, someShape } from "../../../src/rules/shapes.js";
import { useSession } from "../session.js";
import { Board, fitsBoard } from "./board.js";
import { isDrawable } from "./network.js";
import { Pins } from "./pins.js";
import { hasOwnPicture, type Scene } from "./scene.js";
import { ShapePicture } from "./shape-picture.js";
import { type Seating, Tables } from "./tables.js";

const MAX_PILES = 64;

/** A picture of a tree or a graph counts as one pile, and as too many if it is itself too large. */
function pilesIn(shape: Shape, position: unknown): number {
  if (isTreeOrGraph(shape)) return isDrawable(shape, position) ? 1 : Infinity;
  if (shape.kind === "int") return 1;
  if (shape.kind === "text" || shape.kind === "grid" || hasOwnPicture(shape)) return 0;
  const counts = (position as readonly unknown[]).map((item, index) =>
    pilesIn(shape.kind === "tuple" ? shape.fields[index] : shape.item, item),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

function isPair(shape: Shape): boolean {
  return shape.kind === "tuple" && shape.fields.length === 2;
}

/** The starting point's own picture, as long as the rules keep a shape that it fits; otherwise that of the shape. */
export function Picture({ scene, text }: { scene: Scene; text: string }): JSX.Element {
  const { start, info } = useSession();
  const { position } = scene;
  // A tree is a list of pairs, but no board of queens.
  const picture = someShape(scene.shape, hasOwnPicture) ? undefined : start.picture;
  if (position !== undefined && picture === "board" && fitsBoard(scene)) return <Board scene={scene} />;
  const pieces = scene.kind === "tables" ? (position as Seating | undefined)?.tables : position;
  if (pieces === undefined || pilesIn(scene.shape, pieces) > MAX_PILES) return <p class="felt undrawn">{text}</p>;
  if (scene.kind === "pins") return <Pins scene={scene} resizable={!info?.isSum} />;
  if (scene.kind === "tables") return <Tables scene={scene} />;
  if (picture === "purses" && isPair(scene.shape)) {
    const shape = { ...scene.shape, names: ["Alice's coins", "Bob's coins"] };
    return <ShapePicture scene={{ ...scene, shape }} look="coins" />;
  }
  if (scene.shape.kind !== "list") return <ShapePicture scene={scene} look="stones" />;
  return <ShapePicture scene={scene} look={picture === "bar" ? "bar" : info?.kind === "scored" ? "cards" : "stones"} />;
}
