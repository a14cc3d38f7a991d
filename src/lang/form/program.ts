// From routines as they were read to a program that a back end can write.
import { boundNumbers } from "./bounds.js";
import { dropDeadCode } from "./dead-code.js";
import { type Jumps, simplifyExits } from "./exits.js";
import { type Expr, type Integers, isLaw, type Program, type Routine } from "./form.js";
import { inlineGenerators } from "./inline.js";
import { reachedFrom, replaced, substituted } from "./walk.js";

/** The passes change routines in place, and those of one game go into several programs. */
export function copies(entries: readonly Routine[], natives: readonly string[] = []): Routine[] {
  const copy = (routine: Routine): Routine =>
    natives.includes(routine.name) ? { ...routine, body: [], external: true } : { ...routine };
  const own = new Map(reachedFrom(entries).routines.map((routine) => [routine, copy(routine)]));
  const redirect = (expr: Expr): Expr | undefined =>
    expr.kind === "call"
      ? { ...expr, routine: own.get(expr.routine) as Routine, args: expr.args.map((arg) => replaced(arg, redirect)) }
      : undefined;
  for (const routine of own.values()) routine.body = substituted(routine.body, redirect);
  return entries.map((entry) => own.get(entry) as Routine);
}

/**
 * With `jumps.labels` the program is for JavaScript to run and nobody to read, so generators are inlined.
 * `natives` are the functions of the laws' prelude that the language has built in.
 */
export function programOf(
  given: readonly Routine[],
  integers: Integers,
  jumps: Jumps,
  natives: readonly string[] = [],
): Program {
  const entries = copies(given, isLaw(integers) ? natives : []);
  if (jumps.labels) inlineGenerators(reachedFrom(entries).routines);
  dropDeadCode(entries);
  boundNumbers(reachedFrom(entries).routines, entries, integers);
  if (!jumps.labels) dropDeadCode(entries);
  for (const routine of reachedFrom(entries).routines) simplifyExits(routine, jumps);
  if (!jumps.labels) dropDeadCode(entries);
  const { routines, globals } = reachedFrom([
    ...reachedFrom(entries).routines.filter(({ isRule }) => isRule),
    ...entries,
  ]);
  return { routines, entries, globals: globals.toSorted((a, b) => Number(a.mutable) - Number(b.mutable)), integers };
}

/** A program for JavaScript to run, without the passes that only make it faster or shorter. */
export function draftOf(given: readonly Routine[], integers: Integers): Program {
  const entries = copies(given);
  const { routines, globals } = reachedFrom(entries);
  for (const routine of routines) simplifyExits(routine, { labels: true, callbacks: true });
  return { routines, entries, globals, integers };
}
