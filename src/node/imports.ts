// Runs a rules file that imports other files or packages. jiti finds those as Node would, and TypeScript files too.
import { createRequire } from "node:module";
import { Script } from "node:vm";
import { createJiti, type JitiOptions, type TransformOptions } from "jiti";
import type { Source } from "../io/rules-file/faults.js";
import { transpile } from "../io/rules-file/transpile.js";
import { readRulesText } from "./files.js";

// interopDefault would put a slow proxy before every import, and either cache could serve old code.
const OPTIONS: JitiOptions = { interopDefault: false, fsCache: false, moduleCache: false, tryNative: false };

const { cache } = createRequire(import.meta.url);

/** The exports of `source`. In it and in all that it imports, the names in `modules` stand for those modules. */
export async function runWithImports({ path, text }: Source, modules: Record<string, object>): Promise<unknown> {
  function transform(options: TransformOptions): { code: string } {
    const { filename = path, async } = options;
    // jiti has read an imported file as UTF-8, whatever its encoding.
    const source = filename === path ? text : readRulesText(filename);
    const code = transpile({ path: filename, text: source }, modules);
    // Only jiti's own transform, Babel, fills in `import.meta`.
    if (/\bimport\s*\.\s*meta\b/.test(code)) {
      return {
        code: createJiti(path, OPTIONS).transform({ ...options, source: source.replace(/^#!/, "//"), async: false }),
      };
    }
    // jiti would hide a syntax error, such as `await` at the top of an imported file, by trying Node's own import.
    new Script(`(${async ? "async " : ""}function () {${code}\n})`, { filename });
    return { code };
  }

  const jiti = createJiti(path, { ...OPTIONS, virtualModules: modules, transform });
  const cached = new Set(Object.keys(cache));
  try {
    const ext = /\.[cm]?js$/.test(path) ? ".js" : ".ts";
    return await jiti.evalModule(text, { filename: path, ext, async: true, forceTranspile: true });
  } finally {
    // Node itself loads JSON and CommonJS, and would give the same again after an edit.
    for (const file of Object.keys(cache)) if (!cached.has(file) && !file.includes("node_modules")) delete cache[file];
  }
}
