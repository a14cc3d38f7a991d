// Files that users name. A failure is their input's fault, and is said in plain words.
import { closeSync, lstatSync, mkdtempSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../io/text.js";
import { InputError } from "../rules/errors.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of the path is no folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EEXIST: "it exists already, and is left as it is",
  ENOSPC: "the disk is full",
  EFBIG: "it would pass the limit on the size of a file",
  EROFS: "the disk is read-only",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB",
};

/** The InputError for a failure of Node's `fs`, such as `cannot read a.txt: it is a folder`. */
export function fileFault(verb: string, path: string, error: unknown): InputError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new InputError(`cannot ${verb} ${path}: ${CAUSES[code] ?? message}`);
}

export function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileFault(verb, path, error);
  }
}

export function readUserFile(path: string): Uint8Array {
  return attempt("read", path, () => readFileSync(path));
}

/** The text of a rules file, with every line break as `\n`. */
export function readRulesText(path: string): string {
  return decodeText(readUserFile(path)).replace(/\r\n?/g, "\n");
}

/** A file that cannot be written whole is removed. */
export function writeUserFile(path: string, data: string | Uint8Array, { overwrite }: { overwrite: boolean }): void {
  const file = attempt("write", path, () => openSync(path, overwrite ? "w" : "wx"));
  try {
    writeFileSync(file, data);
  } catch (error) {
    if (lstatSync(path).isFile()) rmSync(path);
    throw fileFault("write", path, error);
  } finally {
    closeSync(file);
  }
}

/** Writes texts by file name. None takes its place in `folder` until all are whole, so a failure keeps the older files. */
export function writeUserFiles(folder: string, texts: ReadonlyMap<string, string>): void {
  const draft = attempt("write in", folder, () => mkdtempSync(join(folder, ".whowins-")));
  try {
    for (const [name, text] of texts)
      attempt("write", join(folder, name), () => writeFileSync(join(draft, name), text));
    for (const name of texts.keys()) {
      attempt("write", join(folder, name), () => renameSync(join(draft, name), join(folder, name)));
    }
  } finally {
    rmSync(draft, { recursive: true });
  }
}
