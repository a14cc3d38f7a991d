import type { AnyNode } from "acorn";
import { keyOf, type NodeOf } from "../../../lang/syntax.js";
import { isInt } from "../terms/term.js";
import { builtinMember, callBuiltin } from "./builtins.js";
import { appendAll, fixedItems, itemAt, lengthOf, setItem } from "./lists.js";
import type { Machine } from "./machine.js";
import { callMethod } from "./methods.js";
import { binary, constant, isNullish, textOf, truthOf, unary, wholeOf } from "./operators.js";
import { invoke } from "./statements.js";
import { boolean, describe, freeze, type List, number, SOME_TEXT, type Symbolic, string, UNDEFINED } from "./values.js";
import { bind, read } from "./variables.js";

/** The fields of a game that are either read from the real game or have no part in play. */
const SKIPPED_FIELDS = /^(position|misere|about|examples|solution|parse|show|judge|describe)$/;

const TEXT_METHODS = /^(toString|toFixed|toLocaleString|toUpperCase|toLowerCase|repeat|padStart|padEnd|trim|slice)$/;

export function keyIn(machine: Machine, node: NodeOf<"MemberExpression" | "Property">): Symbolic {
  const key = node.type === "Property" ? node.key : node.property;
  return key.type === "Identifier" && !node.computed ? string(key.name) : evaluate(machine, key);
}

export function member(machine: Machine, object: Symbolic, key: Symbolic): Symbolic {
  return machine.each(object, (owner) =>
    machine.each(key, (name) => {
      if (owner.kind === "list" && owner.type === "array" && (name.kind === "number" || name.kind === "ratio")) {
        return itemAt(machine, owner, wholeOf(machine, name));
      }
      const text = name.kind === "number" && isInt(name.term) ? String(Number(name.term.value)) : textOf(machine, name);
      if (text === undefined) return machine.refuse(`this looks into ${describe(owner)} by a key that is not fixed`);
      if (owner.kind === "builtin") return builtinMember(machine, owner.name, text);
      if (owner.kind === "object" && !(text in Object.prototype)) return owner.fields.get(text) ?? UNDEFINED;
      if (owner.kind === "list" && owner.type !== "iterator" && text === (owner.type === "set" ? "size" : "length")) {
        return number(lengthOf(machine, owner));
      }
      return machine.refuse(`\`${text}\` of ${describe(owner)} is not modelled`);
    }),
  );
}

function literal(machine: Machine, { value, regex }: NodeOf<"Literal">): Symbolic {
  if (typeof value === "number") return constant(machine, value);
  if (typeof value === "boolean") return boolean(value);
  if (typeof value === "string") return string(value);
  return value === null && !regex ? { kind: "null" } : machine.refuse(`the literal ${String(value)} is not modelled`);
}

function arrayOf(machine: Machine, elements: readonly (AnyNode | null)[]): List {
  const list = machine.list();
  for (const element of elements) {
    if (!element) machine.refuse("an array with holes is not modelled");
    if (element.type === "SpreadElement") appendAll(machine, list, evaluate(machine, element.argument));
    else machine.push(list, evaluate(machine, element));
  }
  return list;
}

function objectOf(machine: Machine, { properties }: NodeOf<"ObjectExpression">): Symbolic {
  const fields = new Map<string, Symbolic>();
  for (const field of properties) {
    if (field.type === "SpreadElement") {
      const spread = evaluate(machine, field.argument);
      if (spread.kind !== "object") machine.refuse("only a plain object can be spread here");
      for (const [key, value] of spread.fields) fields.set(key, value);
      continue;
    }
    const key = keyOf(field);
    if (key === undefined || field.kind !== "init" || key in Object.prototype) {
      machine.at(field, () => machine.refuse("a getter, a setter or a computed key is not modelled"));
    } else {
      const skipped = machine.loading && SKIPPED_FIELDS.test(key);
      fields.set(key, skipped ? { kind: "skipped" } : evaluate(machine, field.value));
    }
  }
  return { kind: "object", fields };
}

function logical(machine: Machine, op: string, left: Symbolic, right: () => Symbolic): Symbolic {
  const kept = (): Symbolic => (left.kind === "boolean" && op !== "??" ? boolean(op === "||") : left);
  if (op === "??") return machine.fork(isNullish(machine, left), right, kept);
  const truth = truthOf(machine, left);
  return op === "&&" ? machine.fork(truth, right, kept) : machine.fork(truth, kept, right);
}

/** How to read and write a target, whose object and key are worked out once and first. */
function place(machine: Machine, target: AnyNode): { get(): Symbolic; set(value: Symbolic): Symbolic } {
  const [object, key] =
    target.type === "MemberExpression" ? [evaluate(machine, target.object), keyIn(machine, target)] : [];
  return {
    get: () => (object && key ? member(machine, object, key) : evaluate(machine, target)),
    set(value: Symbolic): Symbolic {
      if (object && key) setItem(machine, object, key, value);
      else bind(machine, target, value, false);
      return value;
    },
  };
}

function assign(machine: Machine, { operator, left, right }: NodeOf<"AssignmentExpression">): Symbolic {
  const target = place(machine, left);
  const op = operator.slice(0, -1);
  if (op === "") return target.set(evaluate(machine, right));
  if (/^(&&|\|\||\?\?)$/.test(op))
    return logical(machine, op, target.get(), () => target.set(evaluate(machine, right)));
  return target.set(binary(machine, op, target.get(), evaluate(machine, right)));
}

export function apply(machine: Machine, callee: Symbolic, args: readonly Symbolic[]): Symbolic {
  return machine.each(callee, (called) => {
    if (called.kind === "function") return invoke(machine, called, args);
    if (called.kind === "builtin") return callBuiltin(machine, called.name, args);
    return machine.refuse(`this calls ${describe(called)}`);
  });
}

function call(machine: Machine, node: NodeOf<"CallExpression" | "NewExpression">): Symbolic {
  const { callee } = node;
  const args = (): Symbolic[] => fixedItems(machine, arrayOf(machine, node.arguments));
  if (node.type === "NewExpression") {
    const made = evaluate(machine, callee);
    if (made.kind !== "builtin") machine.refuse("`new` is modelled only for Array and Set");
    return callBuiltin(machine, `new ${made.name}`, args());
  }
  if (callee.type !== "MemberExpression") return apply(machine, evaluate(machine, callee), args());
  const [object, key] = [evaluate(machine, callee.object), keyIn(machine, callee)];
  const name = key.kind === "string" ? key.text : undefined;
  if (object.kind === "builtin" || object.kind === "object" || name === undefined) {
    return apply(machine, member(machine, object, key), args());
  }
  const given = arrayOf(machine, node.arguments);
  return machine.each(object, (owner) => {
    if (owner.kind === "list") return callMethod(machine, owner, name, given);
    if (!/^(string|number)$/.test(owner.kind) || !TEXT_METHODS.test(name)) {
      return apply(machine, member(machine, owner, key), fixedItems(machine, given));
    }
    textOf(machine, given);
    return SOME_TEXT;
  });
}

function yielded(machine: Machine, { argument, delegate }: NodeOf<"YieldExpression">): Symbolic {
  const { yields } = machine.call;
  if (!yields || machine.scopes.parentOf(machine.node as AnyNode).type !== "ExpressionStatement") {
    // What `yield*` gives back is not followed.
    if (!yields || delegate) machine.refuse("`yield*` is modelled only as a statement");
  }
  const value = argument ? evaluate(machine, argument) : UNDEFINED;
  // Whoever takes the value may read it at once or much later.
  freeze(value);
  if (delegate) appendAll(machine, yields, value);
  else machine.push(yields, value);
  return UNDEFINED;
}

function meaningOf(machine: Machine, node: AnyNode): Symbolic {
  const of = (child: AnyNode): Symbolic => evaluate(machine, child);
  switch (node.type) {
    case "Literal":
      return literal(machine, node);
    case "TemplateLiteral":
      for (const part of node.expressions) textOf(machine, of(part));
      return node.expressions.length > 0 ? SOME_TEXT : string(node.quasis[0].value.cooked ?? "");
    case "Identifier":
      return read(machine, node);
    case "ArrayExpression":
      return arrayOf(machine, node.elements);
    case "ObjectExpression":
      return objectOf(machine, node);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return { kind: "function", node, environment: machine.environment };
    case "UnaryExpression":
      return unary(machine, node.operator, of(node.argument));
    case "BinaryExpression":
      return binary(machine, node.operator, of(node.left), of(node.right));
    case "LogicalExpression":
      return logical(machine, node.operator, of(node.left), () => of(node.right));
    case "ConditionalExpression":
      return machine.fork(
        truthOf(machine, of(node.test)),
        () => of(node.consequent),
        () => of(node.alternate),
      );
    case "SequenceExpression":
      return node.expressions.map(of).at(-1) ?? UNDEFINED;
    case "AssignmentExpression":
      return assign(machine, node);
    case "UpdateExpression": {
      const target = place(machine, node.argument);
      const before = number(wholeOf(machine, target.get()));
      const after = target.set(binary(machine, node.operator[0], before, number(1)));
      return node.prefix ? after : before;
    }
    case "MemberExpression":
      return member(machine, of(node.object), keyIn(machine, node));
    case "ChainExpression":
      // Where `?.` would matter, the plain access is refused.
      return of(node.expression);
    case "CallExpression":
    case "NewExpression":
      return call(machine, node);
    case "YieldExpression":
      return yielded(machine, node);
    default:
      return machine.refuse(`${node.type === "ThisExpression" ? "`this`" : `this ${node.type}`} is not modelled`);
  }
}

export function evaluate(machine: Machine, node: AnyNode): Symbolic {
  return machine.at(node, () => meaningOf(machine, node));
}
