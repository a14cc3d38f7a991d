// JavaScript hides the variables around a function. The debugger's protocol shows them, within this thread alone.
import type { Runtime } from "node:inspector";
import { types } from "node:util";

const KEY = "whowins.closure";

function holdsProxy(value: unknown): boolean {
  const parts = new Set([value]);
  for (const part of parts) {
    if (types.isProxy(part)) return true;
    if (typeof part !== "object" || part === null) continue;
    const fields = Object.values(Object.getOwnPropertyDescriptors(part)).map((field) => field.value);
    for (const inner of types.isSet(part) ? part : fields) parts.add(inner);
  }
  return false;
}

/** A proxy looks like plain data and may answer anything, so a value that holds one is withheld. */
class Variables extends Map<string, unknown> {
  override get(name: string): unknown {
    return holdsProxy(super.get(name)) ? Symbol("withheld") : super.get(name);
  }
}

/** The variables that `running` can see, without the globals. */
export function variablesAround(running: unknown): Map<string, unknown> {
  // Loaded only now, since most commands never ask.
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  // On its own thread, a session answers before `post` returns.
  const ask = <T>(method: string, params: object): T => {
    let answer: unknown;
    session.post(method, params, (error, result) => {
      answer = error ?? result;
    });
    if (answer instanceof Error) throw answer;
    return answer as T;
  };
  const propertiesOf = (object?: Runtime.RemoteObject): Runtime.GetPropertiesReturnType =>
    ask("Runtime.getProperties", { objectId: object?.objectId, ownProperties: true });
  const shared = `globalThis[Symbol.for("${KEY}")]`;
  const passed = { running, scopes: [] as object[] };
  Reflect.set(globalThis, Symbol.for(KEY), passed);
  session.connect();
  try {
    const { result } = ask<Runtime.EvaluateReturnType>("Runtime.evaluate", { expression: `${shared}.running` });
    const scopes = propertiesOf(result).internalProperties?.find(({ name }) => name === "[[Scopes]]");
    for (const { value } of propertiesOf(scopes?.value).result) {
      if (value?.type !== "object" || value.description === "Global") continue;
      const functionDeclaration = `function () { ${shared}.scopes.unshift(this.object); }`;
      ask("Runtime.callFunctionOn", { objectId: value.objectId, functionDeclaration });
    }
    return new Variables(passed.scopes.flatMap((scope) => Object.entries(scope)));
  } finally {
    session.disconnect();
    Reflect.deleteProperty(globalThis, Symbol.for(KEY));
  }
}
