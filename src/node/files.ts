// Files that users name. A failure is their input's fault, and is said in plain words.
import { readFileSync, writeFileSync } from "node:fs";
import { InputError } from "../rules/errors.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of the path is no folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EEXIST: "it exists already, and is left as it is",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB",
};

/** The InputError for a failure of Node's `fs`, such as `cannot read a.txt: it is a folder`. */
export function fileFault(verb: string, path: string, error: unknown): InputError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new InputError(`cannot ${verb} ${path}: ${CAUSES[code] ?? message}`);
}

export function readUserFile(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileFault("read", path, error);
  }
}

export function writeUserFile(path: string, data: string | Uint8Array, { overwrite }: { overwrite: boolean }): void {
  try {
    writeFileSync(path, data, { flag: overwrite ? "w" : "wx" });
  } catch (error) {
    throw fileFault("write", path, error);
  }
}
