// A stand-alone validator in C++, which accepts what `judge --strict` does within a package's limits.
import { numberFields } from "../../../explore/fields.js";
import { judgingOf } from "../../../io/judge/layout.js";
import { InputError } from "../../../rules/errors.js";
import { type FieldItem, type Format, type Length, standardFormat } from "../../../rules/format.js";
import type { AnyGame } from "../../../rules/game.js";
import type { Integer } from "../../../rules/integer.js";
import type { Budget } from "../../../rules/limits.js";
import {
  type IntShape,
  isList,
  type Lengths,
  type ListShape,
  namesOf,
  type Shape,
  someShape,
} from "../../../rules/shapes.js";
import { promisesInCpp } from "./promises.js";
import { STRICT_READER } from "./strict-reader.js";

export interface FileLimits {
  readonly single: boolean;
  /** The most cases in a file. */
  readonly perFile: number;
  readonly totalLength: number | undefined;
}

/** Where a shape has no bound: compiled programs read numbers up to this size. */
const LARGEST = 10n ** 18n;
const LONGEST = 10 ** 9;

/** Every byte but plain ASCII is in octal, so that a user's text can neither end the literal nor form a trigraph. */
function quoted(text: string): string {
  const spell = (byte: number): string =>
    /[\w .,{}#+*=<>()[\]:;!-]/.test(String.fromCharCode(byte))
      ? String.fromCharCode(byte)
      : `\\${byte.toString(8).padStart(3, "0")}`;
  return `"${Array.from(new TextEncoder().encode(text), spell).join("")}"`;
}

function block(head: string, body: readonly string[]): string[] {
  return [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
}

function range(min: Integer, max: Integer | undefined): string {
  return [min === -Infinity ? -LARGEST : min, max ?? LARGEST]
    .map((bound) => `${bound}${Math.abs(Number(bound)) < 2 ** 31 ? "" : "LL"}`)
    .join(", ");
}

/** Writes the statements that read one case. Its line breaks are those of `linesOf`, which writes one. */
class CaseReader {
  private variables = 0;

  inFormat({ items, breaks, uses }: Format, outer: string): string[] {
    const lines: string[] = [];
    const sources: string[] = [];
    const lengthOf = ({ source, times, plus }: Length): string =>
      source === undefined
        ? String(plus)
        : `${times === 1 ? "" : `${times} * `}${sources[source]}${plus === 0 ? "" : plus < 0 ? ` - ${-plus}` : ` + ${plus}`}`;
    let isOpen = false;
    for (const [at, item] of items.entries()) {
      const sharesLine = item.is === "count" || this.sharesLine(item.shape, item.lengths.length);
      if (isOpen && (breaks.has(at) || !sharesLine)) lines.push("in.endLine();");
      isOpen = sharesLine;
      const name =
        item.is === "count" && item.of !== undefined ? `${item.name} of ${item.of || outer}` : item.name || outer;
      sources[at] = uses[at] ? this.fresh("size") : "";
      const kept = sources[at] && `const long long ${sources[at]} = `;
      if (item.is === "count") lines.push(`${kept}in.number(0, ${LONGEST}, ${quoted(name)});`);
      else if (item.shape.kind === "int") lines.push(`${kept}${this.number(item.shape, name)};`);
      else lines.push(...this.value(item.shape, item.lengths.map(lengthOf), name));
    }
    return isOpen ? [...lines, "in.endLine();"] : lines;
  }

  inBraces(shape: Shape, name: string): string[] {
    if (shape.kind === "tuple") return shape.fields.flatMap((field, at) => this.inBraces(field, shape.names[at]));
    if (!isList(shape)) return [`${this.number(shape as IntShape, name)};`, "in.endLine();"];
    const columns = shape.item.kind === "tuple" ? namesOf(shape.item) : [{ name, shape: shape.item }];
    const size = this.fresh("size");
    return columns.flatMap((column, at) => {
      const { min, max } = column.shape as IntShape;
      const array = `in.array(${range(min, max)}, ${quoted(column.name)})`;
      const lines =
        at === 0
          ? [`const long long ${size} = ${array};`, this.length(shape, size, column.name)]
          : [`in.length(${array}, ${size}, ${size}, ${quoted(`the length of ${column.name}`)});`];
      return [...lines, "in.endLine();"];
    });
  }

  private fresh(name: string): string {
    return `${name}${++this.variables}`;
  }

  private sharesLine(shape: FieldItem["shape"], lengths: number): boolean {
    return shape.kind === "int" || shape.kind === "text" || (lengths > 0 && isList(shape) && shape.item.kind === "int");
  }

  private number({ min, max, role }: IntShape, name: string): string {
    return role === "length"
      ? `in.size(${range(min, max ?? LONGEST)}, ${quoted(name)})`
      : `in.number(${range(min, max)}, ${quoted(name)})`;
  }

  /** A tree counts its vertices towards the total length, and a graph has those in a number. */
  private length(
    shape: Lengths & Pick<ListShape, "noun" | "structure">,
    code: string,
    name: string,
    side = "length",
  ): string {
    const { minLength, maxLength = LONGEST, noun, structure } = shape;
    if (noun !== "edge") return `in.length(${code}, ${minLength}, ${maxLength}, ${quoted(`the ${side} of ${name}`)});`;
    return structure
      ? `in.length(${code.endsWith(" - 1") ? code.slice(0, -4) : `${code} + 1`}, ${minLength + 1}, ${maxLength + 1}, "the number of vertices");`
      : `in.within(${code}, ${minLength}, ${maxLength}, "the number of edges");`;
  }

  /** A value whose first `lengths` are known. If it shares its line, that is left open. */
  private value(shape: Shape, lengths: readonly string[], name: string): string[] {
    if (shape.kind === "int") return [`${this.number(shape, name)};`];
    const [length, ...inner] = lengths;
    const word = (alphabet: string, size: string | undefined): string =>
      `in.word(${quoted(alphabet)}, ${size ?? "ANY"}, ${quoted(name)})`;
    if (shape.kind === "text") return [this.length(shape, word(shape.alphabet, length), name)];
    if (length === undefined || shape.kind === "tuple") return this.inFormat(standardFormat(shape), name);
    const index = this.fresh("i");
    const loop = (body: readonly string[]): string[] =>
      block(`for (long long ${index} = 0; ${index} < ${length}; ${index}++)`, body);
    if (shape.kind === "grid")
      return [
        this.length(shape, length, name, "height"),
        ...loop([this.length(shape.columns, word(shape.alphabet, inner[0]), name, "width"), "in.endLine();"]),
      ];
    const item = this.value(shape.item, inner, shape.item.kind === "int" ? `an item of ${name}` : name);
    const endsLine = shape.item.kind !== "int" && this.sharesLine(shape.item, inner.length);
    return [this.length(shape, length, name), ...loop(endsLine ? [...item, "in.endLine();"] : item)];
  }
}

function requirePlainInput(shape: Shape): void {
  const bounds = numberFields(shape).flatMap(({ shape: { min, max } }) => [min, max ?? 0]);
  if (bounds.some((bound) => typeof bound === "bigint" && (bound > 2n * LARGEST || bound < -2n * LARGEST)))
    throw new InputError("a package's validator reads numbers up to 2e18; give a smaller --to");
  if (someShape(shape, (own) => "alphabet" in own && /[\s"]/.test(own.alphabet)))
    throw new InputError(
      'a judge reads text as plain words, so a package cannot have white space or " among its letters',
    );
}

/** The source of a program that exits with 42 for good input, and with 43 and the place for bad. */
export async function validatorOf(game: AnyGame, limits: FileLimits, budget: Budget): Promise<string> {
  const { single, perFile, totalLength } = limits;
  const { format, counted, until } = judgingOf(game);
  requirePlainInput(game.position);
  const [reader, [{ name }]] = [new CaseReader(), namesOf(game.position)];
  const oneCase = format ? reader.inFormat(format, name) : reader.inBraces(game.position, name);
  const end = quoted(until.join(" "));
  const loop = single
    ? ["readCase(in);"]
    : counted
      ? [
          `long long cases = in.number(1, ${perFile}, "the number of cases");`,
          "in.endLine();",
          "while (cases-- > 0) readCase(in);",
        ]
      : [
          "long long cases = 0;",
          ...block(`while (!${until.length > 0 ? `in.atWords(${end})` : "in.atEnd()"})`, [
            `in.within(++cases, 1, ${perFile}, "the number of cases");`,
            "readCase(in);",
          ]),
          `in.within(cases, 1, ${perFile}, "the number of cases");`,
          ...(until.length > 0 ? [`in.expect(${end}, "the words after the last case");`, "in.endLine();"] : []),
        ];
  const total =
    totalLength === undefined
      ? []
      : [`in.within(in.total += in.longest, 0, ${totalLength}, "the total length");`, "in.longest = 0;"];
  const promises = await promisesInCpp(game, single, budget);
  const main = [
    "std::ostringstream all;",
    "all << std::cin.rdbuf();",
    "Input in{all.str()};",
    ...loop,
    'if (!in.atEnd()) in.refuse("expected the end of the input");',
    ...(promises
      ? [
          "// The layout and the bounds hold, so the input can be read again for what it promises beyond them.",
          "std::istringstream again(in.text);",
          "std::streambuf* const original = std::cin.rdbuf(again.rdbuf());",
          "const std::string broken = brokenPromise();",
          "std::cin.rdbuf(original);",
          ...block("if (!broken.empty())", ["std::cerr << broken << '\\n';", "return 43;"]),
        ]
      : []),
    "return 42;",
  ];
  const parts = [
    `// An input validator. It exits with 42 if the input is good, and otherwise says why not.\n${STRICT_READER}`,
    promises?.trim(),
    block("void readCase(Input& in)", [...oneCase, ...total]).join("\n"),
    block("int main()", main).join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
