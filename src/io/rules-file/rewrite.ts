// Rewrites, line for line, the two forms that Sucrase gets wrong. It loses all but the first name of
// `export const a = 1, b = 2`, and it drops a `namespace` with the types, code and all.

import type { AnyNode, BlockStatement, LabeledStatement, Program } from "acorn";
import { namesIn } from "../../rules/source.js";

/** A namespace's opening, such as `export namespace A.B`. The same words may also be in a string or a comment. */
const OPENING = /(?<![\w$.]|\bdeclare\s+)(?:export[ \t]+)?(?:namespace|module)[ \t]+[\p{ID_Continue}$.]+(?=\s*\{)/gu;

/** `text` with each namespace as a labelled block, which Sucrase keeps; and the openings that the labels stand for. */
export function hideNamespaces(text: string): { code: string; openings: string[] } {
  const openings: string[] = [];
  return { code: text.replace(OPENING, (opening) => `$namespace${openings.push(opening) - 1}:`), openings };
}

export function declaredBy(node: AnyNode | null | undefined): string[] {
  if (node?.type === "ExportNamedDeclaration") return declaredBy(node.declaration);
  if (node?.type === "VariableDeclaration") return node.declarations.flatMap(declaredBy);
  return node && "id" in node ? namesIn(node.id).map(({ name }) => name) : [];
}

/** Code that makes `name` a field of `owner`. A variable that may change needs accessors, which are slower to read. */
function exportTo(owner: string, name: string, mayChange = false): string {
  const field = mayChange
    ? `get: () => ${name}, set: ($value) => { ${name} = $value; }`
    : `value: ${name}, writable: true`;
  return `Object.defineProperty(${owner}, "${name}", { ${field}, enumerable: true, configurable: true });`;
}

/** `code`, of which `program` is the tree, with those exports as plain declarations and namespaces as objects. */
export function rewrite(code: string, program: Program, openings: readonly string[]): string {
  let [written, copiedTo] = ["", 0];
  function replace(start: number, end: number, text: string): void {
    written += code.slice(copiedTo, start) + text;
    copiedTo = end;
  }

  /** `namespace A { … }` becomes `var A; (($namespace) => { … })(A ??= {})`, much as in TypeScript's own output. */
  function namespace(node: LabeledStatement, opening: string, siblings: readonly AnyNode[], owner: string): void {
    const { start, body } = node.body as BlockStatement;
    const [name, ...inner] = opening.replace(/.*\s/, "").split(".");
    const exported = opening.startsWith("export");
    // A namespace adds to an earlier one, or to a function, class or enum of its name.
    replace(node.start, node.label.end + 1, siblings.flatMap(declaredBy).includes(name) ? ";" : `;var ${name};`);
    if (body.length === 0) return;
    const descent = inner.map((part) => `var ${part} = $namespace = $namespace.${part} ??= {};`);
    replace(start, start + 1, `(($namespace) => {${descent.join("")}`);
    visit(body, "$namespace");
    const ending = exported ? `${owner}.${name} ?? {});${exportTo(owner, name)}` : "{});";
    replace(node.end, node.end, `)(${name} ??= ${ending}`);
  }

  function visit(statements: readonly AnyNode[], owner: string): void {
    for (const node of statements) {
      if (node.type === "ExportNamedDeclaration" && node.declaration) {
        const variables = node.declaration.type === "VariableDeclaration" ? node.declaration : undefined;
        const isPlain = (variables?.declarations ?? []).every(
          ({ id }, index) => index === 0 && id.type === "Identifier",
        );
        if (isPlain && owner === "exports") continue;
        const fields = declaredBy(node).map((name) => exportTo(owner, name, variables && variables.kind !== "const"));
        // The empty export tells Sucrase that the file is still an ES module.
        replace(node.start, node.start + "export".length, "export {};");
        replace(node.end, node.end, `;${fields.join("")}`);
      } else if (node.type === "LabeledStatement") {
        const opening = openings[Number(/^\$namespace(\d+)$/.exec(node.label.name)?.[1])];
        if (opening) namespace(node, opening, statements, owner);
      }
    }
  }

  visit(program.body, "exports");
  // A label that is left was in a string or a comment.
  return (written + code.slice(copiedTo)).replace(/\$namespace(\d+):/g, (label, index) => openings[index] ?? label);
}
