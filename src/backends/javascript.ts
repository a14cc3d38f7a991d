// The typed form as JavaScript: a program for Node, a module, or code for the engine to run. A law's numbers are bigints.
import { fits, isNatural } from "../lang/form/bounds.js";
import { constantOf, isOp, isVariable } from "../lang/form/build.js";
import {
  type Expr,
  INT,
  type Integers,
  listOf,
  type Operation,
  type Program,
  type Routine,
  type StmtOf,
  sameType,
  type Variable,
} from "../lang/form/form.js";
import { draftOf, programOf } from "../lang/form/program.js";
import {
  assignedIn,
  callsItself,
  exprsIn,
  exprsOf,
  reachedFrom,
  statementsIn,
  variablesIn,
} from "../lang/form/walk.js";
import { BracesWriter } from "./braces.js";
import { atom, bracketed, type Code, called, commented, indent, numeral, quoted, tight } from "./code.js";
import { JAVASCRIPT } from "./javascript-runtime.js";
import { hasSmallKeys, type Idioms, isCompound, type Natives, type Unit, uses } from "./writer.js";

export const JAVASCRIPT_WORDS: ReadonlySet<string> = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield Array BigInt Infinity JSON Map Math
  NaN Number RangeError RegExp String Int8Array Int32Array Uint8Array Float64Array console exports module process require
  fuel refuel burn rounds visit`.split(/\s+/),
);

const IDIOMS: Idioms = {
  abs: "Math.abs($0)",
  min: "Math.min($0, $1)",
  max: "Math.max($0, $1)",
  "**": ["#0 ** natural($1)", "bits"],
  toReal: "$0",
  checked: "$0",
  toText: "$0",
  floor: "whole(Math.floor($0))",
  sqrt: "Math.sqrt(natural($0))",
  log2: "Math.log2(natural($0))",
  log10: "Math.log10(natural($0))",
  mulMod: ["(#0 * #1) % #2", "product"],
  toInt: "Number($0)",
  code: "#0.charCodeAt(0)",
  letter: "String.fromCharCode(%0)",
  decimal: "String($0)",
  find: "#0.indexOf($1, %2)",
  join: "#0.join($1)",
  split: "#0.split($1)",
  length: "#0.length",
  index: "at($0, %1)",
  item: "#0[%1]",
  concat: "#0.concat($1)",
  filled: "filled(%0, $1)",
  with: "changed($0, %1, $2)",
  without: "without($0, %1)",
  indexOf: "#0.indexOf($1)",
  sized: "sized($0, %1)",
  has: "#0.has($1)",
  keys: "[...#0.keys()]",
  ids: "new Ids()",
  store: "store($0, %1, $2)",
  push: "#0.push($1)",
  splice: "splice($0, %1, %2, $3)",
  erase: "erase($0, %1)",
  reverse: "#0.reverse()",
  put: "#0.set($1, $2)",
  remove: "#0.delete($1)",
  readInt: "parse(nextWord())",
  atEnd: ["unread.length === 0", "compare"],
  print: "output.push($0)",
};

const BIG_IDIOMS: Idioms = {
  ...IDIOMS,
  abs: "abs($0)",
  min: "min($0, $1)",
  max: "max($0, $1)",
  "**": ["#0 ** #1", "bits"],
  toInt: "BigInt($0)",
  readInt: "BigInt(nextWord())",
};
const NATIVES: Natives = {
  bitLength: 'BigInt(abs($0).toString(2).replace(/^0/, "").length)',
  popcount: 'BigInt(#0.toString(2).split("1").length - 1)',
};
/** A function counts its rounds by itself, and reports them at its end or at this many. A call in a loop halves its speed. */
const LONG_LOOP = 2 ** 14;
const CELLS = { 8: "Int8Array", 32: "Int32Array", 64: "Float64Array" };
const SPELLINGS: Readonly<Record<string, string>> = { "==": "===", "!=": "!==" };

/** Whether a loop counts up to a bound that it soon reaches, and has no loop or call within. */
function isBrief({ test, step, body }: StmtOf<"loop">): boolean {
  const [counter, limit] = isOp(test, "<", "<=") ? test.args : [];
  const [next] = step.flatMap(exprsOf);
  if (
    counter?.kind !== "variable" ||
    !isNatural(counter) ||
    !fits(limit, { low: -Infinity, high: 2 ** 27 }) ||
    step.length !== 1
  )
    return false;
  const rises =
    assignedIn(step).has(counter.variable) &&
    isOp(next, "+") &&
    isVariable(next.args[0], counter.variable) &&
    constantOf(next.args[1]) === 1;
  return (
    rises &&
    !assignedIn(body).has(counter.variable) &&
    !statementsIn(body).some((stmt) => /^(loop|for)/.test(stmt.kind)) &&
    !exprsIn(body).some(({ kind }) => kind === "call")
  );
}

class JavaScriptWriter extends BracesWriter {
  protected readonly library = JAVASCRIPT;
  protected readonly idioms = this.isLaw ? BIG_IDIOMS : IDIOMS;
  protected override readonly natives = NATIVES;
  /** Whether each round of a loop burns `fuel`, so that the engine can pause it. */
  private readonly isMetered: boolean;
  private readonly isPlainMap: boolean;
  /** Whether the function that is being written counts its rounds. */
  private counts = false;

  constructor(program: Program, isMetered: boolean, ...own: string[]) {
    super(program);
    this.isMetered = isMetered;
    this.isPlainMap = !isMetered && hasSmallKeys(program);
    this.nameGlobals(...own);
  }

  protected isReserved(name: string): boolean {
    return JAVASCRIPT_WORDS.has(name);
  }

  protected literal({ value, type }: Extract<Expr, { kind: "literal" }>): Code {
    if (typeof value === "string") return atom(quoted(value));
    return numeral(`${value}${this.isLaw && type.kind === "int" ? "n" : ""}`);
  }

  protected override code(expr: Expr): Code {
    // A number is faster than its name, where nobody reads the code.
    return super.code(
      this.isMetered && expr.kind === "variable" && constantOf(expr) !== undefined
        ? (expr.variable.initial as Expr)
        : expr,
    );
  }

  protected override index(expr: Expr): Code {
    if (!this.isLaw) return this.code(expr);
    return expr.kind === "literal"
      ? numeral(String(expr.value))
      : isOp(expr, "length")
        ? this.filled("#0.length", expr.args)
        : this.helper("Number", [expr]);
  }

  private division({ op, args: [a, b] }: Operation): Code {
    if (this.isLaw && op === "floorDiv" && !(isNatural(a) && isNatural(b))) return this.helper(op, [a, b]);
    const quotient = this.operator(op === "%" ? op : "/", this.code(a), this.isLaw ? this.code(b) : this.divisor(b));
    return this.isLaw || op.length === 1 ? quotient : called(op === "floorDiv" ? "Math.floor" : "whole", [quotient]);
  }

  /** Writes a key, and gives `ids`. */
  private key(ids: Expr, parts: readonly Expr[]): Code {
    const method = ({ type }: Expr): string =>
      type.kind === "int" || type.kind === "real"
        ? "number"
        : type.kind === "list" && type.item.kind === "int"
          ? "numbers"
          : "any";
    return atom(`${this.text(ids)}${parts.map((part) => `.${method(part)}(${this.text(part)})`).join("")}`);
  }

  protected special(expr: Operation): Code | undefined {
    const { op, args, type } = expr;
    const [a, b, c] = args;
    if (/^([=!]=|[<>]=?)$/.test(op)) {
      const [left, right] = isCompound(a.type) ? [this.helper("compare", args), atom("0")] : this.codes(args);
      return this.operator(op, left, right, SPELLINGS[op]);
    }
    if (isOp(expr, "/", "%", "floorDiv", "exactDiv")) return this.division(expr);
    if (this.isLaw && /^(length|find|indexOf|code)$/.test(op))
      return called("BigInt", [this.filled(IDIOMS[op] as string, args)]);
    switch (op) {
      case "<<":
      case ">>":
        return this.isLaw && !isNatural(b) ? this.operator(op, this.code(a), this.helper("natural", [b])) : undefined;
      case "**":
        return isNatural(b) ? this.filled(["#0 ** #1", "bits"], args) : undefined;
      case "length":
        return a.type.kind === "map" ? this.filled("#0.size", args) : undefined;
      case "concat":
        return type.kind === "text" ? this.operator("+", this.code(a), this.code(b)) : undefined;
      case "slice":
        return this.filled(c ? "#0.slice(%1, %2)" : constantOf(b) === 0 ? "#0.slice()" : "#0.slice(%1)", args);
      case "list":
      case "tuple":
        return bracketed("[", this.codes(args), "]");
      case "field":
        return atom(`${tight(this.code(a))}[${constantOf(b)}]`);
      case "map": {
        const pairs = args.flatMap((key, at) =>
          at % 2 === 0 ? [bracketed("[", this.codes([key, args[at + 1]]), "]")] : [],
        );
        return pairs.length === 0 ? atom("new Map()") : bracketed("new Map([", pairs, "])");
      }
      case "match":
        return called("match", [this.code(a), atom(String(new RegExp(constantOf(b) as string, "g"))), this.code(c)]);
      case "cells":
        return this.filled(`allocate(${CELLS[(type as { bits: 8 }).bits]}, $0).fill($1)`, args);
      case "store":
        return a.type.kind === "cells" ? this.filled(["#0[$1] = $2", "loose"], args) : undefined;
      case "sort":
        return this.filled(
          a.type.kind === "list" && a.type.item.kind === "int" ? "sortNumbers($0)" : "#0.sort(compare)",
          args,
        );
      case "clear":
        return this.filled(a.type.kind === "map" ? "#0.clear()" : ["#0.length = 0", "loose"], args);
      case "ids":
        return this.isPlainMap ? atom("new Map()") : undefined;
      case "idOf":
        if (this.isPlainMap)
          return called("idOf", [
            this.code(a),
            atom(
              `[${this.codes(args.slice(1))
                .map(({ text }) => text)
                .join(", ")}].join()`,
            ),
          ]);
        return atom(`${this.key(a, args.slice(1)).text}.id()`);
      case "stage":
        if (args.length === 4 && sameType(args[3].type, listOf(INT))) return this.helper("stageNumbers", args);
        return called("stage", [this.key(a, args.slice(3)), this.code(b), this.code(c)]);
      default:
        return undefined;
    }
  }

  protected declaration({ variable, value }: StmtOf<"let">): string {
    const text = this.text(value);
    return `${variable.mutable ? "let" : "const"} ${this.declare(variable)} = ${text}`;
  }

  protected loopOver({ index, item, value, body }: StmtOf<"forOf">): string[] {
    const items = tight(this.code(value));
    if (!uses(body, index) && value.type.kind === "list" && !this.isMetered)
      return [`for (const ${this.declare(item)} of ${items})`];
    const at = this.declare(index);
    const head = `for (let ${at} = 0${this.isLaw ? "n" : ""}; ${at} < ${items}.length; ${at}++)`;
    return [
      head,
      ...(uses(body, item) ? [`const ${this.declare(item)} = ${items}[${this.isLaw ? `Number(${at})` : at}];`] : []),
    ];
  }

  protected lambda(variables: readonly Variable[]): string {
    return `(${variables.map((variable) => this.declare(variable)).join(", ")}) =>`;
  }

  protected flag(name: string): string {
    return `let ${name} = false`;
  }

  protected override round(loop?: StmtOf<"loop">): string[] {
    if (!this.isMetered) return [];
    return [
      loop && isBrief(loop) ? "rounds = (rounds + 1) | 0;" : `if (++rounds >= ${LONG_LOOP}) rounds = burn(rounds);`,
    ];
  }

  protected override leaving(): string[] {
    return this.counts ? ["rounds = burn(rounds);"] : [];
  }

  /** A loop is faster on local variables, so the globals that stay as they are during a call are copied. */
  private fastBody(routine: Routine): string[] {
    const used = [...new Set(variablesIn(exprsIn(routine.body)))].filter(
      (own) => own.initial && own.mutable && !routine.generator,
    );
    const assigned = assignedIn(used.length > 0 ? reachedFrom([routine]).routines.flatMap(({ body }) => body) : []);
    const steady = used.filter((own) => !assigned.has(own));
    return this.withCopies(steady, (names) => [
      ...names.map(([global, local]) => `  const ${local} = ${global};`),
      "  let rounds = 0;",
      ...this.body(routine),
    ]);
  }

  /** The globals and the functions. */
  definitions(): string[] {
    const globals = this.program.globals.map((variable) =>
      commented(
        "//",
        variable.comment,
        `${!variable.mutable ? "const" : this.isMetered ? "var" : "let"} ${this.nameOf(variable)} = ${this.text(variable.initial as Expr)};`,
      ),
    );
    const routine = (own: Routine): string =>
      this.locally(() => {
        const params = [...own.params.map((param) => this.declare(param)), ...(own.generator ? ["visit"] : [])];
        this.counts = this.isMetered && statementsIn(own.body).some(({ kind }) => /^(loop|for)/.test(kind));
        return commented(
          "//",
          own.comment,
          `function ${this.nameOf(own)}(${params.join(", ")}) {`,
          // A helper's recursion is work too. It leaves the pause to the next loop, and so costs no call.
          ...(this.isMetered && !own.effects && callsItself(own) ? ["  fuel[0] -= 2;"] : []),
          ...(this.counts ? this.fastBody(own) : this.body(own)),
          "}",
        );
      });
    return [globals.join("\n"), ...this.program.routines.filter(({ external }) => !external).map(routine)].filter(
      Boolean,
    );
  }

  /** What calls the entry. */
  caller({ signature, exported, braces }: Unit): string {
    const [entry] = this.program.entries;
    const name = this.nameOf(entry);
    const result = (args: string): string =>
      this.isLaw && /int|list/.test(entry.results[0].kind) ? `narrow(${name}(${args}))` : `${name}(${args})`;
    if (exported)
      return `export default function ${entry.results[0].kind === "int" ? "aliceLead" : "aliceWins"}(position) {\n  return ${result(`${exported === "tuple" ? "..." : ""}exact(position)`)};\n}`;
    if (signature) {
      const params = this.locally(() => signature.params.map((param) => this.fresh(param.name)));
      const lines = [
        `${signature.name}(${params.join(", ")}) {`,
        `  return ${result(this.isLaw ? `...exact([${params.join(", ")}])` : params.join(", "))};`,
        "}",
      ];
      return signature.owner
        ? [`class ${signature.owner} {`, ...indent(lines), "}"].join("\n")
        : `function ${lines.join("\n")}`;
    }
    const words = braces ? String.raw`/-?\d+|[{}]/g` : String.raw`/"(?:[^"\\]|\\.)*"|\S+/g`;
    return `const pieces = [];
process.stdin.setEncoding("utf8").on("data", (piece) => pieces.push(piece));
process.stdin.on("end", () => {
  unread = (pieces.join("").match(${words}) ?? []).reverse();
  try {
    ${name}();
  } finally {
    if (output.length > 0) console.log(output.join("\\n"));
  }
});`;
  }
}

export function writeJavaScript(entry: Routine, integers: Integers, unit: Unit): string {
  const { signature } = unit;
  const program = programOf([entry], integers, { labels: false, callbacks: true }, Object.keys(NATIVES));
  const writer = new JavaScriptWriter(
    program,
    false,
    "pieces",
    "position",
    ...(unit.exported ? ["aliceLead", "aliceWins"] : []),
    signature?.owner ?? signature?.name ?? "",
  );
  const own = [...writer.definitions(), writer.caller(unit)];
  const comment = unit.comment.map((line) => `// ${line}`).join("\n");
  // A class is not there before its definition, and the globals may need one.
  return `${[comment, ...JAVASCRIPT.neededBy(own.join("\n")), ...own].join("\n\n")}\n`;
}

/** What the engine gives the code that it runs, besides the routines that are external. */
export interface Host {
  /** Counts down by one for each round of a loop. */
  readonly fuel: Int32Array;
  refuel(): void;
  allocate<T>(Kind: new (length: number) => T, length: number): T;
}

// biome-ignore lint/suspicious/noExplicitAny: the typed form has the types, which TypeScript cannot see
export type Running = (...args: any[]) => any;

/** Makes a fresh copy of the program's globals each time that it is called. `globals` gives their present values. */
export type Runner = (
  host: Host,
  externals?: Readonly<Record<string, Running>>,
) => { readonly entries: readonly Running[]; globals(): unknown[] };

export function runnerOf(entries: readonly Routine[], integers: Integers, isDraft = false): Runner {
  const program = isDraft
    ? draftOf(entries, integers)
    : programOf(entries, integers, { labels: true, callbacks: true });
  const writer = new JavaScriptWriter(program, true, "host", "externals");
  const own = writer.definitions();
  const names = (items: readonly (Routine | Variable)[]): string => items.map((item) => writer.nameOf(item)).join(", ");
  const lines = [
    '"use strict";',
    `const { fuel, refuel, allocate } = host, { ${names(program.routines.filter(({ external }) => external))} } = externals ?? {};`,
    "function burn(rounds) { if ((fuel[0] -= rounds) < 0) refuel(); return 0; }",
    ...JAVASCRIPT.neededBy(own.join("\n")).filter((helper) => helper !== JAVASCRIPT.get("allocate")),
    ...own,
    `return { entries: [${names(program.entries)}], globals: () => [${names(program.globals.filter(({ mutable }) => mutable))}] };`,
  ];
  const body = lines.join("\n");
  // Each copy gets code of its own, in which the compiler can take the constants as fixed.
  return (host, externals) => new Function("host", "externals", body)(host, externals);
}
