// Z3, in a worker of the page's own. It is given SMT-LIB text and nothing else, and answers with what Z3 prints.
import type { Z3Question } from "../sandbox/protocol.js";

/** The part of Emscripten's module that is used. The package's own wrapper would start a thread for each call. */
interface Z3Module {
  readonly HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _Z3_mk_config(): number;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _Z3_eval_smtlib2_string(context: number, text: number): number;
  UTF8ToString(pointer: number): string;
}

declare function importScripts(url: string): void;
declare function initZ3(settings: object): Promise<Z3Module>;

type Run = (question: Z3Question) => string;

async function load(): Promise<Run> {
  const urlOf = (file: string): string => new URL(`../z3/${file}`, location.href).href;
  importScripts(urlOf("z3-built.js"));
  const z3 = await initZ3({ locateFile: urlOf, mainScriptUrlOrBlob: urlOf("z3-built.js"), print() {}, printErr() {} });
  const config = z3._Z3_mk_config();
  let context = z3._Z3_mk_context(config);
  return ({ commands, afresh }) => {
    if (afresh) {
      z3._Z3_del_context(context);
      context = z3._Z3_mk_context(config);
    }
    const bytes = new TextEncoder().encode(`${commands}\0`);
    const text = z3._malloc(bytes.length);
    z3.HEAPU8.set(bytes, text);
    const printed = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, text));
    z3._free(text);
    return printed;
  };
}

let loaded: Promise<Run> | undefined;

addEventListener("message", async ({ data }: MessageEvent<Z3Question>) => {
  try {
    loaded ??= load();
    postMessage({ z3: data.z3, printed: (await loaded)(data) });
  } catch (error) {
    // A call that was cut short leaves Z3's memory in any state, so no later answer could be believed.
    loaded = Promise.resolve(() => {
      throw error;
    });
    postMessage({ z3: data.z3, failure: String(error) });
  }
});
