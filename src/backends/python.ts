// The typed form as one file for Python 3.8 and PyPy.
import { isNatural } from "../lang/form/bounds.js";
import { constantOf, isOp, isVariable, literal, op, ZERO } from "../lang/form/build.js";
import type { Block, Expr, Integers, Operation, Program, Routine, Stmt, StmtOf, Type } from "../lang/form/form.js";
import { programOf } from "../lang/form/program.js";
import { assignedIn, exprsIn, hasEffects, leaves, partsOf, statementsIn, variablesIn } from "../lang/form/walk.js";
import { atom, bracketed, type Code, called, commented, enclosed, indent, numeral, tight } from "./code.js";
import { PYTHON } from "./python-runtime.js";
import { type Idioms, type Natives, type Unit, uses, Writer } from "./writer.js";

export const PYTHON_WORDS: ReadonlySet<string> = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if import
  in is lambda nonlocal not or pass raise return try while with yield ValueError abs bin sorted sum bool chr enumerate float hasattr int
  isinstance len list map max min ord print range self str tuple`.split(/\s+/),
);

const IDIOMS: Idioms = {
  floorDiv: ["#0 // #1", "product"],
  mulMod: ["#0 * #1 % #2", "product"],
  toReal: "float($0)",
  floor: "math.floor($0)",
  sqrt: "math.sqrt($0)",
  log2: "math.log2($0)",
  log10: "math.log10($0)",
  checked: "$0",
  "!": ["not #0", "not"],
  toInt: "int($0)",
  toText: "$0",
  code: "ord($0)",
  letter: "chr($0)",
  decimal: "str($0)",
  find: "#0.find($1, $2)",
  join: "#1.join($0)",
  split: "#0.split($1)",
  length: "len($0)",
  item: "#0[$1]",
  get: "#0[$1]",
  filled: ["[$1] * #0", "product"],
  cells: ["[$1] * #0", "product"],
  with: "changed($0, $1, $2)",
  has: ["#1 in #0", "compare"],
  keys: "list($0)",
  ids: "{}",
  push: "#0.append($1)",
  pop: "#0.pop()",
  splice: "#0[$1:#1 + #2] = $3",
  erase: "del #0[natural($1)]",
  refill: "#0[:] = $1",
  sort: "#0.sort()",
  reverse: "#0.reverse()",
  put: "#0[$1] = $2",
  remove: "#0.pop($1, None)",
  clear: "#0.clear()",
  readInt: "int(next_word())",
  atEnd: ["not unread", "not"],
};

const NATIVES: Natives = {
  bitLength: "abs($0).bit_length()",
  popcount: 'bin($0).count("1")',
  isqrt: "math.isqrt($0)",
  gcdOfTwo: "math.gcd($0, $1)",
  sum: "sum($0)",
  least: "min($0)",
  most: "max($0)",
  sorted: "sorted($0)",
};

const SPELLINGS: Readonly<Record<string, string>> = { "&&": "and", "||": "or" };
const INDENT = "    ";

function isHashable(type: Type): boolean {
  return type.kind === "tuple" ? type.fields.every(isHashable) : type.kind !== "list";
}

class PythonWriter extends Writer {
  protected readonly library = PYTHON;
  protected readonly idioms = IDIOMS;
  protected override readonly natives = NATIVES;
  /** What the innermost loop does between its rounds. */
  private step: Block = [];

  constructor(program: Program, ...own: string[]) {
    super(program);
    this.nameGlobals(...own);
  }

  protected isReserved(name: string): boolean {
    return PYTHON_WORDS.has(name);
  }

  protected override styled(name: string): string {
    return name.replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (letter) => `_${letter.toLowerCase()}`);
  }

  protected literal({ value, type }: Extract<Expr, { kind: "literal" }>): Code {
    // An escape would part the two halves of an emoji.
    if (typeof value === "string") return atom(JSON.stringify(value));
    if (typeof value === "boolean") return atom(value ? "True" : "False");
    return numeral(
      type.kind === "real"
        ? String(value)
            .replace("Infinity", "math.inf")
            .replace(/^-?\d+$/, "$&.0")
        : String(value),
    );
  }

  protected override index(expr: Expr): Code {
    return isNatural(expr) ? this.code(expr) : this.helper("natural", [expr]);
  }

  private tuple(items: readonly Code[]): Code {
    return bracketed("(", items, items.length === 1 ? ",)" : ")");
  }

  private key([ids, ...parts]: readonly Expr[]): Code {
    const hashed = parts.map((part) =>
      isHashable(part.type)
        ? this.code(part)
        : this.helper(part.type.kind === "list" && isHashable(part.type.item) ? "tuple" : "frozen", [part]),
    );
    return called(`${this.text(ids)}.setdefault`, [
      hashed.length === 1 ? hashed[0] : this.tuple(hashed),
      this.helper("len", [ids]),
    ]);
  }

  protected special(expr: Operation): Code | undefined {
    const { op: name, args, type } = expr;
    const [a, b, c] = args;
    if (/^([&|^~]|<<|>>>?)$/.test(name) && !this.isLaw)
      return this.on32Bits(expr, () => this.plain({ ...expr, op: name === ">>>" ? ">>" : name }));
    switch (name) {
      case "&&":
      case "||":
        return this.operator(name, this.code(a), this.code(b), SPELLINGS[name]);
      case "==":
      case "!=":
        // Python goes through two lists even where they are the same one.
        if (name === "==" && a.type.kind === "list" && args.every(({ kind }) => kind === "variable"))
          return atom(`(${this.text(a)} is ${this.text(b)} or ${this.text(a)} == ${this.text(b)})`);
        // Whether a remainder is 0 does not depend on its sign.
        return isOp(a, "%") && constantOf(b) === 0 ? this.operator(name, this.plain(a), this.code(b)) : undefined;
      case "%":
        return type.kind === "real"
          ? this.helper("math.fmod", args)
          : args.every(isNatural)
            ? undefined
            : this.helper("rest", args);
      case "**":
        return this.filled(["#0 ** (%1)", "bits"], args);
      case "?:":
        return { text: `${enclosed(this.code(b))} if ${enclosed(this.code(a))} else ${this.text(c)}`, binds: "loose" };
      case "index":
        return this.filled("#0[%1]", args);
      case "store":
        return this.filled(a.type.kind === "cells" ? "#0[$1] = $2" : "#0[%1] = $2", args);
      case "slice":
        return atom(`${tight(this.code(a))}[${constantOf(b) === 0 ? "" : this.text(b)}:${c ? this.text(c) : ""}]`);
      case "concat":
        return this.operator("+", this.code(a), this.code(b));
      case "list":
        return bracketed("[", this.codes(args), "]");
      case "tuple":
        return this.tuple(this.codes(args));
      case "map":
        return bracketed(
          "{",
          args.flatMap((key, at) =>
            at % 2 === 0 ? [atom(`${enclosed(this.code(key))}: ${this.text(args[at + 1])}`)] : [],
          ),
          "}",
        );
      case "field":
        return this.filled("#0[$1]", args);
      case "idOf":
        return this.key(args);
      default:
        return undefined;
    }
  }

  private suite(head: string, block: Block, step = this.step): string[] {
    const outer = this.step;
    this.step = step;
    const lines = this.block(block);
    this.step = outer;
    return [`${head}:`, ...indent(lines.some((line) => !line.startsWith("#")) ? lines : [...lines, "pass"], INDENT)];
  }

  protected counted({ variable, value }: StmtOf<"let">, { test, body, step }: StmtOf<"loop">): string[] | undefined {
    const next = step.length === 1 && step[0].kind === "assign" ? step[0].value : ZERO;
    if (!isOp(next, "+", "-") || !isOp(test, "<", "<=", ">", ">=") || variable.type.kind !== "int") return undefined;
    const [size, limit] = [constantOf(next.args[1]), test.args[1]];
    const rises = next.op === "+";
    if (
      typeof size !== "number" ||
      size <= 0 ||
      rises !== test.op.startsWith("<") ||
      ![next, test].every(({ args }) => isVariable(args[0], variable))
    )
      return undefined;
    const [assigned, parts] = [assignedIn(body), partsOf(limit)];
    const acts =
      exprsIn(body).some(hasEffects) || statementsIn(body).some(({ kind }) => kind === "yield" || kind === "forEach");
    const mayChange = (part: Expr): boolean =>
      part.kind === "call" ||
      /list|map|cells/.test(part.type.kind) ||
      (part.kind === "variable" && part.variable.mutable && part.variable.initial !== undefined);
    if (
      assigned.has(variable) ||
      variablesIn(parts).some((own) => own === variable || assigned.has(own)) ||
      (acts && parts.some(mayChange))
    )
      return undefined;
    const end = test.op.length === 2 ? op(next.op, limit, literal(1)) : limit;
    const bounds =
      rises && size === 1
        ? constantOf(value) === 0
          ? [end]
          : [value, end]
        : [value, end, literal(rises ? size : -size)];
    const range = this.helper("range", bounds).text;
    return this.suite(`for ${this.declare(variable)} in ${range}`, body, []);
  }

  private branches(word: string, { test, body, otherwise }: StmtOf<"if">): string[] {
    const [only] = otherwise;
    const rest =
      otherwise.length === 1 && only.kind === "if"
        ? this.branches("elif", only)
        : only
          ? this.suite("else", otherwise)
          : [];
    return [...this.suite(`${word} ${this.text(test)}`, body), ...rest];
  }

  private listed(items: readonly string[]): string {
    return items.length === 0 ? "()" : items.join(", ");
  }

  protected statement(stmt: Stmt): string[] {
    switch (stmt.kind) {
      case "let": {
        const text = this.text(stmt.value);
        return [`${this.declare(stmt.variable)} = ${text}`];
      }
      case "assign":
        return [this.assignment(stmt as StmtOf<"assign">, false)];
      case "do":
        return [this.text(stmt.value)];
      case "if":
        return this.branches("if", stmt);
      case "loop":
        return this.suite(
          `while ${this.text(stmt.test)}`,
          leaves(stmt.body) ? stmt.body : [...stmt.body, ...stmt.step],
          stmt.step,
        );
      case "forOf":
      case "forEach":
        return this.locally(() => {
          const isCounted = stmt.kind === "forOf" && uses(stmt.body, stmt.index);
          const items = isCounted ? `enumerate(${this.text(stmt.value)})` : this.text(stmt.value);
          const variables =
            stmt.kind === "forEach" ? stmt.variables : isCounted ? [stmt.index, stmt.item] : [stmt.item];
          return this.suite(
            `for ${variables.map((variable) => this.declare(variable)).join(", ") || "_"} in ${items}`,
            stmt.body,
            [],
          );
        });
      case "continue":
        return [...this.block(this.step), "continue"];
      case "return":
        return [["return", ...stmt.values.map((value) => this.text(value))].join(" ")];
      case "yield":
        return [`yield ${this.listed(stmt.values.map((value) => enclosed(this.code(value))))}`];
      case "stop":
        return [`fail(${JSON.stringify(stmt.text)})`];
      case "comment":
        return [`# ${stmt.text}`];
      default:
        return [stmt.kind];
    }
  }

  definitions(): string[] {
    const globals = this.program.globals.map((own) =>
      commented("#", own.comment, `${this.nameOf(own)} = ${this.text(own.initial as Expr)}`),
    );
    const routine = (own: Routine): string =>
      this.locally(() => {
        const [head, ...lines] = this.suite(
          `def ${this.nameOf(own)}(${own.params.map((param) => this.declare(param)).join(", ")})`,
          own.body,
        );
        const changed = [...assignedIn(own.body)]
          .filter(({ initial }) => initial)
          .map((variable) => this.nameOf(variable));
        const isEmpty = own.generator && !statementsIn(own.body).some(({ kind }) => kind === "yield");
        const first = [
          ...(changed.length > 0 ? [`global ${changed.join(", ")}`] : []),
          ...(isEmpty ? ["yield from ()"] : []),
        ];
        return commented("#", own.comment, head, ...indent(first, INDENT), ...lines);
      });
    return [globals.join("\n"), ...this.program.routines.filter(({ external }) => !external).map(routine)].filter(
      Boolean,
    );
  }

  caller({ signature, braces, alphabet }: Unit): string {
    const name = this.nameOf(this.program.entries[0]);
    const limits = [
      "sys.setrecursionlimit(10000)",
      'if hasattr(sys, "set_int_max_str_digits"):',
      "    sys.set_int_max_str_digits(0)",
    ];
    if (signature) {
      const params = this.locally(() => signature.params.map((param) => this.fresh(param.name)));
      // TopCoder passes an array as a tuple.
      const args = params.map((param, at) => (signature.params[at].type.kind === "list" ? `list(${param})` : param));
      const lines = [
        `def ${signature.name}(${signature.owner ? "self, " : ""}${params.join(", ")}):`,
        ...indent([limits[0], `return ${name}(${args.join(", ")})`], INDENT),
      ];
      return (signature.owner ? [`class ${signature.owner}:`, ...indent(lines, INDENT)] : lines).join("\n");
    }
    const input = 'sys.stdin.buffer.read().decode("utf-8-sig")';
    const pattern = braces ? String.raw`-?\d+|[{}]` : String.raw`"(?:[^"\\]|\\.)*"|\S+`;
    const words = braces || alphabet ? `re.findall(r'${pattern}', ${input})` : `${input}.split()`;
    return ['if __name__ == "__main__":', ...indent([...limits, `unread = ${words}[::-1]`, `${name}()`], INDENT)].join(
      "\n",
    );
  }
}

export function writePython(entry: Routine, integers: Integers, unit: Unit): string {
  const { signature } = unit;
  const writer = new PythonWriter(
    programOf([entry], integers, { labels: false, callbacks: false }, Object.keys(NATIVES)),
    signature?.owner ?? signature?.name ?? "",
  );
  const own = [...writer.definitions(), writer.caller(unit)];
  const needed = PYTHON.neededBy(own.join("\n"));
  const isImport = (helper: string): boolean => helper.startsWith("import ");
  // Python would take a first line that speaks of a "coding:" for the file's encoding.
  const head = [
    ...unit.comment.map((line) => `# ${line.replace(/coding(?=[:=])/g, "coding ")}`),
    ...needed.filter(isImport),
  ].join("\n");
  return `${[head, ...needed.filter((helper) => !isImport(helper)), ...own].join("\n\n\n")}\n`;
}
