import { accessSync, constants, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname } from "node:path";
import { InputError } from "../rules/errors.js";
import { fileFault, writeUserFile } from "./files.js";

/** Refuses a picture's path before the work that would fill it. */
export function requirePicturePath(path: string): void {
  if (!/\.(svg|png)$/i.test(path)) throw new InputError(`--plot writes a .svg or a .png file, not ${path}`);
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw fileFault("write", path, error);
  }
}

// The font is packed with the program, so a picture is the same on a machine that has none.
async function toPng(svg: string): Promise<Uint8Array> {
  const packed = (name: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(name));
  const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
  await initWasm(packed("@resvg/resvg-wasm/index_bg.wasm"));
  const fontBuffers = [packed("@fontsource/dejavu-sans/files/dejavu-sans-latin-400-normal.woff2")];
  return new Resvg(svg, { font: { fontBuffers } }).render().asPng();
}

/** Writes `svg` to `path`, as PNG if that is its ending. */
export async function writePicture(path: string, svg: string): Promise<void> {
  const contents = extname(path).toLowerCase() === ".png" ? await toPng(svg) : svg;
  writeUserFile(path, contents, { overwrite: true });
}
