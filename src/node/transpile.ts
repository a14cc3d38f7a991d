// Turns users' TypeScript or ES modules into the CommonJS that jiti runs. Sucrase keeps every line in its place,
// leaves the code as fast as it was written, and starts in a fraction of the time and memory of jiti's own Babel.
import { Script } from "node:vm";
import type { TransformOptions, TransformResult } from "jiti";
import { type Transform, transform } from "sucrase";
import * as whowins from "../index.js";
import { lineOfNamespace } from "../rules/source.js";
import { PlacedError, usersFiles } from "./faults.js";

function toCommonJs(source: string, path: string, typed: boolean): string {
  try {
    const transforms: Transform[] = typed ? ["typescript", "imports"] : ["imports"];
    return transform(source, { transforms, disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    throw new PlacedError(path, loc?.line, `syntax error: ${message.replace(/ \(\d+:\d+\)$/, "")}`);
  }
}

/** Sucrase passes some faults on, such as a name that is declared twice. V8 gives their line at the top of its stack. */
function requireSyntax(code: string, path: string, async: boolean): void {
  try {
    new Script(`(${async ? "async " : ""}function () {${code}\n})`, { filename: path });
  } catch (error) {
    const { message, stack = "" } = error as SyntaxError;
    throw new PlacedError(path, Number(/:(\d+)\n/.exec(stack)?.[1]) || undefined, `syntax error: ${message}`);
  }
}

/** In CommonJS, a misspelt import would be undefined, and fail only when it is used. */
function requireExports(code: string, path: string): void {
  const missing = [...code.matchAll(/\b_whowins\.(\w+)/g)].find(([, name]) => !(name in whowins));
  if (!missing) return;
  throw new PlacedError(
    path,
    code.slice(0, missing.index).split("\n").length,
    `"whowins" has no export "${missing[1]}"`,
  );
}

/** Sucrase leaves `import.meta` as it is, and loses a `namespace` and all but the first name of `export const a = 1, b = 2`. */
function needsBabel(source: string, code: string): boolean {
  const severalNames =
    /; exports\.(\S+) = \1\s*,/.test(code) || /\bexport\s+(const|let|var)\s*([{[]|[\w$]+\s*,)/.test(source);
  return severalNames || /\bimport\s*\.\s*meta\b/.test(code) || lineOfNamespace(source, code) !== undefined;
}

/** jiti's `transform`. `babel` is its own. */
export function transpile(options: TransformOptions, babel: (options: TransformOptions) => string): TransformResult {
  const { filename: path = "", ts = false, async = false } = options;
  // jiti wraps the code in a function, where a #! line is no longer allowed.
  const source = options.source.replace(/^#!/, "//");
  usersFiles.add(path);
  const code = toCommonJs(source, path, ts);
  if (needsBabel(source, code)) return { code: babel({ ...options, source, async: false }) };
  requireSyntax(code, path, async);
  requireExports(code, path);
  return { code };
}
