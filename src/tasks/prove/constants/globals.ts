// Shows that the built-ins mean what the translation takes them to mean: now, and whatever the module does later.
import type { AnyNode, Identifier } from "acorn";
import type { Scopes } from "../../../lang/scopes.js";
import { descendants, keyOf, Unsupported } from "../../../lang/syntax.js";

/** The globals that the translation gives a meaning. Their members may be read, but they may not be handed on. */
const KNOWN_GLOBALS: readonly string[] = "Math Number Array Object Set String Boolean JSON console".split(" ");

/** The other globals that a module may mention. None of them runs text as code, or leads to a known global. */
const HARMLESS_GLOBALS = new RegExp(
  `^(${[
    "undefined|NaN|Infinity|BigInt|Symbol|Date|RegExp|Promise|Map|Weak(Map|Set|Ref)|Intl|URL|Text(En|De)coder",
    "(Type|Range|Syntax|Reference|Aggregate)?Error|(Big)?(Int|Uint|Float)\\d+(Clamped)?Array|(Shared)?ArrayBuffer",
    "DataView|Atomics|Buffer|parse(Int|Float)|is(NaN|Finite)|(en|de)codeURI(Component)?|atob|btoa|structuredClone",
    "performance|crypto|(set|clear)(Timeout|Interval|Immediate)|queueMicrotask",
  ].join("|")})$`,
);
const HARMLESS_IN_PROCESS = /^(env|argv|stdout|stderr|hrtime|memoryUsage|uptime|exit|cwd|platform)$/;
const HARMLESS_IN_OBJECT =
  /^(keys|values|entries|fromEntries|groupBy|assign|create|is|hasOwn|freeze|isFrozen|seal|definePropert(y|ies)|getOwnPropertyNames|prototype)$/;

/** Every key that leads from an ordinary value to its prototype, as the language defines them. */
const TO_PROTOTYPE = /^(prototype|constructor|__proto__|__(define|lookup)[GS]etter__)$/;

/** Whether an import is of this library. */
export function isOurs(from: string): boolean {
  return from === "whowins";
}

/** Refuses to go on if a built-in that the translation gives a meaning is not the engine's own. */
export function requireNative(owner: object, key: string | symbol, shown: string, name = String(key)): void {
  const { value, get } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
  const found: unknown = get ?? value;
  const text = typeof found === "function" ? Function.prototype.toString.call(found).replace(/\s+/g, " ") : "";
  if (text.replace(/^function (get )?/, "") !== `${name}() { [native code] }`) {
    throw new Unsupported(`${shown} has been replaced`);
  }
}

/** Refuses to go on if a built-in method whose name stands in one of `texts` is not the engine's own. */
export function requireNativeMethods(texts: readonly string[]): void {
  const words = new Set(texts.join(" ").match(/\w+/g));
  const owners = Object.entries({ Math, Number, Object, Array, String, Set, Map }).flatMap(([name, owner]) =>
    [owner, Reflect.get(owner, "prototype") ?? {}].map((own: object) => [name, own] as const),
  );
  for (const [name, owner] of owners) {
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (words.has(key) && typeof value === "function") requireNative(owner, key, `\`${name}.${key}\``, value.name);
    }
  }
}

/** Refuses to go on if something that JavaScript consults unasked, in a loop, a spread or an index, has been changed. */
export function requireNativeProtocols(): void {
  const prototypeOf = Object.getPrototypeOf;
  const generator = prototypeOf(prototypeOf((function* () {})()));
  requireNative(Array.prototype, Symbol.iterator, "the iterator of arrays", "values");
  requireNative(Set.prototype, Symbol.iterator, "the iterator of sets", "values");
  requireNative(prototypeOf(generator), Symbol.iterator, "the iterator of generators", "[Symbol.iterator]");
  for (const iterator of [prototypeOf([].values()), prototypeOf(new Set().values()), generator]) {
    requireNative(iterator, "next", "`next` of an iterator");
  }
  for (const key of ["add", "size"]) requireNative(Set.prototype, key, `Set's \`${key}\``);
  requireNative(Array.prototype, "constructor", "the constructor of arrays", "Array");
  requireNative(Array, Symbol.species, "the species of arrays", "[Symbol.species]");
  if (prototypeOf(Array.prototype) !== Object.prototype)
    throw new Unsupported("the prototype of arrays has been replaced");
  for (const owner of [Array.prototype, Object.prototype]) {
    const isItem = (key: string | symbol): boolean => typeof key === "string" && String(Number(key)) === key;
    const added = Reflect.ownKeys(owner).find((key) => key === Symbol.isConcatSpreadable || isItem(key));
    if (added !== undefined) throw new Unsupported(`every array has been given the key \`${String(added)}\``);
  }
}

/** The keys that are read of `node`, if that is all its use and they are spelled out. */
function keysRead(scopes: Scopes, node: AnyNode): string[] | undefined {
  const use = scopes.parentOf(node);
  const isRead = use.type === "MemberExpression" && use.object === node && !scopes.isWritten(use);
  const fields = use.type === "VariableDeclarator" && use.id.type === "ObjectPattern" ? use.id.properties : undefined;
  const keys = isRead ? [keyOf(use)] : fields?.map((field) => (field.type === "Property" ? keyOf(field) : undefined));
  return keys?.every((key) => key !== undefined) ? keys : undefined;
}

/** As in `words.map(Number)`, where the module has no `map` of its own. */
function isCallback(scopes: Scopes, id: Identifier): boolean {
  const call = scopes.parentOf(id);
  if (call.type !== "CallExpression" || call.callee.type !== "MemberExpression") return false;
  const name = keyOf(call.callee) ?? "";
  const defines = (node: AnyNode): boolean =>
    ("key" in node && "computed" in node) || (node.type === "MemberExpression" && scopes.isWritten(node))
      ? keyOf(node) === name
      : false;
  const takesCallback = /^(map|flatMap|forEach|some|every|filter|find(Last)?(Index)?|from)$/.test(name);
  return takesCallback && call.arguments.at(-1) === id && call.arguments.length === (name === "from" ? 2 : 1)
    ? !descendants(scopes.program).some(defines)
    : false;
}

function isHarmlessUse(scopes: Scopes, id: Identifier): boolean {
  const { name } = id;
  const use = scopes.parentOf(id);
  const keys = keysRead(scopes, id);
  if (use.type === "UnaryExpression" && use.operator === "typeof") return true;
  if (name === "arguments") return scopes.ownerOfThis(id) !== scopes.program;
  if (name === "process") return keys?.every((key) => HARMLESS_IN_PROCESS.test(key)) ?? false;
  if (!KNOWN_GLOBALS.includes(name)) return HARMLESS_GLOBALS.test(name);
  // An inherited member, such as `valueOf`, could give the global itself.
  if (keys) return keys.every((key) => (name === "Object" ? HARMLESS_IN_OBJECT.test(key) : !(key in Object.prototype)));
  if (use.type === "BinaryExpression") return use.operator !== "instanceof" || use.right === id;
  return ("callee" in use && use.callee === id) || (/^(Number|String|Boolean)$/.test(name) && isCallback(scopes, id));
}

/** As in `Object.prototype.hasOwnProperty.call(…)`. */
function borrowsMethod(scopes: Scopes, node: AnyNode): boolean {
  const method = scopes.parentOf(node);
  const reads = (from: AnyNode): string | undefined => keysRead(scopes, from)?.join();
  return method.type === "MemberExpression" && reads(node) !== undefined && reads(method) === "call";
}

/** Refuses a module that could replace a built-in or a function of this library, now or in the middle of play. */
export function requireIntactGlobals(scopes: Scopes): void {
  for (const id of scopes.globals) {
    if (isHarmlessUse(scopes, id)) continue;
    const reason = KNOWN_GLOBALS.includes(id.name) ? "may be changed here" : "could change what the rules mean";
    throw new Unsupported(`\`${id.name}\` ${reason}`, id);
  }
  for (const { declaration, references, name } of scopes.bindingsOf(scopes.program)) {
    const changes = (id: Identifier): boolean =>
      isOurs(scopes.importOf(id)?.from ?? "") && !keysRead(scopes, id)?.every((key) => !(key in Object.prototype));
    const use = declaration.type !== "ImportSpecifier" && references.find(changes);
    if (use) throw new Unsupported(`\`${name}\` may be changed here`, use);
  }
  for (const node of descendants(scopes.program)) {
    if (node.type === "ImportExpression" && (node.source.type !== "Literal" || isOurs(String(node.source.value)))) {
      throw new Unsupported("this `import()` could change what the rules mean", node);
    }
    // A key may also be spelled in a string, and used elsewhere.
    const text = node.type === "Literal" ? node.value : node.type === "TemplateElement" ? node.value.cooked : undefined;
    const key = node.type === "MemberExpression" || node.type === "Property" ? keyOf(node) : text;
    if (typeof key === "string" && TO_PROTOTYPE.test(key) && !borrowsMethod(scopes, node)) {
      throw new Unsupported(`\`${key}\` could change a built-in`, node);
    }
  }
}
