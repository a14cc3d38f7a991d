// From the code of a rules file to its game, the same way for the command and for the page.
import { parse } from "acorn";
import { type Game, isGame } from "../../rules/game.js";
import { inspect } from "../../rules/print.js";
import { type Source, SourceError } from "./faults.js";
import { withSyntaxFaults } from "./transpile.js";

/** What differs between the places where rules run. */
export interface Platform {
  /** The value of a script, whose calls appear on a stack under the file's path. */
  evaluate(script: string): unknown;
  require(name: string): object;
}

/** A module as CommonJS imports it. The fields are plain, since getters would slow down each `move` and `split`. */
export function asCommonJs(module: object): object {
  return { ...module, __esModule: true };
}

/** Runs what `transpile` made of the file at `path`, and gives its exports. */
export async function runModule(code: string, path: string, platform: Platform): Promise<unknown> {
  // The inner function lets the code declare a `module` of its own.
  const script = `((require, module, exports) => (async function () {${code}\n})())`;
  // A browser gives no line for what only a real module may hold, such as `import.meta`.
  withSyntaxFaults(path, () => parse(script, { ecmaVersion: "latest" }));
  const module = { exports: {} };
  await (platform.evaluate(script) as (...given: unknown[]) => Promise<void>)(platform.require, module, module.exports);
  return module.exports;
}

/** The game that a rules file exports by default, with the source that `prove` and `check` read. */
export function exportedGame(exports: unknown, source: Source): Game {
  const fields: { default?: unknown } = Object(exports);
  const game = isGame(exports) ? exports : fields.default;
  if (isGame(game)) return { ...game, source };
  const [fault, pattern] =
    "default" in fields
      ? [`the default export is ${inspect(game)}, not a game`, /^\s*export\b.*\bdefault\b/]
      : ["there is no default export", /\b(impartial|partizan|scored|sumOf)\(/];
  const line = source.text.split("\n").findIndex((text) => pattern.test(text)) + 1 || undefined;
  const wanted = "export default impartial({ … }), or a game from partizan, scored or sumOf";
  throw new SourceError(`${fault}. Write ${wanted}.`, { path: source.path, line });
}
