// Small helpers for a `solution`. All that this file exports is public.
import { NAMES, type Player } from "./players.js";
import { counted } from "./print.js";

export { narrow } from "./integer.js";

/** `Alice` or `Bob`. */
export function nameOf(player: Player): string {
  return NAMES[player];
}

/** The first `most` items joined by `separator`, and a count of the rest, so that a reason stays short. */
export function abridge<T>(
  items: readonly T[],
  separator: string,
  format: (item: T) => string = String,
  most = 12,
): string {
  const shown = items.slice(0, most).map((item) => format(item));
  if (items.length > most) shown.push(`… (${counted(items.length - most, "more", "more")})`);
  return shown.join(separator);
}
