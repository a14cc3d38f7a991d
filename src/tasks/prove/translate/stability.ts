// Only the rules are translated, not the rest of their module. This shows, by reading all of it, that the rest cannot
// change what the rules read: a constant counts as fixed only if every use of it is known to be harmless.
import type { AnyNode } from "acorn";
import type { Binding, Scopes } from "../../../lang/scopes.js";
import { descendants, isFunction, keyOf, type NodeOf, ownUsesOf, Unsupported } from "../../../lang/syntax.js";
import { FIELDS, FUNCTION_FIELDS } from "../../../rules/game.js";
import { Escapes } from "./escapes.js";
import { requireIntactGlobals, requireNativeProtocols } from "./globals.js";
import { GAME, sharedIn } from "./shared.js";
import { freeze, type Symbolic } from "./values.js";

/** Refuses a variable that may be assigned again, or through which `value` may be changed. */
export function requireConstant(scopes: Scopes, binding: Binding, value?: Symbolic): void {
  const written = binding.references.find((id) => scopes.isWritten(id));
  if (written) throw new Unsupported(`\`${binding.name}\` is assigned again, so the rules may change`, written);
  if (!value) return;
  const escapes = new Escapes(scopes, binding.name);
  for (const shared of sharedIn(value)) escapes.variable(binding, shared);
  // This says nothing of an item that is added later, under another name.
  freeze(value);
}

/** Whether a local variable is in reach of code that may never be translated: a closure, or a field of a game. */
export function isExposed(scopes: Scopes, binding: Binding): boolean {
  const isBorder = (node: AnyNode): boolean => isFunction(node) || node.type === "ObjectExpression";
  const home = isFunction(binding.scope) ? binding.scope : scopes.above(binding.scope, isFunction);
  return binding.references.some((id) => scopes.above(id, isBorder) !== home);
}

/** The fields of `node` that would be a game's functions, if it is an object that a game could be made with. */
function functionsOfGame(node: AnyNode): NodeOf<"Property">[] {
  const fields = node.type === "ObjectExpression" ? node.properties.filter((field) => field.type === "Property") : [];
  if (!fields.every((field) => FIELDS.includes(keyOf(field) ?? ""))) return [];
  return fields.filter((field) => FUNCTION_FIELDS.includes(keyOf(field) ?? ""));
}

/** A game's functions are called with the game or its rules as `this`, so one of them could replace another. */
function requireFixedGame(scopes: Scopes): void {
  const nodes = descendants(scopes.program);
  const escapes = new Escapes(scopes, "this");
  for (const { value } of nodes.flatMap(functionsOfGame)) {
    if (value.type === "Literal" || scopes.importOf(value)) continue;
    const known = scopes.functionAt(value);
    // Where it is not plain which function this is, it may be any.
    for (const called of known ? [known] : nodes.filter(isFunction)) {
      for (const use of ownUsesOf("this", called)) escapes.value(use, GAME);
    }
  }
}

/** Refuses a module that could change a built-in or the game itself, or whose names are not what they seem. */
export function requireStableModule(scopes: Scopes): void {
  requireNativeProtocols();
  requireIntactGlobals(scopes);
  const hidden = scopes.hiddenVariable();
  if (hidden) throw new Unsupported(`\`${hidden.name}\` is declared twice`, hidden);
  requireFixedGame(scopes);
}
