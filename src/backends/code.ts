// Pieces of generated text, and where they need parentheses.

/** How an expression holds together, from the tightest. */
export type Binding = "atom" | "unary" | "product" | "sum" | "compare" | "not" | "and" | "or" | "bits" | "loose";

export interface Code {
  readonly text: string;
  readonly binds: Binding;
}

const LINE = 110;

/** What may stand bare on each side of an operator. It is less than any one language allows, so that all read it alike. */
const BARE: Partial<Record<Binding, readonly [left: RegExp, right: RegExp]>> = {
  product: [/atom|unary|product/, /atom/],
  sum: [/atom|unary|product|sum/, /atom|product/],
  bits: [/atom/, /atom|unary/],
  compare: [/atom|unary|product|sum/, /atom|unary|product|sum/],
  and: [/^(?!or|bits|loose)/, /^(?!or|bits|loose)/],
  or: [/^(?!and|bits|loose)/, /^(?!and|bits|loose)/],
};

export function atom(text: string): Code {
  return { text, binds: "atom" };
}

export function numeral(text: string): Code {
  return { text, binds: text.startsWith("-") ? "unary" : "atom" };
}

export function tight({ text, binds }: Code): string {
  return binds === "atom" ? text : `(${text})`;
}

/** As a part of a conditional. */
export function enclosed({ text, binds }: Code): string {
  return binds === "loose" ? `(${text})` : text;
}

export function infix(left: Code, operator: string, right: Code, binds: Binding): Code {
  const [a, b] = [left, right].map((side, at) => (BARE[binds]?.[at].test(side.binds) ? side.text : `(${side.text})`));
  return { text: `${a} ${operator} ${b}`, binds };
}

export function called(name: string, args: readonly Code[]): Code {
  return atom(`${name}(${args.map(({ text }) => text).join(", ")})`);
}

export function indent(lines: readonly string[], by = "  "): string[] {
  return lines.flatMap((line) => line.split("\n")).map((line) => by + line);
}

/** `items`, parted by `between`, in lines of a readable width. */
export function wrapped(items: readonly string[], between: string): string[] {
  const lines: string[] = [];
  let line = "";
  for (const item of items) {
    if (line !== "" && line.length + item.length > LINE) {
      lines.push(line.trimEnd());
      line = "";
    }
    line += `${item}${between}`;
  }
  return [...lines, line.trimEnd()];
}

/** Items between brackets, on several lines if they are many. */
export function bracketed(open: string, items: readonly Code[], close: string): Code {
  const texts = items.map(({ text }) => text);
  const line = texts.join(", ");
  return atom(
    line.length <= 2 * LINE ? open + line + close : [open, ...indent(wrapped(texts, ", ")), close].join("\n"),
  );
}

/** Lines that stay inside a line comment in all three languages. */
export function commentLines(sentence: string): string[] {
  return wrapped(sentence.replace(/[\p{Cc}\u2028\u2029]/gu, " ").split(" "), " ").map((line) =>
    line.replace(/(\\|\?\?\/)$/, "$1."),
  );
}

/** Text in double quotes, in ASCII, as JavaScript and Python read it. */
export function quoted(
  text: string,
  escaped = (code: number): string => `\\u${code.toString(16).padStart(4, "0")}`,
): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(/[^ -~]/g, (letter) => (letter === "\n" ? "\\n" : escaped(letter.charCodeAt(0))))}"`;
}

/** Definitions with a blank line between them, except between those of one line. */
export function spaced(definitions: readonly string[]): string {
  return definitions
    .map((text, at) => (at > 0 && `${definitions[at - 1]}${text}`.includes("\n") ? `\n${text}` : text))
    .join("\n");
}

/** A definition below its comment, whose lines start with `mark`. */
export function commented(mark: string, comment: readonly string[] | undefined, ...lines: string[]): string {
  return [...(comment ?? []).map((line) => `${mark} ${line}`), ...lines].join("\n");
}
