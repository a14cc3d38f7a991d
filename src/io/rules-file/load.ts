// From the code of a rules file to its game, the same way for the command and for the page.
import { type FunctionDeclaration, parse } from "acorn";
import { type Game, isGame, type LoadedScript } from "../../rules/game.js";
import { inspect } from "../../rules/print.js";
import { type Source, SourceError } from "./faults.js";
import { declaredBy } from "./rewrite.js";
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

export interface Loaded {
  readonly exports: unknown;
  readonly script?: LoadedScript | undefined;
}

/** Runs what `transpile` made of the file at `path`. */
export async function runModule(code: string, path: string, platform: Platform): Promise<Loaded> {
  const opening = `async function file() {${code}\n`;
  // A browser gives no line for what only a real module may hold, such as `import.meta`.
  const [file] = withSyntaxFaults(path, () => parse(`${opening}}`, { ecmaVersion: "latest" })).body;
  const names = new Set(["exports", ...(file as FunctionDeclaration).body.body.flatMap(declaredBy)]);
  // The inner function lets the code declare a `module` of its own.
  const whole = `((require, module, exports, $expose) => (async function () {${code}\n;$expose(() => ({ ${[...names]} }))})())`;
  const module = { exports: {} };
  let script: LoadedScript | undefined;
  const expose = (variables: LoadedScript["variables"]): void => {
    script = { code: whole, variables };
  };
  await (platform.evaluate(whole) as (...given: unknown[]) => Promise<void>)(
    platform.require,
    module,
    module.exports,
    expose,
  );
  return { exports: module.exports, script };
}

/** The game that a rules file exports by default, with the source that `prove` and `check` read. */
export function exportedGame({ exports, script }: Loaded, source: Source): Game {
  const fields: { default?: unknown } = Object(exports);
  const game = isGame(exports) ? exports : fields.default;
  if (isGame(game)) return { ...game, source, script };
  const [fault, pattern] =
    "default" in fields
      ? [`the default export is ${inspect(game)}, not a game`, /^\s*export\b.*\bdefault\b/]
      : ["there is no default export", /\b(impartial|partizan|scored|sumOf)\(/];
  const line = source.text.split("\n").findIndex((text) => pattern.test(text)) + 1 || undefined;
  const wanted = "export default impartial({ … }), or a game from partizan, scored or sumOf";
  throw new SourceError(`${fault}. Write ${wanted}.`, { path: source.path, line });
}
