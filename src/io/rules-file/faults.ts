// Finds the place in a rules file that a fault comes from.
import { RulesError } from "../../rules/errors.js";
import type { Game } from "../../rules/game.js";
import { inspect } from "../../rules/print.js";
import { lineOfRule } from "../../rules/source.js";

export type Source = NonNullable<Game["source"]>;

export interface Place {
  readonly path: string;
  readonly line: number | undefined;
}

/** The path of every file of users' code that has been loaded on this thread. */
export const usersFiles = new Set<string>();

/** A fault that was found in the text of a file, and so has no stack to show its place. */
export class SourceError extends RulesError {
  constructor(
    message: string,
    readonly place: Place,
  ) {
    super(message);
  }
}

/** The innermost call in users' code on the stack of `error`, or of its cause. */
export function placeOnStack(error: unknown): Place | undefined {
  if (!(error instanceof Error)) return undefined;
  const inCause = error instanceof RulesError ? placeOnStack(error.cause) : undefined;
  if (inCause) return inCause;
  for (const frame of String(error.stack).split("\n")) {
    // V8 writes `at moves (a.ts:3:9)`, and Firefox `moves@a.ts:3:9`. Node puts `a.ts:3` above a syntax error.
    const [, call, line] = /^(.*?):(\d+)(?::\d+\)?)?$/.exec(frame) ?? [];
    const path = [...usersFiles].find(
      (file) => call?.endsWith(file) && /(^|at |async |[(@])$/.test(call.slice(0, -file.length)),
    );
    if (path) return { path, line: Number(line) };
  }
  return undefined;
}

/** The best place that can be found for `error`: on its stack, or else where `source` has the rule at fault. */
export function placeOf(error: RulesError, source: Source | undefined): Place | undefined {
  if (error instanceof SourceError) return error.place;
  const called = placeOnStack(error);
  const path = called?.path ?? source?.path;
  if (path === undefined || !usersFiles.has(path)) return undefined;
  const declared = path === source?.path && error.rule ? lineOfRule(source.text, error.rule) : undefined;
  return { path, line: error.cause === undefined ? (declared ?? called?.line) : (called?.line ?? declared) };
}

/** What users' code threw, as a RulesError. */
export function asRulesError(thrown: unknown): RulesError {
  if (thrown instanceof RulesError) return thrown;
  const message = thrown instanceof Error ? thrown.message : `the rules threw ${inspect(thrown)}`;
  return new RulesError(message, { cause: thrown });
}
