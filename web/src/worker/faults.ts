import { InputError, LimitError, RulesError } from "../../../src/rules/errors.js";
import { inspect, shorten } from "../../../src/rules/print.js";
import { lineOfRule } from "../../../src/rules/source.js";
import { type Fault, MAX_TEXT } from "../sandbox/protocol.js";

/** The name under which the rules appear on a stack. */
export const RULES_FILE = "rules.ts";

/** A fault whose line is known without a stack. */
export class RulesAtLine extends RulesError {
  readonly line: number | undefined;

  constructor(message: string, line: number | undefined) {
    super(message);
    this.line = line;
  }
}

/** The innermost call in the rules: `at moves (rules.ts:3:9)` in Chromium, `moves@rules.ts:3:9` in Firefox. */
function lineOnStack(error: unknown): number | undefined {
  const line = error instanceof Error && /(?:at |[(@])rules\.ts:(\d+):\d+\)?$/m.exec(String(error.stack))?.[1];
  return line ? Number(line) : undefined;
}

function lineOf(error: RulesError, rules: string): number | undefined {
  if (error instanceof RulesAtLine) return error.line;
  const declared = error.rule === undefined ? undefined : lineOfRule(rules, error.rule);
  return lineOnStack(error.cause) ?? declared ?? lineOnStack(error);
}

/** What the page should say of an exception. */
export function faultOf(error: unknown, rules: string): Fault {
  const message = shorten(error instanceof Error ? String(error.message) : inspect(error), MAX_TEXT);
  if (error instanceof InputError) return { kind: "input", message };
  if (error instanceof LimitError) return { kind: "limit", message };
  if (error instanceof RulesError) return { kind: "rules", message, line: lineOf(error, rules) };
  const line = lineOnStack(error);
  return { kind: line === undefined ? "page" : "rules", message, line };
}
