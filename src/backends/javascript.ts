// A law as a stand-alone ES module. Every number in it is a bigint.

import type { Application, Scope } from "../lang/terms.js";
import type { Integer } from "../rules/integer.js";
import { JAVASCRIPT } from "./javascript-helpers.js";
import type { Table, Unit } from "./unit.js";
import { atom, type Code, type Definition, indent, numeral, type Templates, tight, Writer, wrapped } from "./writer.js";

const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield BigInt Number
  GRUNDY PARTS grundy position`.split(/\s+/);

const SPELLINGS = { "==": "===", "!=": "!==" } as const;

function define({ name, code, lazy }: Definition): string {
  return `const ${name} = ${lazy ? `once(() => ${code})` : code};`;
}

class JavaScriptWriter extends Writer {
  /** The law gives a lead, which is a bigint only past 2^53. */
  private narrows = false;
  protected readonly templates: Templates = {
    toInt: "BigInt($0)",
    toInts: "#0.map(BigInt)",
    letters: '#0.split("")',
    length: "BigInt(#0.length)",
    sliceFrom: "#0.slice(Number($1))",
    slice: "#0.slice(Number($1), Number($2))",
    concat: "#0.concat($1)",
    joinTexts: "#0.concat($1)",
    flat: "#0.flat()",
    reversed: "[...#0].reverse()",
    range: "rangeFrom(0n, $0)",
    digits: "digitsInBase($0, 10n)",
    hasText: "#0.includes($1)",
    findText: "BigInt(#0.indexOf($1))",
    findLastText: "BigInt(#0.lastIndexOf($1))",
    startsWith: "#0.startsWith($1)",
    endsWith: "#0.endsWith($1)",
    split: "#0.split($1)",
    join: "#0.join($1)",
    map: "#0.map($1)",
    filter: "#0.filter($1)",
    every: "#0.every($1)",
    some: "#0.some($1)",
    countIf: "BigInt(#0.filter($1).length)",
    findIndex: "BigInt(#0.findIndex($1))",
    findLastIndex: "BigInt(#0.findLastIndex($1))",
    reduce: "#0.reduce($1, $2)",
  };

  protected isReserved(name: string): boolean {
    return RESERVED.includes(name) || JAVASCRIPT.has(name);
  }

  protected helperName(op: string): string {
    return op === "index" ? "itemAt" : op;
  }

  protected literal(value: Integer | boolean | string): Code {
    return typeof value === "string" || typeof value === "boolean" ? atom(JSON.stringify(value)) : numeral(`${value}n`);
  }

  protected special({ op, args }: Application): Code | undefined {
    const [first, second] = args;
    if (op === "array") return atom(`[${this.list(args)}]`);
    if (op === "field" && second.kind === "literal") return atom(`${tight(this.code(first))}[${second.value}]`);
    if (op === "==" || op === "!=") return this.operator(op, args, SPELLINGS[op]);
    if (op === "floorDiv" && args.every((arg) => this.isNatural(arg))) return this.operator("%", args, "/");
    if ((op !== "<<" && op !== ">>") || this.isNatural(second)) return undefined;
    return this.call(op === "<<" ? "shiftLeft" : "shiftRight", args);
  }

  protected arrow(scope: Scope): Code {
    return this.open(scope, ({ names, fields, definitions }) => {
      const given = fields ? [`[${fields.map((name) => name ?? "").join(", ")}]`, ...names.slice(1)] : names;
      const params = given.slice(0, given.findLastIndex(Boolean) + 1).map((name, at) => name ?? "_".repeat(at + 1));
      const { text } = this.code(scope.body);
      const body = definitions.length === 0 ? text : `{ ${definitions.map(define).join(" ")} return ${text}; }`;
      const arrow = `(${params.join(", ")}) => ${body}`;
      return atom(names.at(-1) ? `withIndex(${arrow})` : arrow);
    });
  }

  protected returning(value: string, test?: string): string {
    return `${test ? `if (${test}) ` : ""}return ${this.narrows ? `narrow(${value})` : value};`;
  }

  grundy({ values, place, parts, missing }: Table): string[] {
    if (parts) this.declare(parts.variable, "PARTS");
    const lookup = this.open(place, ({ names }) => [
      `function grundy(${names[0]}) {`,
      `  const value = GRUNDY[${this.code(place.body).text}] ?? -1;`,
      `  if (value < 0) throw new RangeError("${missing}");`,
      "  return BigInt(value);",
      "}",
    ]);
    const table = ["const GRUNDY = [", ...indent(wrapped(values, ", "), "  "), "];"];
    return [...(parts ? [`const PARTS = ${this.code(parts.term).text};`] : []), table.join("\n"), lookup.join("\n")];
  }

  law({ scope, shape, sorting }: Unit): string {
    const lead = scope.body.type.kind === "int";
    this.narrows = lead;
    const write = (names: readonly (string | undefined)[], definitions: readonly Definition[]): string[] => {
      const sorts = sorting.flatMap((term, at) => (term ? [`${names[at]} = ${this.code(term).text};`] : []));
      const target = shape.kind === "tuple" ? `[${names.join(", ")}]` : names[0];
      const unpack = `${sorts.length > 0 ? "let" : "const"} ${target} = exact(position);`;
      return [unpack, ...sorts, ...definitions.map(define), ...this.statements(scope.body)];
    };
    const lines = this.open(scope, ({ names, definitions }) => write(names, definitions), true);
    return [
      `export default function ${lead ? "aliceLead" : "aliceWins"}(position) {`,
      ...indent(lines, "  "),
      "}",
    ].join("\n");
  }
}

export function writeJavaScript(unit: Unit): string {
  const writer = new JavaScriptWriter();
  writer.measure(unit, Infinity);
  const law = writer.law(unit);
  const table = unit.table ? writer.grundy(unit.table) : [];
  const comment = unit.comment.map((line) => `// ${line}`).join("\n");
  return `${[comment, law, ...JAVASCRIPT.neededBy([law, ...table].join("\n")), ...table].join("\n\n")}\n`;
}
