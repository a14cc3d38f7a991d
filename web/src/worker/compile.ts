// Turns the editor's text into a game.
import * as games from "../../../src/games/index.js";
import * as whowins from "../../../src/index.js";
import { asRulesError } from "../../../src/io/rules-file/faults.js";
import { asCommonJs, exportedGame, type Platform, runModule } from "../../../src/io/rules-file/load.js";
import { transpile } from "../../../src/io/rules-file/transpile.js";
import { RulesError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import { inspect } from "../../../src/rules/print.js";
import { RULES_FILE } from "./faults.js";

const MODULES: Readonly<Record<string, object>> = { whowins, "whowins/games": games };

const PAGE: Platform = {
  // biome-ignore lint/security/noGlobalEval: running the reader's rules is what this worker and its sandbox are for
  evaluate: (script) => globalThis.eval(`${script}\n//# sourceURL=${RULES_FILE}`),
  require(name) {
    if (Object.hasOwn(MODULES, name)) return asCommonJs(MODULES[name]);
    throw new RulesError(`cannot import ${inspect(name)}: the page has only "whowins" and "whowins/games"`);
  },
};

export async function compile(text: string): Promise<Game> {
  const source = { path: RULES_FILE, text };
  try {
    return exportedGame(await runModule(transpile(source, MODULES), RULES_FILE, PAGE), source);
  } catch (thrown) {
    throw asRulesError(thrown);
  }
}
