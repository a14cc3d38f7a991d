// Turns the editor's text into a game. Sucrase keeps every line where it was, so a stack's lines are the editor's.
import { parse, tokenizer, tokTypes } from "acorn";
import { transform } from "sucrase";
import * as games from "../../../src/games/index.js";
import * as whowins from "../../../src/index.js";
import { RulesError } from "../../../src/rules/errors.js";
import { type Game, isGame } from "../../../src/rules/game.js";
import { inspect } from "../../../src/rules/print.js";
import { lineOfNamespace } from "../../../src/rules/source.js";
import { RULES_FILE, RulesAtLine } from "./faults.js";

const MODULES = new Map<string, object>([
  ["whowins", whowins],
  ["whowins/games", games],
]);

function importModule(name: string): object {
  const found = MODULES.get(name);
  if (!found) throw new RulesError(`cannot import ${inspect(name)}: the page has only "whowins" and "whowins/games"`);
  // Plain fields, since a module's getters would slow down each `move` and `split`.
  return { ...found, __esModule: true };
}

function syntaxFault(error: unknown): RulesError {
  const { message, loc } = error as Error & { loc?: { line: number } };
  return new RulesAtLine(message.replace(/ \(\d+:\d+\)$/, ""), loc?.line);
}

const strip = (text: string): string =>
  transform(text, { transforms: ["typescript", "imports"], disableESTransforms: true }).code;

/** Whether a `namespace` holds more than types: as a plain block, it then leaves names behind. */
function losesCode(text: string, code: string): boolean {
  const asBlocks = text.replace(/\b(export\s+)?(namespace|module)\s+[\w$.]+\s*\{/g, "{");
  const names = (script: string): number =>
    [...tokenizer(script, { ecmaVersion: "latest" })].filter(({ type }) => type === tokTypes.name).length;
  return names(strip(asBlocks)) > names(code);
}

function toScript(text: string): string {
  try {
    const code = strip(text);
    const line = lineOfNamespace(text, code);
    if (line && losesCode(text, code)) {
      throw new RulesAtLine("the page cannot run the code in a `namespace`; move it to the top level", line);
    }
    const script = `(async function (require, exports) {${code}\n})`;
    // Sucrase passes some faults, such as a name declared twice, which `eval` would report without a line.
    parse(script, { ecmaVersion: "latest" });
    return `${script}\n//# sourceURL=${RULES_FILE}`;
  } catch (error) {
    throw error instanceof RulesAtLine ? error : syntaxFault(error);
  }
}

export async function compile(text: string): Promise<Game> {
  const script = toScript(text);
  const exports: { default?: unknown } = {};
  try {
    // biome-ignore lint/security/noGlobalEval: running the reader's rules is what this worker and its sandbox are for
    await globalThis.eval(script)(importModule, exports);
  } catch (cause) {
    if (cause instanceof RulesError) throw cause;
    throw new RulesError(cause instanceof Error ? cause.message : `the rules threw ${inspect(cause)}`, { cause });
  }
  if (!isGame(exports.default)) {
    throw new RulesError("the rules must export a game, as in `export default impartial({ position, moves })`");
  }
  return { ...exports.default, source: { path: RULES_FILE, text } };
}
