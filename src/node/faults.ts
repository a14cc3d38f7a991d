// Puts `file.ts:3` before the message of a fault in a rules file.
import { isAbsolute, relative } from "node:path";
import { asRulesError, type Place, placeOf, placeOnStack } from "../io/rules-file/faults.js";
import { RulesError, type WhowinsError } from "../rules/errors.js";
import type { Game } from "../rules/game.js";

/** A fault whose message already starts with its place. */
class PlacedError extends RulesError {}

function formatPlace({ path, line }: Place): string {
  const near = relative(process.cwd(), path);
  return `${near.startsWith("..") || isAbsolute(near) ? path : near}${line === undefined ? "" : `:${line}`}`;
}

/** `error` with its place, if one can be found. */
export function placed(error: RulesError, source: Game["source"]): RulesError {
  const place = error instanceof PlacedError ? undefined : placeOf(error, source);
  if (!place) return error;
  return new PlacedError(`${formatPlace(place)}: ${error.message}`, { rule: error.rule, cause: error.cause });
}

/** The message for a fault, which starts with `file.ts:3` when it lies in the rules. */
export function describeFault(error: WhowinsError, game?: Game): string {
  return (error instanceof RulesError ? placed(error, game?.source) : error).message;
}

/** An exception that nobody caught, as from a timer. It is the rules' fault unless its stack shows otherwise. */
export function strayFault(thrown: unknown): unknown {
  return thrown instanceof Error && !placeOnStack(thrown) ? thrown : asRulesError(thrown);
}
