// A law as source in the language of the rules, from where it is read into the typed form.
import { isList, type Shape } from "../rules/shapes.js";
import * as form from "./form/form.js";
import type { OperationId } from "./functions.js";
import { isTotal } from "./optimize.js";
import type { Ranges } from "./ranges.js";
import { Casts, scriptName } from "./reader/script.js";
import { joinNames } from "./reader/values.js";
import { type Application, type Form, isApplication, mentions, type Scope, type Term, type Variable } from "./terms.js";
import type { Type } from "./types.js";

export function formOf(type: Type): form.Type {
  return type.kind === "tuple"
    ? { kind: "tuple", fields: type.fields.map(formOf) }
    : type.kind === "list"
      ? form.listOf(formOf(type.item))
      : { kind: type.kind };
}

/** Source for the value of `code` with its multisets sorted; undefined if it has none. */
export function sortedSource(shape: Shape, code: string): string | undefined {
  if (shape.kind === "tuple") {
    const fields = shape.fields.map((inner, at) => sortedSource(inner, `${code}[${at}]`));
    return fields.some(Boolean) ? `[${fields.map((sorted, at) => sorted ?? `${code}[${at}]`).join(", ")}]` : undefined;
  }
  const inner = isList(shape) ? sortedSource(shape.item, "item") : undefined;
  const items = inner && `${code}.map((item) => ${inner})`;
  return shape.kind === "multiset" ? `sorted(${items ?? code})` : items;
}

/** `@0` is the first argument. An operation that is not here is an operator, or the prelude's function of its name. */
const SOURCES: Partial<Record<OperationId | Form, string>> = {
  "?:": "(@0 ? @1 : @2)",
  "==": "(@0 === @1)",
  "!=": "(@0 !== @1)",
  "!": "(!@0)",
  "~": "(~@0)",
  negate: "(-@0)",
  floorDiv: "$floorDiv(@0, @1)",
  abs: "Math.abs(@0)",
  sign: "Math.sign(@0)",
  min: "least(@0)",
  max: "most(@0)",
  digits: "digitsInBase(@0, 10)",
  range: "rangeFrom(0, @0)",
  toInt: "Number(@0)",
  toInts: "@0.map(Number)",
  letters: "[...@0]",
  index: "$index(@0, @1)",
  field: "$item(@0, @1)",
  length: "@0.length",
  sliceFrom: "@0.slice(@1)",
  slice: "@0.slice(@1, @2)",
  joinTexts: "(@0 + @1)",
  concat: "[...@0, ...@1]",
  flat: "@0.flat()",
  reversed: "@0.toReversed()",
  same: "$equal(@0, @1)",
  includes: "(indexOf(@0, @1) >= 0)",
  lastIndexOf: "lastPlace(@0, @1)",
  hasText: "@0.includes(@1)",
  findText: "@0.indexOf(@1)",
  findLastText: "@0.lastIndexOf(@1)",
  split: '(@1 === "" ? [...@0] : @0.split(@1))',
  countIf: "@0.filter(@1).length",
  edges: "endsOf(@0)",
  degrees: "multiplicities(@0)",
  reduce: "@0.reduce(@1, @2)",
};
const METHODS = /^(startsWith|endsWith|join|map|filter|every|some|findIndex|findLastIndex)$/;
/** How these join two numbers, where their list is written out. */
const JOINS: Partial<Record<OperationId | Form, string>> = {
  min: "Math.min(@0, @1)",
  max: "Math.max(@0, @1)",
  sum: "(@0 + @1)",
  product: "(@0 * @1)",
  xor: "(@0 ^ @1)",
  gcd: "gcdOfTwo(@0, @1)",
};

function filled(source: string, args: readonly string[]): string {
  return source.replace(/@(\d)/g, (_, at) => args[at]);
}

export class LawSource {
  readonly casts = new Casts();
  private readonly ranges: Ranges;
  private readonly names = new Map<Variable, string>();
  private declared = 0;
  private readonly lazy = new Map<Variable, string>();

  constructor(ranges: Ranges) {
    this.ranges = ranges;
  }

  /** A function of the law's names, which sorts the multisets among them. */
  functionOf(name: string, scope: Scope, shapes: readonly Shape[]): string {
    const params = scope.params.map((param) => this.declare(param));
    const sorts = shapes.flatMap((shape, at) => {
      const sorted = sortedSource(shape, params[at]);
      return sorted
        ? [
            `const ${this.declare(scope.params[at], "sorted")} = ${this.casts.to(formOf(scope.params[at].type), sorted)};`,
          ]
        : [];
    });
    return `function ${name}(${params.join(", ")}) { ${[...sorts, ...this.statements(scope, true)].join(" ")} }`;
  }

  private declare(variable: Variable, adjective?: string): string {
    const { name } = variable;
    this.names.set(variable, scriptName(adjective ? joinNames(adjective, name) : name, this.declared++));
    return this.names.get(variable) as string;
  }

  private statements({ shared, body }: Scope, isWhole = false): string[] {
    const definitions = shared.map(({ variable, term }) => {
      const [code, name] = [this.code(term), this.declare(variable)];
      // Computing it early must not bring on a fault that the law would have passed by.
      if (isTotal(term) && ![...mentions(term)].some((other) => this.lazy.has(other)))
        return `const ${name} = ${code};`;
      this.lazy.set(variable, `(${name} ??= ${code}, $present(${name}))`);
      return `let ${name};`;
    });
    return [...definitions, ...(isWhole ? this.cases(body) : [`return ${this.code(body)};`])];
  }

  /** A long law is split into its cases. */
  private cases(body: Term): string[] {
    const code = this.code(body);
    if (code.length < 160 || !isApplication(body, "?:", "||", "&&")) return [`return ${code};`];
    const [first, second, third] = body.args;
    if (body.op === "?:") return [`if (${this.code(first)}) { ${this.cases(second).join(" ")} }`, ...this.cases(third)];
    const sides = (term: Term): Term[] => (isApplication(term, body.op) ? term.args.flatMap(sides) : [term]);
    const all = sides(body);
    return [
      ...all
        .slice(0, -1)
        .map((term) => `if (${body.op === "&&" ? "!" : ""}${this.code(term)}) return ${body.op === "||"};`),
      ...this.cases(all[all.length - 1]),
    ];
  }

  private code(term: Term): string {
    if (term.kind === "literal")
      return `(${typeof term.value === "bigint" ? `${term.value}n` : JSON.stringify(term.value)})`;
    if (term.kind === "variable") return this.lazy.get(term.variable) ?? (this.names.get(term.variable) as string);
    if (term.kind === "apply") return this.application(term);
    const params = term.params.map((param) =>
      param.fields ? `[${param.fields.map((field) => this.declare(field)).join(", ")}]` : this.declare(param),
    );
    return `(${params.join(", ")}) => { ${this.statements(term).join(" ")} }`;
  }

  private application({ op, args, type }: Application): string {
    // With the sign known, each language's own operator will do.
    const isSigned = /^(%|floorDiv|<<|>>)$/.test(op);
    const promised = (arg: Term): string =>
      isSigned && arg.kind !== "literal" && this.ranges.of(arg).low >= 0
        ? `$promised(${this.code(arg)})`
        : this.code(arg);
    const [join, [first]] = [JOINS[op], args];
    if (join && isApplication(first, "array") && first.args.length > 1)
      return first.args.map((arg) => this.code(arg)).reduce((a, b) => filled(join, [a, b]));
    const codes = args.map(promised);
    if (op === "array") return this.casts.to(formOf(type), `[${codes.join(", ")}]`);
    if (op === "field" && first.type.kind === "tuple") return `${codes[0]}[${codes[1]}]`;
    if (first.type.kind === "text" && /^(index|at)$/.test(op)) codes[0] = this.casts.to(form.TEXT, codes[0]);
    const plain = METHODS.test(op)
      ? `@0.${op}(@1)`
      : /^\w/.test(op)
        ? `${op}(${codes.map((_, at) => `@${at}`).join(", ")})`
        : `(@0 ${op} @1)`;
    return filled(SOURCES[op] ?? plain, codes);
  }
}
