// Escape analysis: follows an array or object through the module, to show that nothing changes it.
// Each case here is a use that is known to be harmless. Any other use is refused.
import type { AnyNode } from "acorn";
import type { Binding, Scopes } from "../../../lang/scopes.js";
import { type FunctionNode, isFunction, keyOf, type NodeOf, ownUsesOf, Unsupported } from "../../../lang/syntax.js";
import { FUNCTION_FIELDS } from "../../../rules/game.js";
import { isOurs, requireNative } from "./globals.js";
import {
  convertsSafely,
  GAME,
  type Key,
  listOf,
  MAX_NESTING,
  nestingOf,
  OPAQUE,
  partsAt,
  type Shared,
  within,
} from "./shared.js";

type Call = NodeOf<"CallExpression" | "NewExpression">;

/** Nodes that only test a value, or drop it. */
const TESTS = /^(Expression|If|While|DoWhile|For|ForIn|Switch)Statement$|^SwitchCase$/;
const TESTING_OPERATORS = /^(!|typeof|void|===|!==)$/;

// The methods that leave an array or a set as it is.
const GIVES_NO_ITEM =
  /^(includes|has|indexOf|lastIndexOf|join|keys|toString|map|flatMap|forEach|some|every|findIndex)$/;
const GIVES_ITEM = /^(at|get|find|findLast|reduce)$/;
const GIVES_COPY = /^(slice|concat|toReversed|values|with|toSpliced|filter|toSorted)$/;
const TAKES_CALLBACK = /^(map|flatMap|forEach|some|every|findIndex|filter|find|findLast|reduce|toSorted)$/;

const FILLS = /^(push|add|set|fill|sort|reverse)$/;

// The functions that leave their arguments as they are.
const READS = /^(Math\.\w+|Array\.isArray|Object\.keys|console\.(log|error|warn|info|debug|table|dir|assert)|String)$/;
const READS_FLAT_LIST = /^whowins\.(abridge|cellName|changedCells|withCells)$/;
const READS_GAME = /^whowins\.(solve|judge|table|value|check|prove)$/;
const COPIES_FIELDS = /^whowins\.(impartial|partizan|scored|sumOf|misere|int|tuple|grid|text)$/;
const KEEPS = /^whowins\.(list|multiset|move|split)$/;

/** Expressions that cannot give a function. */
const DATA = /^(Literal|TemplateLiteral|(Array|Object|Binary|Unary)Expression)$/;

export class Escapes {
  private readonly scopes: Scopes;
  private readonly name: string;
  private readonly followed = new Map<Binding | AnyNode, Set<string>>();

  /** `name` is what the value is called in a refusal. */
  constructor(scopes: Scopes, name: string) {
    this.scopes = scopes;
    this.name = name;
  }

  /** Follows `shared` to every use of a variable that may hold it. */
  variable(binding: Binding, shared: Shared): void {
    if (!this.isNew(binding, shared)) return;
    this.require(binding.kind !== "other" && !this.scopes.isOpenToImport(binding), binding.declaration);
    for (const id of binding.references) if (!this.scopes.isWritten(id)) this.value(id, shared);
  }

  /** Follows `shared` from an expression that may give it. */
  value(node: AnyNode, shared: Shared): void {
    const parent = this.scopes.parentOf(node);
    this.require(nestingOf(shared) <= MAX_NESTING && this.use(node, parent, shared), node);
  }

  private require(harmless: boolean, node: AnyNode): asserts harmless {
    if (!harmless) throw new Unsupported(`\`${this.name}\` may be changed here, so the rules may change`, node);
  }

  private isNew(place: Binding | AnyNode, shared: Shared): boolean {
    const seen = this.followed.get(place) ?? new Set<string>();
    this.followed.set(place, seen);
    return seen.size < seen.add(JSON.stringify(shared)).size;
  }

  /** `node` may give any of `options`. */
  private gives(node: AnyNode, options: readonly Shared[]): true {
    for (const shared of options) this.value(node, shared);
    return true;
  }

  /** `node` gives a new list, which matters only for the items that it shares. */
  private givesList(node: AnyNode, items: readonly Shared[]): true {
    return this.gives(node, items.length > 0 ? [listOf(items)] : []);
  }

  /** Whether the use that `parent` makes of `node` is harmless. What flows on from there is followed. */
  private use(node: AnyNode, parent: AnyNode, shared: Shared): boolean {
    const outer = this.scopes.parentOf(parent);
    switch (parent.type) {
      case "MemberExpression":
        return parent.object === node ? this.member(parent, shared) : convertsSafely(shared);
      case "CallExpression":
      case "NewExpression":
        return parent.callee !== node && this.argument(node, parent, shared);
      case "SpreadElement":
        if (outer.type === "ObjectExpression") return this.inObject(outer, parent, shared);
        if (shared.kind !== "list") return false;
        if (outer.type === "ArrayExpression") return this.givesList(outer, shared.items);
        return shared.items.every((item) => this.argument(parent, outer as Call, item));
      case "ArrayExpression":
        return this.givesList(parent, [shared]);
      case "Property":
        if (parent.value !== node) return convertsSafely(shared);
        return outer.type === "ObjectExpression" && this.inObject(outer, parent, shared);
      case "ForOfStatement": {
        const target = parent.left.type === "VariableDeclaration" ? parent.left.declarations[0].id : parent.left;
        return shared.kind === "list" && !parent.await && this.bind(target, shared.items);
      }
      case "YieldExpression":
        return parent.delegate && shared.kind === "list" && shared.items.length === 0;
      case "VariableDeclarator":
        return this.bind(parent.id, [shared]);
      case "AssignmentPattern":
        return this.bind(parent.left, [shared]);
      case "AssignmentExpression":
        if (!/^(&&|\|\||\?\?)?=$/.test(parent.operator)) return convertsSafely(shared);
        return this.bind(parent.left, [shared]) && this.gives(parent, [shared]);
      case "ConditionalExpression":
        return parent.test === node || this.gives(parent, [shared]);
      case "LogicalExpression":
      case "ChainExpression":
      case "SequenceExpression":
        return this.gives(parent, [shared]);
      case "ArrowFunctionExpression":
        return this.result(parent, shared);
      case "ReturnStatement":
        return this.result(this.scopes.above(parent, isFunction), shared);
      case "BinaryExpression":
      case "UnaryExpression":
        // `a instanceof B` hands `a` to a method of B.
        if (parent.operator === "instanceof") return parent.right !== node && this.scopes.isGlobal(parent.right);
        return TESTING_OPERATORS.test(parent.operator) || convertsSafely(shared);
      case "TemplateLiteral":
        return outer.type !== "TaggedTemplateExpression" && convertsSafely(shared);
      case "ExportDefaultDeclaration":
        return shared.kind === "game" || !this.scopes.importsOthers;
      case "ExportSpecifier":
        return !this.scopes.importsOthers;
      default:
        return TESTS.test(parent.type);
    }
  }

  private member(member: NodeOf<"MemberExpression">, shared: Shared): boolean {
    const { scopes } = this;
    // A table of numbers that is filled as the module loads is read once it is full.
    const isFilling =
      partsAt(shared).length === 0 && shared.kind !== "game" && scopes.above(member, isFunction) === scopes.program;
    if (scopes.isWritten(member)) return isFilling;
    // `(a?.b)()` still calls `b` on `a`.
    const whole = scopes.parentOf(member).type === "ChainExpression" ? scopes.parentOf(member) : member;
    const use = scopes.parentOf(whole);
    const key = keyOf(member) ?? null;
    if (use.type === "TaggedTemplateExpression") return false;
    if (use.type !== "CallExpression" || use.callee !== whole) return this.gives(member, partsAt(shared, key));
    if (key === null || shared.kind === "opaque") return false;
    if (shared.kind === "list" && isFilling && FILLS.test(key)) return this.gives(use, [shared]);
    if (shared.kind === "list") return this.listMethod(use, key, shared);
    if (shared.kind === "game") return FUNCTION_FIELDS.includes(key);
    return !(key in Object.prototype) && !shared.methods.includes(key) && !shared.methods.includes(null);
  }

  private listMethod(call: Call, name: string, list: Shared): boolean {
    const items = partsAt(list);
    if (name in Array.prototype) requireNative(Array.prototype, name, `the array method \`${name}\``);
    if (!convertsSafely(list)) return false;
    if (TAKES_CALLBACK.test(name) && call.arguments.length > 0) {
      const callback = this.scopes.functionAt(call.arguments[0]);
      if (!callback || !this.namesItsArguments(callback)) return false;
      // The second argument is an index, but for these, where `forEach` may be that of a set.
      const second = /^(reduce|toSorted|forEach)$/.test(name) ? items : [];
      const handed = name === "reduce" ? [items, second, [], [list]] : [items, second, [list]];
      for (const [at, options] of handed.entries()) this.bind(callback.params[at], options);
    }
    if (name === "entries") return this.givesList(call, items.length > 0 ? [list] : []);
    if (name === "flat") return this.givesList(call, items.flatMap(within));
    if (GIVES_COPY.test(name)) return this.givesList(call, items);
    return GIVES_ITEM.test(name) ? this.gives(call, items) : GIVES_NO_ITEM.test(name);
  }

  private namesItsArguments(called: FunctionNode): boolean {
    return called.params.at(-1)?.type !== "RestElement" && ownUsesOf("arguments", called).length === 0;
  }

  /** The full name of a built-in or of a function of this library, such as `Math.min` or `whowins.int`. */
  private nameOf(callee: AnyNode): string | undefined {
    if (callee.type === "MemberExpression") {
      const [owner, key] = [this.nameOf(callee.object), keyOf(callee)];
      return owner && key && `${owner}.${key}`;
    }
    const imported = this.scopes.importOf(callee);
    if (imported && isOurs(imported.from)) return imported.name === "*" ? "whowins" : `whowins.${imported.name}`;
    return callee.type === "Identifier" && this.scopes.isGlobal(callee) ? callee.name : undefined;
  }

  private argument(node: AnyNode, call: Call, shared: Shared): boolean {
    const given: readonly AnyNode[] = call.arguments;
    const name = this.nameOf(call.callee);
    if (name === undefined) {
      const called = this.scopes.functionAt(call.callee);
      if (!called || !this.namesItsArguments(called) || given.some(({ type }) => type === "SpreadElement"))
        return false;
      return this.bind(called.params[given.indexOf(node)], [shared]);
    }
    if (COPIES_FIELDS.test(name) || KEEPS.test(name)) {
      // The library calls methods of what it is given, such as those of a `judge`.
      const inner = partsAt(shared).flatMap(within);
      if (inner.some((part) => part.kind === "object" && part.methods.length > 0)) return false;
      // A game or a shape has a copy of the fields that it is made with, so it shares only what they hold.
      const sharesData = !COPIES_FIELDS.test(name) || inner.some((part) => part.kind !== "game");
      return this.gives(call, [sharesData ? OPAQUE : GAME]);
    }
    if (READS_GAME.test(name)) return shared.kind === "game" && given[0] === node;
    if (READS_FLAT_LIST.test(name)) return shared.kind === "list" && shared.items.length === 0;
    const [owner, key] = name.split(".");
    if (key && /^(Math|Array|Object|JSON)$/.test(owner))
      requireNative(Reflect.get(globalThis, owner), key, `\`${name}\``);
    if (name === "Object.freeze") return this.gives(call, [shared]);
    if (name === "Array.from" || name === "Set") {
      const alone = given.length === 1 && node.type !== "SpreadElement";
      return alone && convertsSafely(shared) && this.givesList(call, partsAt(shared));
    }
    // The second argument of `JSON.stringify` may be a function, which is handed every part.
    const prints =
      name === "JSON.stringify" && given[0].type !== "SpreadElement" && DATA.test(given[1]?.type ?? "Literal");
    return (prints || READS.test(name)) && convertsSafely(shared);
  }

  /** `shared` becomes a field of the object literal `holder`, or is spread into it. */
  private inObject(holder: NodeOf<"ObjectExpression">, entry: AnyNode, shared: Shared): boolean {
    const spread = shared.kind === "object" ? shared.fields : partsAt(shared).map((part) => [null, part] as const);
    const fields = entry.type === "Property" ? [[keyOf(entry) ?? null, shared] as const] : spread;
    if (fields.length === 0) return true;
    const methods: Key[] = [];
    for (const field of holder.properties) {
      if (field.type === "SpreadElement") {
        methods.push(...(field === entry && shared.kind === "object" ? shared.methods : [null]));
        continue;
      }
      if (field.kind !== "init") return false;
      const called = this.scopes.functionAt(field.value);
      const passive = called ? ownUsesOf("this", called).length === 0 : field === entry || DATA.test(field.value.type);
      if (!passive) methods.push(keyOf(field) ?? null);
    }
    return this.gives(holder, [{ kind: "object", fields, methods: [...new Set(methods)] }]);
  }

  /** Follows each of `options` into the variables of `pattern`. */
  private bind(pattern: AnyNode | null | undefined, options: readonly Shared[]): true {
    if (pattern) for (const shared of options) this.require(this.bindOne(pattern, shared), pattern);
    return true;
  }

  private bindOne(pattern: AnyNode, shared: Shared): boolean {
    const parts = partsAt(shared);
    switch (pattern.type) {
      case "Identifier": {
        const binding = this.scopes.bindingOf(pattern);
        if (binding) this.variable(binding, shared);
        return binding !== undefined;
      }
      case "AssignmentPattern":
        return this.bind(pattern.left, [shared]);
      case "RestElement":
        return this.bind(pattern.argument, parts.length > 0 ? [shared] : []);
      case "ArrayPattern":
        return (
          shared.kind === "list" &&
          pattern.elements.every((item) => this.bind(item, item?.type === "RestElement" ? [shared] : parts))
        );
      case "ObjectPattern":
        return pattern.properties.every((field) =>
          field.type === "Property"
            ? this.bind(field.value, partsAt(shared, keyOf(field)))
            : this.bind(field, [shared]),
        );
      default:
        return false;
    }
  }

  /** Follows what a named helper returns to each of its calls. */
  private result(helper: AnyNode, shared: Shared): boolean {
    const { scopes } = this;
    const holder = helper.type === "FunctionDeclaration" ? helper : scopes.parentOf(helper);
    if (holder.type !== "FunctionDeclaration" && holder.type !== "VariableDeclarator") return false;
    const binding = holder.id && scopes.bindingOf(holder.id);
    if (!binding || scopes.isOpenToImport(binding) || !isFunction(helper)) return false;
    if (helper.generator || helper.async || (helper.type === "FunctionExpression" && helper.id)) return false;
    if (!this.isNew(helper, shared)) return true;
    return binding.references.every((id) => {
      const call = scopes.parentOf(id);
      return call.type === "CallExpression" && call.callee === id && this.gives(call, [shared]);
    });
  }
}
