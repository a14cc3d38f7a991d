// Puts a problem package in a folder: all of it or none, and without deleting anything that was there.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { InputError } from "../rules/errors.js";
import { attempt } from "./files.js";

/** Tests as they are generated. Those of an earlier run may break the new limits, so none stays. */
const NUMBERED_TEST = /^data\/(sample|secret)\/\d+\.(in|ans)$/;

export interface SavedPackage {
  /** The files that were there, and are no part of the new package. */
  readonly kept: readonly string[];
  /** The folder that now holds the older tests and what was replaced, if there was any. */
  readonly replaced: string | undefined;
}

export function requireRoom(folder: string, force: boolean): void {
  const names = attempt("write a package in", folder, () => (existsSync(folder) ? readdirSync(folder) : []));
  if (names.length > 0 && !force)
    throw new InputError(`${folder} is not empty; add --force to write into it, or name another folder`);
}

/** Paths from `folder`, with `/` between their parts. Hidden files, such as those of Git, are left out. */
function filesIn(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith(".")) return [];
    return entry.isDirectory() ? filesIn(folder, `${prefix}${entry.name}/`) : [prefix + entry.name];
  });
}

function holds(path: string, text: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() === true && readFileSync(path, "utf8") === text;
}

/** A new name beside `folder`. */
function placeForOld(folder: string): string {
  for (let serial = 1; ; serial++)
    if (!existsSync(`${resolve(folder)}.old${serial}`)) return `${resolve(folder)}.old${serial}`;
}

/** Writes texts by their paths. A setter may have edited any file, so what is in the way is moved aside. */
export function savePackage(folder: string, texts: ReadonlyMap<string, string>, force: boolean): SavedPackage {
  requireRoom(folder, force);
  const undo: (() => void)[] = [];
  const makeFolder = (path: string): void => {
    const first = attempt("make the folder", path, () => mkdirSync(path, { recursive: true }));
    if (first) undo.push(() => rmSync(first, { recursive: true }));
  };
  const move = (from: string, to: string): void => {
    makeFolder(dirname(to));
    attempt("write", to, () => renameSync(from, to));
    undo.push(() => renameSync(to, from));
  };
  try {
    makeFolder(folder);
    const others = attempt("read", folder, () => filesIn(folder).filter((path) => !texts.has(path)));
    const changed = [...texts].filter(
      ([path, text]) => !attempt("write", join(folder, path), () => holds(join(folder, path), text)),
    );
    const draft = attempt("write in", folder, () => mkdtempSync(join(folder, ".whowins-")));
    undo.push(() => rmSync(draft, { recursive: true }));
    for (const [at, [path, text]] of changed.entries())
      attempt("write", join(folder, path), () => writeFileSync(join(draft, String(at)), text));
    const old = placeForOld(folder);
    const inTheWay = [...others.filter((path) => NUMBERED_TEST.test(path)), ...changed.map(([path]) => path)].filter(
      (path) => lstatSync(join(folder, path), { throwIfNoEntry: false }),
    );
    for (const path of inTheWay) move(join(folder, path), join(old, path));
    for (const [at, [path]] of changed.entries()) move(join(draft, String(at)), join(folder, path));
    rmSync(draft, { recursive: true });
    return {
      kept: others.filter((path) => !NUMBERED_TEST.test(path)).map((path) => join(folder, path)),
      replaced: inTheWay.length > 0 ? relative(".", old) : undefined,
    };
  } catch (error) {
    // If a file cannot be put back, this stops before it removes the folder that holds it.
    for (const step of undo.reverse()) step();
    throw error;
  }
}
