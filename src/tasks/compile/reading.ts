// Source that reads a judge's input.
import type { Judging } from "../../io/judge/layout.js";
import { scriptName } from "../../lang/reader/script.js";
import { type Assembly, type Format, isWord, type Length, standardFormat } from "../../rules/format.js";
import { isList, type Shape } from "../../rules/shapes.js";

const READERS = `
function readNatural() {
  const n = readNumber();
  if (n < 0) throw "a number of the input is negative";
  return n;
}

function readArray() {
  if (!$skip($toText("{"))) throw "a { is missing";
  const numbers = [];
  while (!$skip($toText("}"))) numbers.push(readNumber());
  return numbers;
}
`;

/** With `until`, the words that were read to look for the end come first. */
function lookingAhead(until: readonly string[]): string {
  return `let ahead = [];

function isAtEnd() {
  if (ahead.length === 0 && $atEnd()) return true;
  for (const [i, word] of [${until.map((word) => `$toText(${JSON.stringify(word)})`)}].entries()) {
    if (i === ahead.length && !$atEnd()) ahead.push($readWord());
    if (i === ahead.length || $present(ahead[i]) !== word) return false;
  }
  return true;
}

function nextText() {
  if (ahead.length > 0) return $present(ahead.shift());
  return $readWord();
}

function nextNumber() {
  if (ahead.length > 0) return $parse(nextText());
  return $readInt();
}`;
}

/** The tuples that equally long lists make. */
export function zipped(lists: readonly string[]): string {
  const names = lists.map((_, at) => `column${at}`);
  const check =
    names
      .slice(1)
      .map((name) => `${name}.length !== column0.length`)
      .join(" || ") || "false";
  return `((${names}) => { if (${check}) throw "the arrays differ in length"; return column0.map((_, i) => [${names.map((name) => `${name}[i]`)}]); })(${lists})`;
}

/** A value whose first lengths are known. */
function sized(shape: Shape, [length, ...inner]: readonly string[]): string {
  if (shape.kind === "int") return shape.min < 0 ? "readNumber()" : "readNatural()";
  if (shape.kind === "text")
    return length && shape.minLength < 2 ? `(${length} === 0 ? "" : nextText())` : "nextText()";
  if (length === undefined) return inFormat(standardFormat(shape));
  return `Array.from({ length: ${length} }, () => ${isList(shape) ? sized(shape.item, inner) : "nextText()"})`;
}

function inFormat({ items, assembly }: Format): string {
  const isPlain = items.every((item) => item.is === "field" && isWord(item.shape) && item.lengths.length === 0);
  const names = items.map(({ name }, at) =>
    scriptName(name.match(/[\p{L}_$][\p{L}\d_$]*$/u)?.[0] ?? "items", `7${at}`),
  );
  const lengthOf = ({ source, times, plus }: Length): string =>
    source === undefined
      ? String(plus)
      : `${times === 1 ? "" : `${times} * `}${names[source]}${plus === 0 ? "" : ` + ${plus}`}`;
  const codes = items.map((item) =>
    item.is === "count" ? "readNatural()" : sized(item.shape, item.lengths.map(lengthOf)),
  );
  const whole = (own: Assembly): string => {
    if (typeof own === "number") return names[own];
    return "fields" in own ? `[${own.fields.map(whole).join(", ")}]` : zipped(own.columns.map(whole));
  };
  if (isPlain && typeof assembly === "number") return codes[0];
  return `(() => { ${codes.map((code, at) => `const ${names[at]} = ${code};`).join(" ")} return ${whole(assembly)}; })()`;
}

function inBraces(shape: Shape): string {
  if (shape.kind === "tuple") return `[${shape.fields.map(inBraces).join(", ")}]`;
  if (!isList(shape)) return sized(shape, []);
  return shape.item.kind === "tuple" ? zipped(shape.item.fields.map(() => "readArray()")) : "readArray()";
}

/** Source for `main`, which reads each case into `names` and runs `body`. The input's numbers are below `limit`, if given. */
export function mainSource(
  shape: Shape,
  { format, counted, until }: Judging,
  {
    names,
    body,
    single,
    limit,
  }: { names: readonly string[]; body: string; single: boolean; limit: bigint | undefined },
): string {
  const hasEnd = until.length > 0 && !single;
  const loop = single
    ? ""
    : counted
      ? "for (let cases = readNatural(); cases > 0; cases--)"
      : `while (!${hasEnd ? "isAtEnd" : "$atEnd"}())`;
  const pattern = shape.kind === "tuple" ? `[${names}]` : names[0];
  return [
    `function main() { ${loop} { const ${pattern} = ${format ? inFormat(format) : inBraces(shape)}; ${body} } }`,
    hasEnd ? lookingAhead(until) : "const nextText = () => $readWord();\n\nconst nextNumber = () => $readInt();",
    limit
      ? `function readNumber() { return $within(nextNumber(), ${limit}n); }`
      : "const readNumber = () => nextNumber();",
    READERS,
  ].join("\n\n");
}
