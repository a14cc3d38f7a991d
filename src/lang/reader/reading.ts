// Reads source into routines, again and again until nothing more is learned of its values.

import { isRangeError } from "../../rules/errors.js";
import { call, ref } from "../form/build.js";
import { liftClosures } from "../form/closures.js";
import { newVariable, type Routine, type Type } from "../form/form.js";
import { Unsupported } from "../syntax.js";
import { apply, routineFor, sendCall } from "./functions.js";
import { Inference, kindOfType, Site } from "./kinds.js";
import type { Closure, Value } from "./meanings.js";
import { type Calls, Reader, type Settings } from "./reader.js";
import { PRELUDE, type Script, valueOfExpr } from "./script.js";
import { flatten, Unreachable, unpack } from "./values.js";

const CALLS: Calls = { apply, send: sendCall, prelude: (reader, name) => PRELUDE.lookUp(reader, name) as Value };
const MOST_READINGS = 80;

/** What `read` gives in a reading that learns nothing new. */
export function readFully<T>(read: (reader: Reader) => T, settings: Settings = {}): T {
  const [inference, root] = [new Inference(), new Site()];
  for (let readings = 0; readings < MOST_READINGS; readings++) {
    inference.changed = false;
    try {
      const result = read(new Reader(inference, root, CALLS, settings));
      if (!inference.changed) return result;
    } catch (error) {
      if (isRangeError(error)) break;
      if (!(error instanceof Unsupported || error instanceof Unreachable) || !inference.changed) throw error;
    }
  }
  throw new Unsupported(
    "the data or the calls of these rules nest without end. Keep a tree as a list of edges or of parents",
  );
}

/** A routine takes each field of a tuple by itself. */
function takingTuples(routine: Routine, types: readonly Type[]): Routine {
  if (types.every(({ kind }) => kind !== "tuple")) return routine;
  const params = types.map((type) => newVariable("given", type));
  const args = params.flatMap((param) => flatten(unpack(ref(param), kindOfType(param.type)), kindOfType(param.type)));
  return { ...routine, comment: [], params, body: [{ kind: "return", values: [call(routine, args)] }] };
}

/** The routines for the functions of `script` that `entries` names, with the types of their parameters. */
export function readScript(
  script: Script,
  entries: Readonly<Record<string, readonly Type[]>>,
  settings?: Settings,
): Routine[] {
  const routines = readFully(
    (reader) =>
      Object.entries(entries).map(([name, types]) => {
        const site = reader.root.at(name);
        const args = types.map((type, at) => valueOfExpr(reader, ref(newVariable("given", type)), site.at(at)));
        return routineFor(reader, script.lookUp(reader, name) as Closure, args, site);
      }),
    settings,
  );
  liftClosures(routines);
  return routines.map((routine, at) => takingTuples(routine, Object.values(entries)[at]));
}
