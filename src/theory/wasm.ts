// Loading a WebAssembly kernel, and getting its memory.
import { LimitError } from "../rules/errors.js";

export const PAGE = 2 ** 16;
/** The 4 GB that WebAssembly can address. */
export const MOST_PAGES = 2 ** 16;

/** Compiles a module that scripts/build-kernels.mjs embedded. */
export function compileModule(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new WebAssembly.Module(bytes);
}

function orLimit<T>(allocate: () => T, message: string): T {
  try {
    return allocate();
  } catch (error) {
    throw error instanceof RangeError ? new LimitError("memory", message) : error;
  }
}

/** One page of memory, which may grow. V8 reserves addresses for far more, so a smaller problem would fail alike. */
export function createMemory(shared: boolean): WebAssembly.Memory {
  return orLimit(
    () => new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared }),
    "the system refused the address space that WebAssembly reserves, up to 10 GB. Raise `ulimit -v`, or run Node with --disable-wasm-trap-handler, which needs less.",
  );
}

/** Adds `pages` to `memory`. `refusal` is the message for when the system has no more. */
export function growMemory(memory: WebAssembly.Memory, pages: number, refusal: string): void {
  orLimit(() => memory.grow(pages), refusal);
}
