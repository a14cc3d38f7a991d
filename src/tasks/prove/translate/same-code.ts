// A loader prints a module again before it runs it. This sees through the ways in which loaders do that.
import type { AnyNode } from "acorn";
import type { Scopes } from "../../../lang/scopes.js";
import { isNode, keyOf } from "../../../lang/syntax.js";

const LAYOUT = new Set(["start", "end", "loc", "raw", "shorthand"]);

/** `f` for `(0, f)`, and `f(…)` for `f.call(void 0, …)`. Both only keep a module from being `this`. */
function unwrapped(node: AnyNode): AnyNode {
  // Braces around one statement that declares nothing may be left out too.
  if (node.type === "BlockStatement" && node.body.length === 1 && !node.body[0].type.endsWith("Declaration")) {
    return unwrapped(node.body[0]);
  }
  if (node.type === "SequenceExpression" && node.expressions.length === 2) {
    const [first, second] = node.expressions;
    return first.type === "Literal" && first.value === 0 ? second : node;
  }
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return node;
  const [receiver, ...rest] = node.arguments;
  const detached =
    keyOf(node.callee) === "call" && receiver?.type === "UnaryExpression" && receiver.operator === "void";
  return detached && node.callee.object.type !== "Super"
    ? { ...node, callee: node.callee.object, arguments: rest }
    : node;
}

/** `a && (b && c)` may be printed without its brackets, and means the same. */
function operandsOf(node: AnyNode, operator: string): AnyNode[] {
  if (node.type !== "LogicalExpression" || node.operator !== operator) return [node];
  return [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)];
}

/** Whether `running` is `module.name` for a name that the module imports or exports. */
function isModuleName(written: AnyNode, running: AnyNode, scopes: Scopes): boolean {
  const binding = scopes.bindingOf(written);
  if (binding?.scope !== scopes.program || running.type !== "MemberExpression") return false;
  return running.object.type === "Identifier" && keyOf(running) === (scopes.importOf(written)?.name ?? binding.name);
}

/** Whether the tree `running` is the tree `written`, which is a part of the module of `scopes`. */
export function sameCode(written: unknown, running: unknown, scopes: Scopes): boolean {
  if (typeof written !== "object" || written === null || typeof running !== "object" || running === null) {
    return written === running;
  }
  if (Array.isArray(written) && Array.isArray(running)) {
    // Stripping a local type leaves an empty statement in one tool and nothing in another.
    const [ours, theirs] = [written, running].map((items) => items.filter((item) => item?.type !== "EmptyStatement"));
    return ours.length === theirs.length && ours.every((item, index) => sameCode(item, theirs[index], scopes));
  }
  if (!isNode(written) || !isNode(running)) return sameFields(written, running, scopes);
  const [ours, theirs] = [unwrapped(written), unwrapped(running)];
  if (ours.type !== "LogicalExpression") return isModuleName(ours, theirs, scopes) || sameFields(ours, theirs, scopes);
  return sameCode(operandsOf(ours, ours.operator), operandsOf(theirs, ours.operator), scopes);
}

function sameFields(written: object, running: object, scopes: Scopes): boolean {
  return Object.entries(written).every(
    ([key, value]) => LAYOUT.has(key) || sameCode(value, Reflect.get(running, key), scopes),
  );
}
