// A law as a whole C++17 program, on the narrowest integer type that cannot overflow.

import { PRECEDENCE } from "../lang/print.js";
import { type Application, isApplication, type Scope, subterms, type Term } from "../lang/terms.js";
import type { BinaryOperator } from "../lang/tree.js";
import { isScalar, type Type } from "../lang/types.js";
import type { Integer } from "../rules/integer.js";
import { BIG_INTEGER } from "./cpp-big.js";
import { CPP, readText } from "./cpp-helpers.js";
import { alphabetOf, type Reading, readCase } from "./reading.js";
import { type Routine, rangeOfShape, type Table, type Unit } from "./unit.js";
import {
  atom,
  type Code,
  type Definition,
  enclosed,
  indent,
  infix,
  numeral,
  type Templates,
  tight,
  Writer,
  wrapped,
} from "./writer.js";

const RESERVED =
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
  co_await co_return co_yield compl concept const consteval constexpr constinit const_cast continue decltype default
  delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable
  namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast
  requires return short signed sizeof static static_assert static_cast struct switch template this thread_local throw
  true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
  errno i386 linux std stderr stdin stdout unix Int List Text aliceLead aliceWins isDrawn grundy readText`.split(/\s+/);

const NAMES: Readonly<Record<string, string>> = {
  abs: "magnitude",
  xor: "xorAll",
  index: "itemAt",
  "%": "rest",
  "**": "power",
  "<<": "shiftLeft",
  ">>": "shiftRight",
  reduce: "fold",
};

/** Numbers in the input may be this large, or as large as the shape says. */
const INPUT_LIMIT = 1e18;
/** Each header, with what calls for it. */
const HEADERS: Readonly<Record<string, RegExp>> = {
  algorithm: /std::(m(in|ax)|(stable_)?sort|find|count|clamp|\w+_bound)/,
  cstdint: /int\d\d_t/,
  cstdlib: /std::exit/,
  iomanip: /std::quoted/,
  iostream: /std::cin/,
  optional: /std::optional/,
  set: /std::set/,
  string: /std::\w*string/,
  tuple: /std::tuple/,
  type_traits: /std::is_/,
  utility: /std::swap/,
  vector: /std::vector/,
};

function typeName(type: Type): string {
  if (type.kind === "tuple") return `std::tuple<${type.fields.map(typeName).join(", ")}>`;
  return type.kind === "list" ? `List<${typeName(type.item)}>` : { int: "Int", bool: "bool", text: "Text" }[type.kind];
}

function parameter(type: Type, name: string | undefined): string {
  return `${isScalar(type) ? typeName(type) : `const ${typeName(type)}&`}${name ? ` ${name}` : ""}`;
}

function define({ name, term, code, lazy }: Definition): string {
  const type = typeName(term.type);
  return lazy ? `auto ${name} = once([&]() -> ${type} { return ${code}; });` : `const ${type} ${name} = ${code};`;
}

function fieldOf(tuple: string, type: Type, index: unknown): string {
  return type.kind === "tuple" ? `std::get<${index}>(${tuple})` : `${tuple}[${index}]`;
}

/** Whether C++ gives `term` the type of a literal, such as `int`, rather than Int or Text. */
function isLiteral(term: Term): boolean {
  if (isApplication(term, "negate", "~")) return isLiteral(term.args[0]);
  return isApplication(term, "?:") ? term.args.slice(1).every(isLiteral) : term.kind === "literal";
}

function isAscii(term: Term): boolean {
  return term.kind === "literal" ? !/\P{ASCII}/u.test(String(term.value)) : subterms(term).every(isAscii);
}

const READING: Reading = {
  int: "readInt()",
  text: "readText()",
  grid: "readGrid()",
  array: "readArray()",
  list: (length, item) => `readList(${length}, [] { return ${item}; })`,
  tuple: (fields, type) => `${typeName(type)}{${fields.join(", ")}}`,
  zip: (arrays) => `zipArrays({${arrays.join(", ")}})`,
};

class CppWriter extends Writer {
  /** Text is UTF-16, as in JavaScript, where some letter needs it. */
  wide = false;
  protected readonly templates: Templates = {
    toInt: "Int($0)",
    range: "rangeFrom(0, $0)",
    digits: "digitsInBase($0, 10)",
    hasText: ["findText($0, $1) >= 0", ">="],
    includes: ["indexOf($0, $1) >= 0", ">="],
  };

  /** The helpers may go a few times past the widest number. */
  get integer(): "long long" | "__int128" | "Big" {
    const { widest } = this.ranges;
    return widest < 2 ** 61 ? "long long" : widest < 2 ** 125 ? "__int128" : "Big";
  }

  protected isReserved(name: string): boolean {
    // A name in capitals may be a macro.
    return RESERVED.includes(name) || CPP.has(name) || /^[A-Z][A-Z\d_]+[A-Z]$|^[A-Z]+_[a-zA-Z]+$/.test(name);
  }

  protected helperName(op: string): string {
    return NAMES[op] ?? op;
  }

  protected literal(value: Integer | boolean | string): Code {
    if (typeof value === "string") return atom(`${this.wide ? "u" : ""}${JSON.stringify(value)}`);
    if (typeof value === "boolean" || Math.abs(Number(value)) < 2 ** 31) return numeral(String(value));
    return Math.abs(Number(value)) < 2 ** 62 ? numeral(`${value}LL`) : atom(`parseInt("${value}")`);
  }

  private typed(term: Term): Code {
    const code = this.code(term);
    return isLiteral(term) && term.type.kind !== "bool" ? atom(`${typeName(term.type)}(${code.text})`) : code;
  }

  /** Whether C++'s own operator has the law's meaning for these arguments, and is defined. */
  private isNative({ op, args: [left, right] }: Application): boolean {
    const { low, high } = this.ranges.of(right);
    if (op === "%") return low > 0 || high < 0;
    if (op === "floorDiv") return low > 0 && this.isNatural(left);
    if (op === "<<" || op === ">>") return this.integer !== "Big" && low >= 0 && high < 63 && this.isNatural(left);
    return op !== "**";
  }

  protected special(term: Application): Code | undefined {
    const { op, args, type } = term;
    const [first, second] = args;
    if (op === "array") return atom(`${typeName(type)}{${this.list(args)}}`);
    if (op === "field" && second.kind === "literal")
      return atom(fieldOf(tight(this.code(first)), first.type, second.value));
    if (op === "?:" && type.kind === "text") {
      return {
        text: `${enclosed(this.code(first))} ? ${args
          .slice(1)
          .map((arg) => tight(this.typed(arg)))
          .join(" : ")}`,
        binds: "loose",
      };
    }
    if (op in PRECEDENCE || op === "floorDiv" || op === "same" || op === "joinTexts") {
      if (!this.isNative(term)) return this.call(this.helperName(op), args);
      const [binds, spelling] = { floorDiv: ["%", "/"], same: ["=="], joinTexts: ["+"] }[op as string] ?? [op];
      const left = isLiteral(second) || op === "<<" || op === ">>" ? this.typed(first) : this.code(first);
      return infix(binds as BinaryOperator, left, this.code(second), spelling);
    }
    // These are templates, which would take a literal for an array of characters.
    if (!["length", "index", "at", "slice", "sliceFrom"].includes(op)) return undefined;
    return atom(
      `${this.helperName(op)}(${[this.typed(first), ...args.slice(1).map((arg) => this.code(arg))].map(({ text }) => text).join(", ")})`,
    );
  }

  protected arrow(scope: Scope): Code {
    return this.open(scope, ({ names, fields, definitions }) => {
      const [item] = scope.params;
      const whole = fields?.some(Boolean) ? this.fresh("item") : undefined;
      const given = [whole ?? names[0], ...names.slice(1)];
      const params = scope.params.map(({ type }, at) => parameter(type, given[at]));
      const unpack = (fields ?? []).flatMap((name, at) =>
        name && whole ? [`const auto& ${name} = ${fieldOf(whole, item.type, at)};`] : [],
      );
      const lines = [...unpack, ...definitions.map(define), `return ${this.code(scope.body).text};`];
      const listed = params.length === 2 && !names[1] ? params[0] : params.join(", ");
      return atom(`[&](${listed}) -> ${typeName(scope.body.type)} { ${lines.join(" ")} }`);
    });
  }

  protected returning(value: string, test?: string): string {
    return `${test ? `if (${test}) ` : ""}return ${value};`;
  }

  grundy({ values, place, parts, missing }: Table): string[] {
    if (parts) this.declare(parts.variable, "PARTS");
    const lookup = this.open(place, ({ names }) => [
      `Int grundy(${parameter(place.params[0].type, names[0])}) {`,
      `  const auto place = (long long)(${this.code(place.body).text});`,
      `  if (place < 0 || GRUNDY[place] < 0) fail("${missing}");`,
      "  return GRUNDY[place];",
      "}",
    ]);
    const table = ["const int GRUNDY[] = {", ...indent(wrapped(values, ", "), "  "), "};"];
    return [
      ...(parts ? [`const auto PARTS = ${this.code(parts.term).text};`] : []),
      table.join("\n"),
      lookup.join("\n"),
    ];
  }

  law({ scope, sorting }: Routine, name: string): string {
    const write = (names: readonly (string | undefined)[], definitions: readonly Definition[]): string[] => {
      const params = scope.params.map(({ type }, at) =>
        sorting[at] ? `${typeName(type)} ${names[at]}` : parameter(type, names[at]),
      );
      const sorts = sorting.flatMap((term, at) => (term ? [`${names[at]} = ${this.code(term).text};`] : []));
      const body = [...sorts, ...definitions.map(define), ...this.statements(scope.body)];
      return [`${typeName(scope.body.type)} ${name}(${params.join(", ")}) {`, ...indent(body, "  "), "}"];
    };
    return this.open(scope, ({ names, definitions }) => write(names, definitions), true).join("\n");
  }

  main({ shape, judging, single, scope, draw: drawn }: Unit, name: string): string {
    const cases = this.fresh("cases");
    const { assignments, args } = readCase(shape, judging, READING, (wanted) => this.fresh(wanted));
    const [alice, bob, draw] = [judging.words.alice, judging.words.bob, judging.words.draw].map((word) =>
      JSON.stringify(word),
    );
    const call = `${name}(${args.join(", ")})`;
    const lead = this.fresh("lead");
    const answer =
      scope.body.type.kind === "bool"
        ? `(${call} ? ${alice} : ${drawn ? `isDrawn(${args.join(", ")}) ? ${draw} : ` : ""}${bob})`
        : judging.lead
          ? `decimal(${call})`
          : `(${lead} > 0 ? ${alice} : ${lead} < 0 ? ${bob} : ${draw})`;
    const one = [
      ...assignments.map(({ name: target, type, code }) => `const ${typeName(type)} ${target} = ${code};`),
      ...(scope.body.type.kind === "int" && !judging.lead ? [`const Int ${lead} = ${call};`] : []),
      `std::cout << ${answer} << '\\n';`,
    ];
    const loop = judging.counted
      ? `for (auto ${cases} = (long long)readInt(); ${cases} > 0; ${cases}--) {`
      : "while (!atEnd()) {";
    const lines = [
      "std::ios::sync_with_stdio(false);",
      "std::cin.tie(nullptr);",
      ...(single ? one : [loop, ...indent(one, "  "), "}"]),
    ];
    return ["int main() {", ...indent(lines, "  "), "}"].join("\n");
  }
}

export function writeCpp(unit: Unit): string {
  const { scope, shape } = unit;
  const writer = new CppWriter();
  writer.measure(unit, INPUT_LIMIT);
  writer.wide =
    /\P{ASCII}/u.test(alphabetOf(shape)) ||
    ![unit, unit.draw ?? unit].every((routine) => isAscii({ kind: "arrow", type: scope.body.type, ...routine.scope }));
  const name = scope.body.type.kind === "int" ? "aliceLead" : "aliceWins";
  const own = [
    ...(unit.table ? writer.grundy(unit.table) : []),
    writer.law(unit, name),
    ...(unit.draw ? [writer.law(unit.draw, "isDrawn")] : []),
    writer.main(unit, name),
  ];
  const { integer } = writer;
  const { low, high } = rangeOfShape(shape, INPUT_LIMIT);
  const helpers = [...(alphabetOf(shape) ? [readText(writer.wide)] : []), ...CPP.neededBy(own.join("\n"))];
  const uses = (word: string): boolean => [...helpers, ...own].some((code) => code.includes(word));
  const types = [
    integer === "Big" ? BIG_INTEGER : `using Int = ${integer};`,
    ...(uses("Text") ? [`using Text = std::${writer.wide ? "u16string" : "string"};`] : []),
    ...(uses("List<") ? ["template <class T> using List = std::vector<T>;"] : []),
    `const double LARGEST_INPUT = ${Number(Math.max(-low, high, INPUT_LIMIT).toPrecision(12)).toExponential()};`,
  ];
  const code = [types.join("\n"), ...helpers, ...own].join("\n\n");
  const includes = Object.keys(HEADERS).flatMap((header) =>
    HEADERS[header].test(code) ? [`#include <${header}>`] : [],
  );
  return `${[...unit.comment.map((line) => `// ${line}`), ...includes].join("\n")}\n\n${code}\n`;
}
