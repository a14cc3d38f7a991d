import { restricted } from "../../src/explore/extent.js";
import { drawPosition } from "../../src/rules/draw.js";
import { normalize } from "../../src/rules/positions.js";

/** A uniform, normalised position with no number past `extent.to`. */
export function randomPosition(shape, random, extent) {
  return normalize(shape, drawPosition(restricted(shape, extent), { ...extent, random }));
}
