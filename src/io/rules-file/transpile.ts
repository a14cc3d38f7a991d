// Turns users' TypeScript or ES modules into CommonJS. Sucrase keeps every line in its place, so a stack's lines are
// the file's. It also leaves the code as fast as it was written, and starts in a fraction of Babel's time and memory.
import { parse } from "acorn";
import { type Transform, transform } from "sucrase";
import { type Source, SourceError, usersFiles } from "./faults.js";
import { hideNamespaces, rewrite } from "./rewrite.js";

const apply = (step: Transform, code: string): string =>
  transform(code, { transforms: [step], disableESTransforms: true }).code;

/** What `read` returns. A syntax error of Sucrase's or Acorn's becomes a fault at its line. */
export function withSyntaxFaults<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    throw new SourceError(`syntax error: ${message.replace(/ \(\d+:\d+\)$/, "")}`, { path, line: loc?.line });
  }
}

function toCommonJs(text: string, typed: boolean): string {
  // Acorn knows an import's attributes only by their newer keyword.
  const module = text.replace(/^#!/, "//").replace(/(\bfrom\s*["'].*["']\s*)assert(?=\s*\{)/g, "$1with");
  const { code, openings } = typed ? hideNamespaces(module) : { code: module, openings: [] };
  const script = `"use strict";${typed ? apply("typescript", code) : code}`;
  // Acorn also finds the faults that Sucrase passes on, such as a name that is declared twice.
  const program = parse(script, {
    ecmaVersion: "latest",
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  });
  return apply("imports", rewrite(script, program, openings));
}

/** In CommonJS, a misspelt import would be undefined, and fail only when it is used. */
function requireExports(code: string, path: string, modules: Readonly<Record<string, object>>): void {
  for (const [, variable, from] of code.matchAll(/\bvar (_\w+) = require\('([^']*)'\)/g)) {
    if (!Object.hasOwn(modules, from)) continue;
    const uses = [...code.matchAll(new RegExp(`\\b${variable}\\.(\\w+)`, "g"))];
    const missing = uses.find(([, name]) => !(name in modules[from]));
    if (!missing) continue;
    const line = code.slice(0, missing.index).split("\n").length;
    throw new SourceError(`"${from}" has no export "${missing[1]}"`, { path, line });
  }
}

/** A file of users' code as CommonJS, line for line. What it imports from `modules`, by their names, must be there. */
export function transpile({ path, text }: Source, modules: Readonly<Record<string, object>>): string {
  usersFiles.add(path);
  const code = withSyntaxFaults(path, () => toCommonJs(text, !/\.[cm]?js$/.test(path)));
  requireExports(code, path, modules);
  return code;
}
