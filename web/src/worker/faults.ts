import { placeOf, placeOnStack } from "../../../src/io/rules-file/faults.js";
import { InputError, LimitError, RulesError } from "../../../src/rules/errors.js";
import { inspect, shorten } from "../../../src/rules/print.js";
import { type Fault, MAX_TEXT } from "../sandbox/protocol.js";

/** The name under which the rules appear on a stack. */
export const RULES_FILE = "rules.ts";

/** What the page should say of an exception. */
export function faultOf(error: unknown, rules: string): Fault {
  const message = shorten(error instanceof Error ? String(error.message) : inspect(error), MAX_TEXT);
  if (error instanceof InputError) return { kind: "input", message };
  if (error instanceof LimitError) return { kind: "limit", message };
  const place = error instanceof RulesError ? placeOf(error, { path: RULES_FILE, text: rules }) : placeOnStack(error);
  return { kind: place || error instanceof RulesError ? "rules" : "page", message, line: place?.line };
}
