import type { AnyNode, Identifier } from "acorn";
import type { Binding } from "../../../lang/scopes.js";
import { isFunction, type NodeOf } from "../../../lang/syntax.js";
import { namesIn } from "../../../rules/source.js";
import { bool } from "../terms/term.js";
import { evaluate, keyIn, member } from "./expressions.js";
import { isOurs, KNOWN_GLOBALS } from "./globals.js";
import { itemsFrom, setItem, unpack } from "./lists.js";
import type { Machine } from "./machine.js";
import { decide } from "./operators.js";
import { isExposed, requireConstant } from "./stability.js";
import { type Cell, either, type Symbolic, UNDEFINED, under } from "./values.js";

export const IS_FREE = "is declared outside the function";

/** Runs `work` with new variables for all that `scope` declares. */
export function inScope<T>(machine: Machine, scope: AnyNode, work: () => T): T {
  const outer = machine.environment;
  const environment = { cells: new Map<Binding, Cell>(), outer };
  for (const binding of machine.scopes.bindingsOf(scope)) {
    const { kind, declaration } = binding;
    if (kind === "function" && machine.scopes.isDeclaredTwice(binding)) {
      machine.refuse(`\`${binding.name}\` is declared twice`);
    }
    const hoisted: Symbolic | undefined =
      kind === "function" && isFunction(declaration) ? { kind, node: declaration, environment } : undefined;
    environment.cells.set(binding, machine.cell(kind === "var" ? UNDEFINED : hoisted));
  }
  machine.environment = environment;
  try {
    return work();
  } finally {
    machine.environment = outer;
  }
}

export function cellOf(machine: Machine, binding: Binding | undefined): Cell | undefined {
  for (let environment = machine.environment; binding && environment; environment = environment.outer) {
    const cell = environment.cells.get(binding);
    if (cell) return cell;
  }
  return undefined;
}

/** Works out a variable of the module from its declaration alone. `requireConstant` shows that nothing else bears on it. */
function load(machine: Machine, { declaration, name }: Binding): void {
  const { scopes, constants } = machine;
  if (declaration.type !== "VariableDeclarator" || !declaration.init) machine.refuse(`\`${name}\` is not a constant`);
  const holder = scopes.parentOf(scopes.parentOf(declaration));
  if (holder !== scopes.program && holder.type !== "ExportNamedDeclaration") {
    machine.refuse(`\`${name}\` is set inside a statement of the module`);
  }
  const { id, init } = declaration;
  const bindings = namesIn(id).flatMap((each) => scopes.bindingOf(each) ?? []);
  const cells = new Map(bindings.map((binding) => [binding, machine.cell(undefined)]));
  for (const binding of bindings) constants.set(binding, undefined);
  try {
    const value = evaluate(machine, init);
    machine.environment = { cells, outer: undefined };
    bind(machine, id, value, true);
  } finally {
    for (const binding of bindings) constants.delete(binding);
  }
  for (const [binding, { value }] of cells) {
    if (value) requireConstant(machine.scopes, binding, value);
    constants.set(binding, value);
  }
}

function moduleVariable(machine: Machine, id: Identifier, binding: Binding): Symbolic {
  const { kind, declaration, name } = binding;
  const imported = machine.scopes.importOf(id);
  if (imported) {
    if (!isOurs(imported.from)) machine.refuse(`\`${name}\` comes from another file`);
    return { kind: "builtin", name: imported.name === "*" ? "whowins" : `whowins.${imported.name}` };
  }
  // Read too early, a `var` is undefined where a `const` would have thrown.
  if (kind === "var" && machine.loading) machine.refuse(`\`${name}\` may be read before it is set; make it a const`);
  if (!machine.constants.has(binding)) {
    requireConstant(machine.scopes, binding);
    if (!isFunction(declaration)) machine.whileLoading(() => load(machine, binding));
    else machine.constants.set(binding, { kind: "function", node: declaration, environment: undefined });
  }
  return machine.constants.get(binding) ?? machine.refuse(`\`${name}\` is defined by itself`);
}

export function read(machine: Machine, id: Identifier): Symbolic {
  const binding = machine.scopes.bindingOf(id);
  if (!binding) return globalNamed(machine, id.name);
  const cell = cellOf(machine, binding);
  if (!cell) {
    if (binding.scope !== machine.scopes.program) machine.refuse(`\`${id.name}\` is out of reach`);
    return moduleVariable(machine, id, binding);
  }
  if (!cell.value) machine.refuse(`the value of \`${id.name}\` is not known here`);
  if (cell.lasting && (!machine.loading || isExposed(machine.scopes, binding))) {
    requireConstant(machine.scopes, binding, cell.value);
  }
  machine.noteRead(cell);
  return under(machine.path, cell.value);
}

function write(machine: Machine, id: Identifier, value: Symbolic, declaring: boolean): void {
  const binding = machine.scopes.bindingOf(id);
  const cell = cellOf(machine, binding);
  if (!binding || !cell) machine.refuse(`this changes \`${id.name}\`, which outlives the call`);
  if (cell.lasting && isExposed(machine.scopes, binding)) requireConstant(machine.scopes, binding, value);
  if (declaring && !cell.value) {
    cell.value = value;
    return;
  }
  if (!cell.value || binding.kind === "const" || binding.kind === "function") {
    machine.refuse(`\`${id.name}\` cannot be assigned here`);
  }
  cell.value = either(machine.noteWrite(cell), value, cell.value);
}

function bindArray(machine: Machine, pattern: NodeOf<"ArrayPattern">, value: Symbolic, declaring: boolean): void {
  const { elements } = pattern;
  const rest = elements.at(-1)?.type === "RestElement" ? (elements.at(-1) as NodeOf<"RestElement">) : undefined;
  const named = rest ? elements.slice(0, -1) : elements;
  // JavaScript takes one item at a time, so a target that could change the array in between is refused.
  const plain = named.every((target) => target?.type !== "MemberExpression");
  if (!plain && value.kind === "list" && machine.node?.type === "AssignmentExpression") {
    if (machine.node.right.type !== "ArrayExpression") machine.refuse("this may change the array that it takes apart");
  }
  const parts = unpack(machine, value, named.length);
  const others = rest && itemsFrom(machine, value, named.length);
  for (const [index, target] of named.entries()) if (target) bind(machine, target, parts[index], declaring);
  if (rest && others) bind(machine, rest.argument, others, declaring);
}

/** Declares or assigns the targets of `pattern`. */
export function bind(machine: Machine, pattern: AnyNode, value: Symbolic, declaring: boolean): void {
  switch (pattern.type) {
    case "Identifier":
      write(machine, pattern, value, declaring);
      break;
    case "ArrayPattern":
      bindArray(machine, pattern, value, declaring);
      break;
    case "ObjectPattern":
      for (const field of pattern.properties) {
        if (field.type !== "Property") machine.refuse("the rest of an object is not modelled");
        bind(machine, field.value, member(machine, value, keyIn(machine, field)), declaring);
      }
      break;
    case "AssignmentPattern": {
      const missing = decide(machine, value, ({ kind }) =>
        kind === "skipped" ? machine.refuse("this tests a value that is not followed") : bool(kind === "undefined"),
      );
      const present = (): Symbolic => machine.each(value, (single) => single);
      bind(
        machine,
        pattern.left,
        machine.fork(missing, () => evaluate(machine, pattern.right), present),
        declaring,
      );
      break;
    }
    case "MemberExpression":
      setItem(machine, evaluate(machine, pattern.object), keyIn(machine, pattern), value);
      break;
    default:
      machine.refuse("this kind of assignment is not modelled");
  }
}

function globalNamed(machine: Machine, name: string): Symbolic {
  if (name === "undefined") return UNDEFINED;
  if (!machine.wholeModule) {
    machine.refuse(`\`${name}\` ${IS_FREE}`);
  }
  if (KNOWN_GLOBALS.includes(name)) return { kind: "builtin", name };
  return machine.refuse(`\`${name}\` is not known to be a whole number or a function of this file`);
}
