// Finds the place in a rules file that a fault comes from.
import { isAbsolute, relative } from "node:path";
import { RulesError, type WhowinsError } from "../rules/errors.js";
import type { Game } from "../rules/game.js";
import { inspect } from "../rules/print.js";
import { lineOfRule } from "../rules/source.js";

/** Every file of users' code that has been loaded on this thread. */
export const usersFiles = new Set<string>();

/** A fault whose message already starts with its place. */
export class PlacedError extends RulesError {
  constructor(path: string, line: number | undefined, message: string, options?: { rule?: string; cause?: unknown }) {
    super(`${formatPlace(path, line)}: ${message}`, options);
  }
}

function formatPlace(path: string, line: number | undefined): string {
  const near = relative(process.cwd(), path);
  return `${near.startsWith("..") || isAbsolute(near) ? path : near}${line === undefined ? "" : `:${line}`}`;
}

/** The innermost call in users' code on the stack of `error`, or of its cause. */
function placeOnStack(error: unknown): { path: string; line: number } | undefined {
  if (!(error instanceof Error)) return undefined;
  const inCause = error instanceof RulesError ? placeOnStack(error.cause) : undefined;
  if (inCause) return inCause;
  for (const frame of String(error.stack).split("\n")) {
    const [, call, line] = /^\s+at (.*):(\d+):\d+\)?$/.exec(frame) ?? [];
    const path =
      call && [...usersFiles].find((file) => call === file || call.endsWith(` (${file}`) || call === `async ${file}`);
    if (path) return { path, line: Number(line) };
  }
  return undefined;
}

/** `error` with the best place that can be found for it: on its stack, or else where `source` has the rule at fault. */
export function placed(error: RulesError, source: Game["source"]): RulesError {
  if (error instanceof PlacedError) return error;
  const place = placeOnStack(error);
  const path = place?.path ?? (source && usersFiles.has(source.path) ? source.path : undefined);
  if (path === undefined) return error;
  const declared = path === source?.path && error.rule ? lineOfRule(source.text, error.rule) : undefined;
  const line = error.cause === undefined ? (declared ?? place?.line) : (place?.line ?? declared);
  return new PlacedError(path, line, error.message, { rule: error.rule, cause: error.cause });
}

/** The message for a fault, which starts with `file.ts:3` when it lies in the rules. */
export function describeFault(error: WhowinsError, game?: Game): string {
  return (error instanceof RulesError ? placed(error, game?.source) : error).message;
}

/** What users' code threw, as a RulesError. */
export function asRulesError(thrown: unknown): RulesError {
  if (thrown instanceof RulesError) return thrown;
  return new RulesError(thrown instanceof Error ? thrown.message : `the rules threw ${inspect(thrown)}`, {
    cause: thrown,
  });
}

/** An exception that nobody caught, as from a timer. It is the rules' fault unless its stack shows otherwise. */
export function strayFault(thrown: unknown): unknown {
  return thrown instanceof Error && !placeOnStack(thrown) ? thrown : asRulesError(thrown);
}
