import type { JSX } from "preact";
import type { Shape } from "../../../src/rules/shapes.js";
import { useSession } from "../session.js";
import { Board, fitsBoard } from "./board.js";
import type { Scene } from "./scene.js";
import { ShapePicture } from "./shape-picture.js";
import { fitsTables, Tables } from "./tables.js";

const MAX_PILES = 64;

function pilesIn(position: unknown): number {
  if (Array.isArray(position)) return position.reduce((sum, item) => sum + pilesIn(item), 0);
  return typeof position === "string" ? 0 : 1;
}

function isPair(shape: Shape): boolean {
  return shape.kind === "tuple" && shape.fields.length === 2;
}

/** The starting point's own picture, as long as the rules keep a shape that it fits; otherwise that of the shape. */
export function Picture({ scene, text }: { scene: Scene; text: string }): JSX.Element {
  const { start, info } = useSession();
  const { position } = scene;
  if (position !== undefined && start.picture === "board" && fitsBoard(scene)) return <Board scene={scene} />;
  if (position === undefined || pilesIn(position) > MAX_PILES) return <p class="felt undrawn">{text}</p>;
  if (start.picture === "tables" && fitsTables(scene)) return <Tables scene={scene} />;
  if (start.picture === "purses" && isPair(scene.shape)) {
    const shape = { ...scene.shape, names: ["Alice's coins", "Bob's coins"] };
    return <ShapePicture scene={{ ...scene, shape }} look="coins" />;
  }
  if (scene.shape.kind !== "list") return <ShapePicture scene={scene} look="stones" />;
  return (
    <ShapePicture scene={scene} look={start.picture === "bar" ? "bar" : info?.kind === "scored" ? "cards" : "stones"} />
  );
}
