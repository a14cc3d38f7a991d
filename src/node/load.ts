// Loads a rules file from any folder. jiti resolves its imports, and "whowins" is always this copy of the package.
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { createJiti, type JitiOptions } from "jiti";
import * as whowins from "../index.js";
import { decodeText } from "../io/text.js";
import { InputError, type RulesError } from "../rules/errors.js";
import { type Game, isGame } from "../rules/game.js";
import { inspect } from "../rules/print.js";
import { asRulesError, PlacedError, placed } from "./faults.js";
import { readUserFile } from "./files.js";
import { transpile } from "./transpile.js";

type Source = NonNullable<Game["source"]>;

// interopDefault would put a slow proxy before every import, and either cache could serve old code.
const OPTIONS: JitiOptions = { interopDefault: false, fsCache: false, moduleCache: false, tryNative: false };

const { cache } = createRequire(import.meta.url);

/** The package's entry points. The other two take time to load, so they are left out for a file that cannot need them. */
async function entryPoints(text: string): Promise<Record<string, object>> {
  const modules: Record<string, object> = { whowins };
  if (/["'](whowins\/|\.\.?\/|\/)/.test(text)) {
    modules["whowins/games"] = await import("../games/index.js");
    modules["whowins/node"] = await import("./index.js");
  }
  return Object.fromEntries(Object.entries(modules).map(([name, exports]) => [name, { ...exports, __esModule: true }]));
}

async function evaluate({ path, text }: Source): Promise<Record<string, unknown>> {
  const jiti = createJiti(path, {
    ...OPTIONS,
    virtualModules: await entryPoints(text),
    transform: (options) => transpile(options, (given) => createJiti(path, OPTIONS).transform(given)),
  });
  const cached = new Set(Object.keys(cache));
  try {
    const ext = /\.m?js$|\.cjs$/.test(path) ? ".js" : ".ts";
    return Object(await jiti.evalModule(text, { filename: path, ext, async: true, forceTranspile: true }));
  } finally {
    // Node itself loads JSON and CommonJS, and would give the same again after an edit.
    for (const file of Object.keys(cache)) if (!cached.has(file) && !file.includes("node_modules")) delete cache[file];
  }
}

function exportedGame(exports: Record<string, unknown>, { path, text }: Source): Game {
  const game = isGame(exports) ? exports : exports.default;
  if (isGame(game)) return game;
  const lines = text.split("\n");
  const lineOf = (pattern: RegExp): number | undefined =>
    lines.findIndex((line) => pattern.test(line)) + 1 || undefined;
  const wanted = "export default impartial({ … }), or a game from partizan, scored or sumOf";
  throw "default" in exports
    ? new PlacedError(
        path,
        lineOf(/^\s*export\b.*\bdefault\b/),
        `the default export is ${inspect(game)}, not a game. Write ${wanted}.`,
      )
    : new PlacedError(
        path,
        lineOf(/\b(impartial|partizan|scored|sumOf)\(/),
        `there is no default export. Write ${wanted}.`,
      );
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
  const text = decodeText(readUserFile(given)).replace(/\r\n?/g, "\n");
  const source = { path: realpathSync(given), text };
  try {
    return { ...exportedGame(await evaluate(source), source), source };
  } catch (thrown) {
    throw loadFault(thrown, source);
  }
}
