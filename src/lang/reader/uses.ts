// What the text around an expression, or within it, shows of its use.
import type { AnyNode } from "acorn";
import type { Scopes } from "../scopes.js";
import { contains, descendants, keyOf } from "../syntax.js";

const CHANGING_METHODS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|add|set|delete|clear|next)$/;

/** The call of the method `name` on `node`, if that is its use. */
function callOn(scopes: Scopes, node: AnyNode, name: string): (AnyNode & { type: "CallExpression" }) | undefined {
  const member = scopes.parentOf(node);
  const call = scopes.parentOf(member);
  const isMethod = member.type === "MemberExpression" && member.object === node && keyOf(member) === name;
  return isMethod && call.type === "CallExpression" && call.callee === member ? call : undefined;
}

/** Whether `node` is an item of a new array that goes straight into `.filter(Boolean)`. All falsy values are then alike. */
export function isKeptIfTruthy(scopes: Scopes, node: AnyNode): boolean {
  const parent = scopes.parentOf(node);
  const call = parent.type === "ArrowFunctionExpression" && parent.body === node ? scopes.parentOf(parent) : undefined;
  const isMapped =
    call?.type === "CallExpression" && call.callee.type === "MemberExpression" && keyOf(call.callee) === "map";
  const array = isMapped ? call : parent.type === "ArrayExpression" ? parent : undefined;
  const test = array && callOn(scopes, array, "filter")?.arguments[0];
  return test?.type === "Identifier" && test.name === "Boolean" && scopes.isGlobal(test);
}

/** Whether running `code`, or a function of the file that it names, may change something that is declared outside it. */
export function mayChangeOutside(scopes: Scopes, code: AnyNode, seen = new Set<AnyNode>()): boolean {
  if (seen.has(code)) return false;
  seen.add(code);
  const isOutside = (target: AnyNode, isPart: boolean): boolean => {
    if (target.type === "MemberExpression") return isOutside(target.object, true);
    const binding = scopes.bindingOf(target);
    return binding !== undefined && (!contains(code, binding.scope) || (isPart && binding.kind === "parameter"));
  };
  return descendants(code).some((node) => {
    if (node.type === "MemberExpression" && CHANGING_METHODS.test(keyOf(node) ?? ""))
      return isOutside(node.object, true);
    const called = node.type === "Identifier" ? scopes.functionAt(node) : undefined;
    return called ? mayChangeOutside(scopes, called, seen) : scopes.isWritten(node) && isOutside(node, false);
  });
}
