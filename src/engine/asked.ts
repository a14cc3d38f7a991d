// The positions that `judge.answer` asks about. It may ask a million times with the same large graph in them.
import { copyData, isConstant, shareLargeData } from "../rules/data.js";
import { InputError, RulesError } from "../rules/errors.js";
import type { AnyGame } from "../rules/game.js";
import { conform, isHuge, misfitOf, normalize } from "../rules/positions.js";
import { inspect } from "../rules/print.js";
import type { ListShape, Shape } from "../rules/shapes.js";

const copies = new WeakMap<object, { readonly shape: Shape; readonly copy: unknown }>();

/** A copy of `position` whose large pieces are frozen, so that each needs to be looked through only once. Undefined if none may be. */
export function frozenCopy({ position: shape, source }: AnyGame, position: unknown): unknown {
  // A rules file runs in strict mode. Other code might write to a frozen array, and never learn that this failed.
  if (!source || shape.kind !== "tuple" || isHuge(position)) return undefined;
  const copy = copyData(position);
  shareLargeData(copy);
  return copy;
}

function normalized(shape: Shape, value: unknown): unknown {
  if (!Array.isArray(value) || !isConstant(value)) {
    const isTuple = shape.kind === "tuple" && Array.isArray(value) && value.length === shape.fields.length;
    return isTuple
      ? shape.fields.map((field, at) => normalized(field, value[at]))
      : normalize(shape, conform(shape, value, false));
  }
  if (copies.get(value)?.shape !== shape) {
    const copy = normalize(shape, conform(shape, value, false));
    shareLargeData([copy]);
    copies.set(value, { shape, copy });
  }
  return copies.get(value)?.copy;
}

/** A normalised copy of what `ask.name` was given. With `inOrder`, the parts of a sum keep their places. */
export function askedPosition(game: AnyGame, name: string, given: unknown, inOrder: boolean): unknown {
  const { part, position: shape } = game;
  try {
    return normalized(part && inOrder ? { ...(shape as ListShape), kind: "list" } : shape, given);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = misfitOf(shape, given, false)?.message(shape);
    throw new RulesError(`ask.${name} got ${inspect(given)}: ${cause}`, { rule: "answer", cause: new Error() });
  }
}
