// The summary of `generate`.
import { counted } from "../rules/print.js";
import { type AgainstResult, MOST_RUN } from "../tasks/generate/against.js";
import type { MutantReport } from "../tasks/generate/aim.js";
import type { TestFile } from "../tasks/generate/files.js";
import type { GenerateResult } from "../tasks/generate/generate.js";
import { columnsOf } from "./terminal.js";

type Test = Pick<TestFile, "name" | "cases">;

const MOST_NAMED = 10;
const BY_CLAIM = "The answers rest on the claim, which is tested, not proved.";

function describeMutants({ total, killed, alive, law, isGuess }: MutantReport): string[] {
  if (total === 0) return [];
  const of =
    law === null ? "the rules" : `the rules and of ${isGuess ? "a law guessed from small positions" : "the law"}`;
  const named = alive.slice(0, MOST_NAMED).map((name) => `  ${name}`);
  return [
    `They kill ${killed} of ${counted(total, "mutant")} of ${of}.${killed < total ? " A larger --count may kill these:" : ""}`,
    ...named,
    ...(alive.length > named.length ? [`  and ${alive.length - named.length} more, which --json names`] : []),
  ];
}

/** A row for each test that catches a program, and a column for each program. */
function describeAgainst(against: readonly AgainstResult[], tests: readonly Test[], noun: string): string[] {
  const verdicts = tests
    .map(({ name, cases }) => [
      name,
      ...against.map(({ caughtBy }) => caughtBy.find(({ at }) => cases.includes(at))?.failure ?? "-"),
    ])
    .filter((row) => row.slice(1).some((cell) => cell !== "-"));
  const table = columnsOf([[noun, ...against.map(({ program }) => program)], ...verdicts], 3);
  const remarks = against.flatMap(({ program, caughtBy }) => {
    if (caughtBy.length === 0) return `No case was found that ${program} fails. That does not prove it right.`;
    const isBroken =
      tests.length > 1 &&
      caughtBy.length === tests.length &&
      caughtBy.every(({ failure }) => failure !== "wrong answer");
    return isBroken ? `${program} gives no proper answer to any test. Look at the command, and at --single.` : [];
  });
  if (tests.length > MOST_RUN) remarks.push(`Past the first ${MOST_RUN}, only the tests made for a program were run.`);
  return [...(verdicts.length > 0 ? ["", ...table] : []), ...remarks];
}

/** Without `files`, all the cases are in one input. `basis` says what the answers rest on. */
export function describeTests(
  result: GenerateResult,
  files?: readonly Test[],
  basis: string | undefined = result.status && BY_CLAIM,
): string {
  const { cases, lost, distinct, shortfalls, mutants, against } = result;
  const lines = [`${counted(cases.length, "case")}, of which Alice loses ${lost.toLocaleString("en")}.`];
  if (cases.length > 1 && (lost === 0 || lost === cases.length)) {
    lines.push(`No position of these sizes was found that she ${lost === 0 ? "loses" : "does not lose"}.`);
  }
  if (distinct < cases.length) {
    lines.push(`Too few positions were found, so some repeat: ${counted(distinct, "case is", "cases are")} different.`);
  }
  lines.push(...shortfalls, ...(mutants ? describeMutants(mutants) : []), ...(basis ? [basis] : []));
  if (!against) return lines.join("\n");
  const tests = files ?? cases.map((_, at) => ({ name: String(at + 1), cases: [at] }));
  return [...lines, ...describeAgainst(against, tests, files ? "test" : "case")].join("\n");
}
