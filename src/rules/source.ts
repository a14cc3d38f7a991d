// Reading the text of a rules file.
import type { AnyNode, Identifier } from "acorn";

/** The line that declares the field `rule`, as `rule: …`, `rule(…) {`, `function rule` or `const rule =`. */
export function lineOfRule(text: string, rule: string): number | undefined {
  if (!/^\w+$/.test(rule)) return undefined;
  const lines = text.split(/\r\n|\r|\n/).map((line) => line.replace(/^\s*(\/?\*[\s*].*|\*\/)|\/\/.*/, ""));
  const forms = [
    `(^|[{,])\\s*\\*?\\s*["']?${rule}["']?\\s*[:(]`,
    `(function\\s*\\*?|const|let)\\s*${rule}\\b`,
    `\\b${rule}\\b`,
  ];
  const indexes = forms.map((form) => lines.findIndex((line) => new RegExp(form).test(line)));
  const index = indexes.find((found) => found >= 0);
  return index === undefined ? undefined : index + 1;
}

/** The line of a `namespace` in `text`. Sucrase, which made `stripped`, drops one with the types, code and all. */
export function lineOfNamespace(text: string, stripped: string): number | undefined {
  const opening = /(?<!\bdeclare[ \t]+)\b(namespace|module)(?=[\s/])(?!\s*[:?(,;=])/g;
  const kept = stripped.split("\n");
  const count = (line = ""): number => `${line}\n`.match(opening)?.length ?? 0;
  const withoutComment = (line: string): string => line.replace(/^\s*(\/\/.*|\/?\*(?!.*\*\/.*\S).*)/, "");
  const at = text.split("\n").findIndex((line, index) => count(withoutComment(line)) > count(kept[index]));
  return at < 0 ? undefined : at + 1;
}

/** The variables that a pattern, such as `[a, { b }]`, declares. */
export function namesIn(pattern: AnyNode | null | undefined): Identifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((field) => namesIn(field.type === "Property" ? field.value : field));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}
