// Which declaration each name in a module refers to.

import type { AnyNode, Identifier, Program } from "acorn";
import { namesIn } from "../rules/source.js";
import { bindsThis, childrenOf, descendants, type FunctionNode, isFunction, type NodeOf } from "./syntax.js";

export interface Binding {
  readonly name: string;
  readonly kind: "const" | "let" | "var" | "function" | "parameter" | "import" | "other";
  /** The program, function, block or loop that it belongs to. */
  readonly scope: AnyNode;
  /** The declarator, function or import specifier. */
  readonly declaration: AnyNode;
  /** Every mention besides the first declaration. */
  readonly references: Identifier[];
}

const SCOPES = /^(Program|BlockStatement|StaticBlock|For(In|Of)?Statement|SwitchStatement|CatchClause)$/;

/** The modules that cannot import a rules file in turn. */
const LEAF_MODULES = /^(whowins(\/games)?|node:(assert|fs|os|path|perf_hooks|url|util)(\/\w+)?)$/;

function importsOther(node: AnyNode): boolean {
  const source = "source" in node ? node.source : undefined;
  return source ? source.type !== "Literal" || !LEAF_MODULES.test(String(source.value)) : false;
}

/** The children of `node` that can name a variable: not the word after a dot, nor a key or a label. */
function codeIn(node: AnyNode): AnyNode[] {
  if (node.type === "MemberExpression" && !node.computed) return [node.object];
  if (node.type === "MetaProperty" || (node.type.startsWith("Export") && "source" in node && node.source)) return [];
  if ("key" in node && !("computed" in node && node.computed)) return node.value ? [node.value] : [];
  if (node.type === "ExportSpecifier" || node.type === "ImportSpecifier") return [node.local];
  return childrenOf(node).filter((child) => !("label" in node && node.label === child));
}

export class Scopes {
  readonly program: Program;
  /** Mentions of names that the module does not declare. */
  readonly globals: Identifier[] = [];
  /** Whether it imports a module that could import this one in turn, and use what it exports. */
  readonly importsOthers: boolean;
  private readonly parents = new Map<AnyNode, AnyNode>();
  private readonly declared = new Map<AnyNode, Map<string, Binding>>();
  private readonly resolved = new Map<AnyNode, Binding>();
  private readonly redeclared = new Set<AnyNode>();

  constructor(program: Program) {
    this.program = program;
    this.importsOthers = descendants(program).some(importsOther);
    const nodes: AnyNode[] = [program];
    for (const node of nodes) {
      for (const child of codeIn(node)) {
        this.parents.set(child, node);
        nodes.push(child);
      }
    }
    for (const node of nodes) this.declareIn(node);
    for (const node of nodes) if (node.type === "Identifier" && !this.resolved.has(node)) this.resolve(node);
  }

  /** Whether a function shares its name with another function or a `var` of the same body. */
  isDeclaredTwice({ name, scope, references }: Binding): boolean {
    const outer = this.declared.get(this.parentOf(scope))?.get(name);
    return outer?.kind === "var" || references.some((id) => this.redeclared.has(id));
  }

  /** A `var` whose name means something else where it is declared: a function of the body, or a caught error. */
  hiddenVariable(): Identifier | undefined {
    const declarators = descendants(this.program).filter((node) => node.type === "VariableDeclarator");
    const nearest = (id: Identifier): AnyNode => this.above(id, (outer) => !!this.declared.get(outer)?.has(id.name));
    return declarators.flatMap(({ id }) => namesIn(id)).find((id) => nearest(id) !== this.bindingOf(id)?.scope);
  }

  isGlobal(node: AnyNode): boolean {
    return node.type === "Identifier" && !this.resolved.has(node);
  }

  /** Whether another module can get at a variable that is exported where it is declared. */
  isOpenToImport({ declaration }: Binding): boolean {
    const statement = declaration.type === "VariableDeclarator" ? this.parentOf(declaration) : declaration;
    return this.importsOthers && this.parentOf(statement).type.startsWith("Export");
  }

  /** The function that `node` always stands for, if that is plain to see. */
  functionAt(node: AnyNode): FunctionNode | undefined {
    const binding = this.bindingOf(node);
    if (binding?.references.some((id) => this.isWritten(id))) return undefined;
    const made = binding?.declaration ?? node;
    const found = made.type === "VariableDeclarator" && made.id.type === "Identifier" ? made.init : made;
    return found && isFunction(found) ? found : undefined;
  }

  /** The function or class field whose `this` and `arguments` are in force at `node`, or the program. */
  ownerOfThis(node: AnyNode): AnyNode {
    const parent = this.parentOf(node);
    return parent === this.program || bindsThis(parent, node) ? parent : this.ownerOfThis(parent);
  }

  bindingOf(node: AnyNode): Binding | undefined {
    return this.resolved.get(node);
  }

  bindingsOf(scope: AnyNode): Iterable<Binding> {
    return this.declared.get(scope)?.values() ?? [];
  }

  parentOf(node: AnyNode): AnyNode {
    return this.parents.get(node) ?? this.program;
  }

  /** The nearest node above `node` that passes `test`, or the program. */
  above(node: AnyNode, test: (node: AnyNode) => boolean): AnyNode {
    const parent = this.parentOf(node);
    return parent === this.program || test(parent) ? parent : this.above(parent, test);
  }

  /** Whether `node` is assigned to, counted up or down, deleted or declared again. */
  isWritten(node: AnyNode): boolean {
    const parent = this.parentOf(node);
    switch (parent.type) {
      case "AssignmentExpression":
      case "AssignmentPattern":
      case "ForOfStatement":
      case "ForInStatement":
        return parent.left === node;
      case "UpdateExpression":
      case "ArrayPattern":
      case "RestElement":
        return true;
      case "UnaryExpression":
        return parent.operator === "delete";
      case "ChainExpression":
        return this.isWritten(parent);
      case "Property":
        return parent.value === node && this.parentOf(parent).type === "ObjectPattern";
      default:
        return this.redeclared.has(node);
    }
  }

  /** Whether there is an assignment to a variable within `node`. */
  assignsIn(node: AnyNode): boolean {
    return descendants(node).some(
      (part) => part.type === "Identifier" && this.isWritten(part) && this.bindingOf(part)?.references.includes(part),
    );
  }

  /** The module and the exported name behind an import; "*" for a whole module. */
  importOf(node: AnyNode): { readonly from: string; readonly name: string } | undefined {
    const specifier = this.bindingOf(node)?.declaration;
    if (!specifier?.type.startsWith("Import")) return undefined;
    const from = String((this.parentOf(specifier) as NodeOf<"ImportDeclaration">).source.value);
    if (specifier.type !== "ImportSpecifier") {
      return { from, name: specifier.type === "ImportDefaultSpecifier" ? "default" : "*" };
    }
    const { imported } = specifier;
    return { from, name: imported.type === "Identifier" ? imported.name : String(imported.value) };
  }

  private declare(pattern: AnyNode | null | undefined, kind: Binding["kind"], scope: AnyNode, by: AnyNode): void {
    const names = this.declared.get(scope) ?? new Map<string, Binding>();
    this.declared.set(scope, names);
    for (const id of namesIn(pattern)) {
      const earlier = names.get(id.name);
      earlier?.references.push(id);
      if (earlier) this.redeclared.add(id);
      const binding = earlier ?? { name: id.name, kind, scope, declaration: by, references: [] };
      names.set(id.name, binding);
      this.resolved.set(id, binding);
    }
  }

  private declareIn(node: AnyNode): void {
    const block = (): AnyNode => this.above(node, (outer) => SCOPES.test(outer.type));
    if (isFunction(node)) for (const param of node.params) this.declare(param, "parameter", node, param);
    switch (node.type) {
      case "VariableDeclaration": {
        const kind = node.kind === "const" || node.kind === "let" || node.kind === "var" ? node.kind : "other";
        const holdsVars = (outer: AnyNode): boolean => isFunction(outer) || outer.type === "StaticBlock";
        const scope = kind === "var" ? this.above(node, holdsVars) : block();
        for (const declarator of node.declarations) this.declare(declarator.id, kind, scope, declarator);
        break;
      }
      case "FunctionDeclaration":
        this.declare(node.id, "function", block(), node);
        break;
      case "ClassDeclaration":
        this.declare(node.id, "other", block(), node);
        break;
      case "ClassExpression":
        this.declare(node.id, "other", node, node);
        break;
      case "FunctionExpression":
        // Its own name is hidden by a parameter or a `var` of that name, so it is declared only when looked for.
        break;
      case "CatchClause":
        this.declare(node.param, "other", node, node);
        break;
      case "ImportDeclaration":
        for (const specifier of node.specifiers) this.declare(specifier.local, "import", this.program, specifier);
    }
  }

  private resolve(id: Identifier): void {
    let [inner, scope]: AnyNode[] = [id, this.parentOf(id)];
    for (; inner !== this.program; [inner, scope] = [scope, this.parentOf(scope)]) {
      if (scope.type === "SwitchStatement" && scope.discriminant === inner) continue;
      if (scope.type === "FunctionExpression" && scope.id?.name === id.name) {
        if (scope.id === id) return;
        if (!this.declared.get(scope)?.has(id.name)) this.declare(scope.id, "function", scope, scope);
      }
      const binding = this.declared.get(scope)?.get(id.name);
      // A parameter's default does not see the `var`s of the body.
      if (!binding || (binding.kind === "var" && isFunction(scope) && inner !== scope.body)) continue;
      binding.references.push(id);
      this.resolved.set(id, binding);
      return;
    }
    this.globals.push(id);
  }
}
