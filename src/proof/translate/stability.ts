// Only the rules are translated, not the rest of their module. This shows, by reading all of it, that the rest cannot
// change what the rules read: no constant is assigned again or handed to unknown code, and no built-in is replaced.
import type { AnyNode } from "acorn";
import type { Binding, Scopes } from "./scopes.js";
import { descendants, type FunctionNode, isFunction, keyOf, type NodeOf, Unsupported } from "./syntax.js";

/** The globals that the translation gives a meaning. */
export const KNOWN_GLOBALS: readonly string[] = [
  "Math",
  "Number",
  "Array",
  "Object",
  "Set",
  "String",
  "Boolean",
  "console",
];

const BACK_DOORS = [
  "globalThis",
  "global",
  "window",
  "self",
  "eval",
  "Function",
  "Reflect",
  "Proxy",
  "require",
  "exports",
  "module",
];
const BACK_DOOR_KEYS = ["prototype", "__proto__", "constructor", "getPrototypeOf", "setPrototypeOf"];

/** Methods that leave an array or a set as it is, by what they give. */
const GIVES_NO_PART = /^(includes|has|indexOf|lastIndexOf|join|keys|toString)$/;
const GIVES_COPY = /^(slice|concat|toReversed|values|flat|with|toSpliced|at)$/;
const TAKES_CALLBACK = /^(map|flatMap|forEach|some|every|findIndex|filter|find|findLast|reduce|toSorted)$/;
const HANDS_BACK_ITEMS = /^(filter|find|findLast|reduce|toSorted)$/;
const COPYING_CALLS = /^(Object\.freeze|Array\.from|Set)$/;
const READING_CALLS = /^(Math\.\w+|Array\.isArray|JSON\.stringify|console\.\w+|String)$/;

/** Whether an import is of this library. */
export function isOurs(from: string): boolean {
  return from === "whowins";
}

function isNative(value: unknown, name: string): boolean {
  const text = Function.prototype.toString.call(value).replace(/\s+/g, " ");
  return text === `function ${name}() { [native code] }`;
}

/** Refuses to go on if a built-in that the translation gives a meaning is not the engine's own. */
export function requireNative(owner: object, key: string | symbol, shown: string, name = String(key)): void {
  const { value } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
  if (typeof value !== "function" || !isNative(value, name)) throw new Unsupported(`${shown} has been replaced`);
}

export class Stability {
  private readonly scopes: Scopes;
  private readonly visiting = new Map<Binding, number>();
  private readonly following = new Set<AnyNode>();
  /** An object's own method may do anything, whatever it is called. */
  private readonly ownKeys: ReadonlySet<string | undefined>;

  constructor(scopes: Scopes) {
    this.scopes = scopes;
    const fields = descendants(scopes.program).filter((node) => node.type === "Property");
    this.ownKeys = new Set(fields.filter(({ value }) => value.type === "FunctionExpression").map(keyOf));
  }

  /** Refuses a module that could replace a built-in, now or in the middle of play. */
  requireIntactGlobals(): void {
    const { scopes } = this;
    for (const id of scopes.globals) {
      if (BACK_DOORS.includes(id.name)) throw new Unsupported(`\`${id.name}\` could change what the rules mean`, id);
      if (!KNOWN_GLOBALS.includes(id.name)) continue;
      const parent = scopes.parentOf(id);
      const harmless =
        (parent.type === "MemberExpression" && !scopes.isWritten(parent)) ||
        ("callee" in parent && parent.callee === id) ||
        (parent.type === "VariableDeclarator" && parent.id.type === "ObjectPattern") ||
        parent.type === "BinaryExpression" ||
        (/^(Number|String|Boolean)$/.test(id.name) && this.isCallback(id));
      if (!harmless) throw new Unsupported(`\`${id.name}\` may be changed here`, id);
    }
    for (const { declaration, references, name } of scopes.bindingsOf(scopes.program)) {
      const isRead = (use: AnyNode): boolean => use.type === "MemberExpression" && !scopes.isWritten(use);
      const use =
        declaration.type === "ImportNamespaceSpecifier" && references.find((id) => !isRead(scopes.parentOf(id)));
      if (use && isOurs(scopes.importOf(use)?.from ?? ""))
        throw new Unsupported(`\`${name}\` may be changed here`, use);
    }
    for (const node of descendants(scopes.program)) {
      const key = node.type === "MemberExpression" || node.type === "Property" ? keyOf(node) : undefined;
      if (key && BACK_DOOR_KEYS.includes(key) && !this.borrowsMethod(node))
        throw new Unsupported(`\`${key}\` could change a built-in`, node);
    }
  }

  /** Refuses a variable that may change after it is set. `depth` is how deep arrays and objects nest in its value. */
  requireConstant(binding: Binding, depth: number): void {
    const written = binding.references.find((id) => this.scopes.isWritten(id));
    if (written) throw new Unsupported(`\`${binding.name}\` is assigned again, so the rules may change`, written);
    this.visiting.clear();
    const leak = this.leakOf(binding, depth);
    if (leak) throw new Unsupported(`\`${binding.name}\` may be changed here, so the rules may change`, leak);
  }

  /** Whether a local variable is in reach of code that may never be translated: a closure, or a field of a game. */
  isExposed(binding: Binding): boolean {
    const isBorder = (node: AnyNode): boolean => isFunction(node) || node.type === "ObjectExpression";
    const home = isFunction(binding.scope) ? binding.scope : this.scopes.above(binding.scope, isFunction);
    return binding.references.some((id) => this.scopes.above(id, isBorder) !== home);
  }

  /** As in `Object.prototype.hasOwnProperty.call(…)`. */
  private borrowsMethod(node: AnyNode): boolean {
    const use = this.scopes.parentOf(this.scopes.parentOf(node));
    return use.type === "MemberExpression" && keyOf(use) === "call" && !this.scopes.isWritten(use);
  }

  private isCallback(node: AnyNode): boolean {
    const call = this.scopes.parentOf(node);
    if (call.type !== "CallExpression" || call.callee.type !== "MemberExpression") return false;
    return TAKES_CALLBACK.test(keyOf(call.callee) ?? "");
  }

  private leakOf(binding: Binding, depth: number): AnyNode | undefined {
    if (depth <= (this.visiting.get(binding) ?? 0)) return undefined;
    if (depth > 8) return binding.declaration;
    this.visiting.set(binding, depth);
    const { scopes } = this;
    const statement = scopes.parentOf(scopes.parentOf(binding.declaration));
    if (statement.type === "ExportNamedDeclaration" && this.importsOthers()) return statement;
    return binding.references.find((id) => !scopes.isWritten(id) && this.leaks(id, depth));
  }

  /** Another module could import this one in turn, and change what it exports. */
  private importsOthers(): boolean {
    return descendants(this.scopes.program).some(
      (node) =>
        node.type === "ImportExpression" ||
        ("source" in node && node.source && !/^(whowins|node:)/.test(String((node.source as NodeOf<"Literal">).value))),
    );
  }

  private patternLeaks(pattern: AnyNode | null | undefined, depth: number): boolean {
    if (!pattern || depth <= 0) return false;
    switch (pattern.type) {
      case "Identifier": {
        const binding = this.scopes.bindingOf(pattern);
        return !binding || this.leakOf(binding, depth) !== undefined;
      }
      case "AssignmentPattern":
        return this.patternLeaks(pattern.left, depth);
      case "RestElement":
        return this.patternLeaks(pattern.argument, depth + 1);
      case "Property":
        return this.patternLeaks(pattern.value, depth);
      case "ArrayPattern":
        return pattern.elements.some((item) => this.patternLeaks(item, depth - 1));
      case "ObjectPattern":
        return pattern.properties.some((field) => this.patternLeaks(field, depth - 1));
      default:
        return true;
    }
  }

  /** The function that `node` always stands for, if that is plain to see and it names all its arguments. */
  private functionAt(node: AnyNode | undefined): FunctionNode | undefined {
    const binding = node && this.scopes.bindingOf(node);
    if (binding?.references.some((id) => this.scopes.isWritten(id))) return undefined;
    const made = binding?.declaration ?? node;
    const found = made?.type === "VariableDeclarator" && made.id.type === "Identifier" ? made.init : made;
    if (!found || !isFunction(found) || found.params.some((param) => param.type === "RestElement")) return undefined;
    return descendants(found).some((id) => id.type === "Identifier" && id.name === "arguments") ? undefined : found;
  }

  private methodLeaks(name: string, call: NodeOf<"CallExpression">, depth: number): boolean {
    const copyLeaks = (): boolean => depth > 1 && this.leaks(call, depth);
    if (this.ownKeys.has(name)) return true;
    if (GIVES_NO_PART.test(name)) return false;
    if (GIVES_COPY.test(name)) return copyLeaks();
    if (name === "entries") return depth > 1 && this.leaks(call, depth + 1);
    if (!TAKES_CALLBACK.test(name)) return true;
    const callback = this.functionAt(call.arguments[0]);
    if (!callback) return call.arguments.length > 0 || copyLeaks();
    const wholeAt = name === "reduce" ? 3 : 2;
    const handed = callback.params.some((param, at) => this.patternLeaks(param, at === wholeAt ? depth : depth - 1));
    return handed || (HANDS_BACK_ITEMS.test(name) && copyLeaks());
  }

  private argumentLeaks(node: AnyNode, call: NodeOf<"CallExpression" | "NewExpression">, depth: number): boolean {
    const { callee } = call;
    const owner = callee.type === "MemberExpression" ? callee.object : callee;
    if (isOurs(this.scopes.importOf(owner)?.from ?? "")) return this.leaks(call, depth);
    if (owner.type === "Identifier" && !this.scopes.bindingOf(owner)) {
      const name = callee.type === "MemberExpression" ? `${owner.name}.${keyOf(callee)}` : owner.name;
      if (COPYING_CALLS.test(name)) return call.arguments.length > 1 || this.leaks(call, depth);
      return !READING_CALLS.test(name);
    }
    const called = this.functionAt(callee);
    if (!called || call.arguments.some((arg) => arg.type === "SpreadElement")) return true;
    return this.patternLeaks(called.params[(call.arguments as AnyNode[]).indexOf(node)], depth);
  }

  /** Whether the value of `node`, which is shared to `depth` levels, can be changed through its use here. */
  private leaks(node: AnyNode, depth: number): boolean {
    if (depth <= 0) return false;
    const parent = this.scopes.parentOf(node);
    const outer = this.scopes.parentOf(parent);
    switch (parent.type) {
      case "MemberExpression":
        if (parent.object !== node) return false;
        if (outer.type === "CallExpression" && outer.callee === parent) {
          return this.methodLeaks(keyOf(parent) ?? "", outer, depth);
        }
        if (this.scopes.isWritten(parent) || outer.type === "TaggedTemplateExpression") return true;
        return keyOf(parent) !== "length" && this.leaks(parent, depth - 1);
      case "SpreadElement":
        return depth > 1 && ("callee" in outer ? this.argumentLeaks(parent, outer, depth) : this.leaks(outer, depth));
      case "ForOfStatement": {
        const { left } = parent;
        return this.patternLeaks(left.type === "VariableDeclaration" ? left.declarations[0].id : left, depth - 1);
      }
      case "VariableDeclarator":
        return this.patternLeaks(parent.id, depth);
      case "AssignmentExpression":
      case "AssignmentPattern":
        return (
          this.patternLeaks(parent.left, depth) || (parent.type !== "AssignmentPattern" && this.leaks(parent, depth))
        );
      case "CallExpression":
      case "NewExpression":
        return parent.callee === node || this.argumentLeaks(node, parent, depth);
      case "ArrayExpression":
        return this.leaks(parent, depth + 1);
      case "Property":
        return this.leaks(outer, depth + 1);
      case "ConditionalExpression":
      case "LogicalExpression":
      case "ChainExpression":
        return this.leaks(parent, depth);
      case "ArrowFunctionExpression":
        return this.resultLeaks(parent, depth);
      case "ReturnStatement":
        return this.resultLeaks(this.scopes.above(parent, isFunction), depth);
      case "ExportDefaultDeclaration":
        return false;
      case "ExportSpecifier":
        return this.importsOthers();
      case "TemplateLiteral":
        return outer.type === "TaggedTemplateExpression";
      default:
        return !/^(BinaryExpression|UnaryExpression|ExpressionStatement|IfStatement)$/.test(parent.type);
    }
  }

  /** Follows what a named helper returns to each of its calls. */
  private resultLeaks(helper: AnyNode, depth: number): boolean {
    const holder = helper.type === "FunctionDeclaration" ? helper : this.scopes.parentOf(helper);
    if (holder.type !== "FunctionDeclaration" && holder.type !== "VariableDeclarator") return true;
    const binding = holder.id && this.scopes.bindingOf(holder.id);
    if (!binding || !isFunction(helper) || helper.generator || helper.async || this.following.has(helper)) return true;
    if (helper.type === "FunctionExpression" && helper.id) return true;
    this.following.add(helper);
    const leaks = binding.references.some((id) => {
      const call = this.scopes.parentOf(id);
      return call.type !== "CallExpression" || call.callee !== id || this.leaks(call, depth);
    });
    this.following.delete(helper);
    return leaks;
  }
}
