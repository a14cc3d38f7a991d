import { parsePosition } from "../io/spelling/parse.js";
import { InputError } from "../rules/errors.js";
import type { Shape } from "../rules/shapes.js";
import type { GameContext } from "./command.js";

function describeShape(shape: Shape): string {
  switch (shape.kind) {
    case "int":
      return "a number";
    case "tuple":
      return `(${shape.names.join(", ")})`;
    case "text":
      return `a word of the letters "${shape.alphabet}"`;
    case "grid":
      return `a board of the letters "${shape.alphabet}" with | between its rows, or a size such as 4x5`;
    default:
      return `a list in which each item is ${describeShape(shape.item)}`;
  }
}

/** The position that the arguments after GAME spell. */
export function positionOf({ game, args }: Pick<GameContext, "game" | "args">): unknown {
  if (args.length === 0) throw new InputError(`the position is missing: give ${describeShape(game.position)}`);
  return parsePosition(game, args);
}
