// What the names mean at the place that is being read.
import type { AnyNode } from "acorn";
import type { Binding, Scopes } from "../scopes.js";
import type { Site } from "./kinds.js";
import type { Assignable, Scope, Unit, Value } from "./meanings.js";

export function rootScope(unit: Unit, site: Site, lookUp: Scope["lookUp"]): Scope {
  return { unit, site, lookUp, names: new Map(), targets: [] };
}

export function inner(scope: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...scope, parent: scope, names: new Map(), ...changes };
}

export function meaningOf(scope: Scope | undefined, binding: Binding): Value | Assignable | undefined {
  return scope && (scope.names.get(binding) ?? meaningOf(scope.parent, binding));
}

export function isAssigned({ unit: { scopes } }: Scope, binding: Binding): boolean {
  return binding.references.some((id) => scopes.isWritten(id));
}

function observes(scopes: Scopes, node: AnyNode): boolean {
  const use = scopes.parentOf(node);
  const isAbsent = (side: AnyNode): boolean =>
    (side.type === "Identifier" && side.name === "undefined") || (side.type === "Literal" && side.raw === "null");
  if (use.type === "BinaryExpression") return isAbsent(use.left) || isAbsent(use.right);
  if (use.type === "UnaryExpression") return use.operator === "!" || use.operator === "typeof";
  if (use.type === "MemberExpression") return use.optional && use.object === node;
  if (use.type === "AssignmentExpression")
    return use.left === node && (use.operator === "??=" || observes(scopes, use));
  return (use.type === "LogicalExpression" && use.left === node) || ("test" in use && use.test === node);
}

/** Whether the source asks if the variable of `pattern` is `undefined`, and so expects that it may be. */
export function isObserved({ unit: { scopes } }: Scope, pattern: AnyNode | undefined): boolean {
  if (pattern?.type === "AssignmentPattern") return true;
  return (pattern && scopes.bindingOf(pattern)?.references.some((id) => observes(scopes, id))) ?? false;
}
