// Loads a rules file from any folder. "whowins" is always this copy of the package.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";
import * as whowins from "../index.js";
import { asRulesError, type Source } from "../io/rules-file/faults.js";
import { asCommonJs, exportedGame, type Loaded, runModule } from "../io/rules-file/load.js";
import { transpile } from "../io/rules-file/transpile.js";
import { InputError, type RulesError } from "../rules/errors.js";
import type { Game } from "../rules/game.js";
import { inspect } from "../rules/print.js";
import { placed } from "./faults.js";
import { readRulesText } from "./files.js";
import { refuseOtherLanguage } from "./other-languages.js";

/** Code that imports anything but the package, or asks where its own file is. */
const NEEDS_JITI = /\b(require\b(?!\(["']whowins(\/games|\/node)?["']\))|__dirname|__filename|import\s*\.\s*meta\b)/;

/** The package's entry points. The other two take time to load, so they are left out for a file that cannot need them. */
async function entryPoints(text: string): Promise<Record<string, object>> {
  const modules = { whowins: asCommonJs(whowins) };
  if (!/["'](whowins\/|\.\.?\/|\/)/.test(text)) return modules;
  const [games, tools] = await Promise.all([import("../games/index.js"), import("./tools.js")]);
  return { ...modules, "whowins/games": asCommonJs(games), "whowins/node": asCommonJs({ ...tools, loadGame }) };
}

async function run(source: Source): Promise<Loaded> {
  const modules = await entryPoints(source.text);
  const code = transpile(source, modules);
  // jiti takes longer to load than all the rest, and most rules files can do without it.
  if (NEEDS_JITI.test(code)) return { exports: await (await import("./imports.js")).runWithImports(source, modules) };
  return runModule(code, source.path, {
    evaluate: (script) => runInThisContext(script, { filename: source.path }),
    require: (name) => modules[name],
  });
}

function loadFault(thrown: unknown, source: Source): RulesError {
  const missing = /^Cannot find (?:module|package) '(.*?)'/.exec((thrown as Error | undefined)?.message ?? "")?.[1];
  const fault = asRulesError(thrown);
  if (missing !== undefined) fault.message = `cannot find the import ${inspect(missing)}`;
  return placed(fault, source);
}

/**
 * The game that a `.ts`, `.js` or `.mjs` rules file exports by default, read afresh on every call. The file runs on
 * this thread, with this process's rights. A fault in it rejects with a RulesError that starts with `file.ts:3`.
 */
export async function loadGame(file: string | URL): Promise<Game> {
  if (typeof file !== "string" && !(file instanceof URL)) {
    throw new InputError(`loadGame() takes the path of a rules file, not ${inspect(file)}`);
  }
  const given = String(file).startsWith("file:") ? fileURLToPath(file) : String(file);
  refuseOtherLanguage(given);
  const source = { text: readRulesText(given), path: realpathSync(given) };
  try {
    return exportedGame(await run(source), source);
  } catch (thrown) {
    throw loadFault(thrown, source);
  }
}
