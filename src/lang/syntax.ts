import { type AnyNode, type Program, parse } from "acorn";
import { lineOfNamespace } from "../rules/source.js";

/** The rules do something that the translation does not model exactly. */
export class Unsupported extends Error {
  line: number | undefined;

  constructor(message: string, node?: AnyNode) {
    super(message);
    this.line = node?.loc?.start.line;
  }
}

export type NodeOf<Type extends AnyNode["type"]> = Extract<AnyNode, { type: Type }>;
export type FunctionNode = NodeOf<"FunctionDeclaration" | "FunctionExpression" | "ArrowFunctionExpression">;

export function isFunction(node: AnyNode): node is FunctionNode {
  return /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node.type);
}

export function isNode(value: unknown): value is AnyNode {
  return typeof (value as AnyNode | null)?.type === "string";
}

export function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node).flat().filter(isNode);
}

/** `node` and all below it. */
export function descendants(node: AnyNode): AnyNode[] {
  const found = [node];
  for (const next of found) for (const child of childrenOf(next)) found.push(child);
  return found;
}

/** Whether `child` gets a `this` of its own from `node`. */
export function bindsThis(node: AnyNode, child: AnyNode): boolean {
  if (node.type === "PropertyDefinition") return node.value === child;
  return node.type === "StaticBlock" || (isFunction(node) && node.type !== "ArrowFunctionExpression");
}

/** Where a function mentions the `this` or the `arguments` of its call. `super.x` is a use of `this`. */
export function ownUsesOf(word: "this" | "arguments", called: FunctionNode): AnyNode[] {
  const found = called.type === "ArrowFunctionExpression" ? [] : childrenOf(called);
  for (const node of found) found.push(...childrenOf(node).filter((child) => !bindsThis(node, child)));
  return found.filter((node) =>
    word === "this" ? /^(ThisExpression|Super)$/.test(node.type) : node.type === "Identifier" && node.name === word,
  );
}

export function contains(outer: AnyNode, inner: AnyNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The name after a dot or before a colon, where it is spelled out. */
export function keyOf(node: Extract<AnyNode, { computed: boolean }>): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : node.key;
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !node.computed ? key.name : undefined;
}

export function parseProgram(text: string, sourceType: "module" | "script" = "module"): Program {
  try {
    return parse(text, { ecmaVersion: "latest", sourceType, locations: true });
  } catch (error) {
    throw new Unsupported(`the text of the rules cannot be read as a module (${(error as Error).message})`);
  }
}

/** The module without its types, line for line. */
export async function parseModule(source: { readonly path: string; readonly text: string }): Promise<Program> {
  if (/\.[cm]?js$/.test(source.path)) return parseProgram(source.text);
  const { transform } = await import("sucrase");
  let code: string;
  try {
    ({ code } = transform(source.text, { transforms: ["typescript"], disableESTransforms: true }));
  } catch (error) {
    throw new Unsupported(`the types cannot be stripped from the rules (${(error as Error).message})`);
  }
  const line = lineOfNamespace(source.text, code);
  if (line) throw Object.assign(new Unsupported("a `namespace` is not modelled"), { line });
  return parseProgram(code);
}

/** A module of one statement that holds the function which runs, as the engine prints it; and that as an expression. */
export function parseFunction(running: unknown): { program: Program; node: FunctionNode; text: string } {
  const printed = Function.prototype.toString.call(running);
  for (const wrapped of [`(${printed})`, `({${printed}})`]) {
    try {
      const program = parseProgram(wrapped);
      const node = descendants(program).find(isFunction);
      if (!node) continue;
      const keyword = node.start === 1 ? "" : `${node.async ? "async " : ""}function${node.generator ? "*" : ""}`;
      return { program, node, text: keyword + wrapped.slice(node.start, node.end) };
    } catch {
      // A method parses only inside an object, and a native or bound function not at all.
    }
  }
  throw new Unsupported("the function has no source text");
}
