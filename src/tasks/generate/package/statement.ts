// `problem.yaml`, and the start of a statement: its input, limits and output. The story is the setter's to write.
import { judgingOf } from "../../../io/judge/layout.js";
import { type Format, type FormatItem, standardFormat } from "../../../rules/format.js";
import { type AnyGame, hasValid } from "../../../rules/game.js";
import type { Integer } from "../../../rules/integer.js";
import { isList, type Lengths, namesOf, type Shape, type Structure } from "../../../rules/shapes.js";
import type { FileLimits } from "./validator.js";

const COMMANDS: Readonly<Record<string, string>> = {
  "\\": "textbackslash",
  "^": "textasciicircum",
  "~": "textasciitilde",
  "<": "textless",
  ">": "textgreater",
  "|": "textbar",
};

/** `text` as LaTeX that prints it, on one line. */
function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\^~<>|#$%&_{}]/g, (mark) => (COMMANDS[mark] ? `\\${COMMANDS[mark]}{}` : `\\${mark}`))
    .replace(/-(?=-)/g, "-{}");
}

const code = (text: string): string => `\\texttt{${escaped(text)}}`;
const symbol = (name: string): string => (/^[a-z]$/i.test(name) ? name : `\\textit{${escaped(name)}}`);
const named = (name: string): string => `$${symbol(name)}$`;

function number(n: Integer): string {
  const [, sign, digit, zeros] = /^(-?)(\d)(0{5,})$/.exec(String(n)) ?? [];
  if (zeros) return `${sign}${digit === "1" ? "" : `${digit} \\cdot `}10^{${zeros.length}}`;
  return String(n).length > 4 ? n.toLocaleString("en").replaceAll(",", "\\,") : String(n);
}

function between(min: Integer, math: string, max: Integer | undefined): string {
  if (min === max) return `$${math} = ${number(min)}$`;
  if (max === undefined) return min === -Infinity ? `$${math}$ is any integer` : `$${math} \\ge ${number(min)}$`;
  return `$${min === -Infinity ? "" : `${number(min)} \\le `}${math} \\le ${number(max)}$`;
}

function listed(words: readonly string[]): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;
}

function describeStructure({ is, first, directed, acyclic }: Structure, name: string): string {
  if (is === "permutation") return `${named(name)} is a permutation of the first integers from ${first} on`;
  const kind =
    is === "tree"
      ? "a tree"
      : `${directed ? "a directed" : "an undirected"} graph with no loop${acyclic ? ", no cycle" : ""} and no edge twice`;
  return `the edges form ${kind}, whose vertices are numbered from ${first}`;
}

/** `math` stands for the value, and `index` for the items of the lists around it. */
function limitsOn(shape: Shape, name: string, index = ""): string[] {
  const math = symbol(name) + (index && `_{${index}}`);
  const lengths = ({ minLength, maxLength }: Lengths, what: string): string => between(minLength, what, maxLength);
  if (shape.kind === "int")
    return [shape.role === "vertex" ? `$${math}$ is a vertex` : between(shape.min, math, shape.max)];
  const structure = shape.structure ? [describeStructure(shape.structure, name)] : [];
  if (shape.kind === "tuple")
    return [...shape.fields.flatMap((field, at) => limitsOn(field, shape.names[at], index)), ...structure];
  const letters = "alphabet" in shape ? [`$${math}$ has only the characters ${code(shape.alphabet)}`] : [];
  if (shape.kind === "grid")
    return [
      lengths(shape, `\\textrm{height of } ${math}`),
      lengths(shape.columns, `\\textrm{width of } ${math}`),
      ...letters,
    ];
  if (!isList(shape)) return [lengths(shape, `|${math}|`), ...letters];
  const own = shape.noun === "edge" ? "\\textrm{number of edges}" : `|${math}|`;
  const items =
    shape.structure?.is === "permutation" ? [] : limitsOn(shape.item, name, index + "ijkl".charAt(index.length));
  return [lengths(shape, own), ...items, ...structure];
}

/** How a value is written, where `lengths` are given elsewhere. */
function describeValue(shape: Shape, name: string, lengths: readonly string[]): string {
  const [length, ...inner] = lengths;
  if (shape.kind === "int") return `the integer ${named(name)}`;
  if (shape.kind === "text") return `the string ${named(name)}${length ? ` of length ${length}` : ""}`;
  if (length === undefined || shape.kind === "tuple") return linesOf(standardFormat(shape), name).join(", then ");
  if (shape.kind === "grid")
    return `${length} lines: the rows of ${named(name)}${inner[0] ? `, of ${inner[0]} characters each` : ""}`;
  if (shape.item.kind === "int") return `the ${length} integers of ${named(name)}`;
  return `${length} times, for the items of ${named(name)}, each starting a line: ${describeValue(shape.item, name, inner)}`;
}

function linesOf({ items, breaks }: Format, outer: string): string[] {
  const nameOf = (item: FormatItem): string => {
    if (item.is !== "count" || item.of === undefined) return symbol(item.name || outer);
    const of = symbol(item.of || outer);
    const letter = { "the height": "h", "the width": "w", "the number": "m", "the number of vertices": "n" }[item.name];
    return letter ? `${letter}_{${of}}` : `|${of}|`;
  };
  const lines: string[][] = [];
  for (const [at, item] of items.entries()) {
    if (at === 0 || breaks.has(at)) lines.push([]);
    const lengths = (item.is === "count" ? [] : item.lengths).map(({ source, times, plus }) => {
      const added = plus === 0 ? "" : ` ${plus < 0 ? "-" : "+"} ${Math.abs(plus)}`;
      return source === undefined ? `$${plus}$` : `$${times === 1 ? "" : times}${nameOf(items[source])}${added}$`;
    });
    const count =
      item.is === "count" &&
      `${item.of === undefined ? "the integer" : item.name.replace(/number$/, "number of edges")} $${nameOf(item)}$`;
    lines
      .at(-1)
      ?.push(item.is === "count" ? (count as string) : describeValue(item.shape, item.name || outer, lengths));
  }
  return lines.map(listed);
}

function linesInBraces(shape: Shape, name: string): string[] {
  if (shape.kind === "tuple") return shape.fields.flatMap((field, at) => linesInBraces(field, shape.names[at]));
  if (!isList(shape)) return [`the integer ${named(name)}`];
  const array = (own: string): string => `${own} in braces, as in ${code("{1,2,3}")}`;
  return shape.item.kind === "tuple"
    ? shape.item.names.map((field) => array(`the ${named(field)} of each item of ${named(name)}`))
    : [array(`the integers of ${named(name)}`)];
}

function itemized(items: readonly string[]): string {
  return ["\\begin{itemize}", ...items.map((item) => `  \\item ${item}`), "\\end{itemize}"].join("\n");
}

function describeCases(game: AnyGame, { single, perFile }: FileLimits): string {
  const { counted, until } = judgingOf(game);
  if (single) return "The input is one test case.";
  if (counted && perFile === 1) return "The first line holds the number of test cases, which is $1$.";
  if (counted) return `The first line holds the number of test cases $T$ (${between(1, "T", perFile)}).`;
  const cases = perFile === 1 ? "one test case" : `from $1$ to $${number(perFile)}$ test cases`;
  return `The input holds ${cases}${until.length > 0 ? `, and then a line with ${code(until.join(" "))}` : ""}.`;
}

function describeOutput(game: AnyGame): string {
  const { answer, lead, words } = judgingOf(game);
  if (answer) return "% To write: what `judge.answer` gives.\nFor each test case, print the answer.";
  if (lead) return "For each test case, print a line with Alice's points minus Bob's.";
  const draw = game.kind === "scored" || game.rules.ending || game.judge?.words?.draw !== undefined;
  const results = [
    `${code(words.alice)} if Alice wins`,
    `${code(words.bob)} if Bob wins`,
    ...(draw ? [`${code(words.draw)} for a draw`] : []),
  ];
  const cycles = draw ? "" : `\n% If play can go on for ever, add: ${code(words.draw)} for a draw.`;
  return `For each test case, print a line with ${listed(results)}.${cycles}`;
}

export function statementOf(game: AnyGame, title: string, limits: FileLimits): string {
  const [{ format }, [{ name }]] = [judgingOf(game), namesOf(game.position)];
  const total =
    limits.totalLength === undefined
      ? []
      : [`the greatest lengths of the test cases add up to at most $${number(limits.totalLength)}$`];
  const lines = [
    ...(escaped(title) === title ? [] : [`%% plainproblemname: ${title.replace(/[\s\p{Cc}]+/gu, " ")}`]),
    `\\problemname{${escaped(title)}}`,
    "",
    "% To write: the story, and the rules in full.",
    ...(game.about ? [escaped(game.about), ""] : []),
    "Alice moves first, and both play optimally.",
    "",
    "\\section*{Input}",
    "",
    `${describeCases(game, limits)} A test case is, line by line:`,
    itemized(format ? linesOf(format, name) : linesInBraces(game.position, name)),
    "",
    "The limits are:",
    itemized([...limitsOn(game.position, name), ...total]),
    ...(hasValid(game) ? ["% To write: the promise in `valid`, which the validator checks."] : []),
    ...(game.rules.goal ? ["The game is not already over at the start."] : []),
    "",
    "\\section*{Output}",
    "",
    describeOutput(game),
  ];
  return `${lines.join("\n")}\n`;
}

/** A JSON string is a YAML one, once the characters that YAML does not print are escaped too. */
export function metadataOf(title: string): string {
  const name = JSON.stringify(title).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `# To add: author, source and license.\nname: ${name}\nvalidation: default\nvalidator_flags: case_sensitive\n`;
}
