// The typed form as one C++17 file.

import { fits, isNatural } from "../lang/form/bounds.js";
import { constantOf, isChoice, isOp } from "../lang/form/build.js";
import {
  type Expr,
  type Integers,
  isUnchecked,
  type Operation,
  type Program,
  type Routine,
  type StmtOf,
  sameType,
  type Type,
  type Variable,
} from "../lang/form/form.js";
import { programOf } from "../lang/form/program.js";
import { callsItself, exprsIn, hasEffects, partsOf, statementsIn } from "../lang/form/walk.js";
import type { Library } from "../lang/library.js";
import { BracesWriter } from "./braces.js";
import {
  atom,
  bracketed,
  type Code,
  called,
  commented,
  enclosed,
  indent,
  numeral,
  quoted,
  spaced,
  tight,
} from "./code.js";
import { BIG_INTEGER } from "./cpp-big.js";
import { cppLibrary, type Dialect } from "./cpp-runtime.js";
import { hasSmallKeys, type Idioms, type Signature, type Unit, uses } from "./writer.js";

export const CPP_WORDS: ReadonlySet<string> = new Set(
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await
  co_return co_yield compl concept const consteval constexpr constinit const_cast continue decltype default delete do double
  dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace new
  noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires return short
  signed sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid
  typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq alloca assert errno i386 linux
  offsetof size_t int8_t int32_t std stderr stdin stdout unix Int Letter Text Visit whowins visit`.split(/\s+/),
);

/** A call with a string or a tuple finds these in `std` too, so no function of ours has such a name. */
const STANDARD_FUNCTIONS =
  /^(advance|apply|begin|clamp|copy|count|data|distance|empty|end|equal|exchange|fill|find|forward|generate|get|includes|invoke|max|merge|min|minmax|mismatch|move|next|partition|prev|quoted|ref|remove|replace|reverse|rotate|sample|search|shuffle|size|sort|swap|tie|transform|unique|[a-z]+_[a-z_]+)$/;

/** Each header, with what calls for it. */
const HEADERS: Readonly<Record<string, RegExp>> = {
  algorithm: /std::(m(in|ax)|sort|reverse|find|clamp|copy)\b/,
  cctype: /std::isdigit/,
  cmath: /std::(fabs|floor|fmod|sqrt|log|frexp)|HUGE_VAL/,
  cstdint: /int\d+_t/,
  cstdio: /EOF/,
  cstdlib: /std::exit/,
  functional: /std::function/,
  iomanip: /std::quoted/,
  iostream: /std::c(in|out|err)/,
  map: /std::map/,
  memory: /std::shared_ptr/,
  regex: /std::regex/,
  string: /std::\w*string/,
  string_view: /std::string_view/,
  tuple: /std::tuple/,
  type_traits: /std::is_/,
  unordered_map: /std::unordered_map/,
  utility: /std::(exchange|pair|move)/,
  vector: /std::vector/,
};

/** In statements. */
const SHORT = 8;

const IDIOMS: Idioms = {
  "**": "power($0, $1)",
  toReal: "double($0)",
  floor: "whole(std::floor($0))",
  sqrt: "std::sqrt(natural($0))",
  log2: "std::log2(natural($0))",
  log10: "std::log10(natural($0))",
  toInt: "Int($0)",
  toText: "Text(1, $0)",
  code: "Int($0)",
  find: "findWord($0, $1, $2)",
  index: "at($0, $1)",
  item: "#0[%1]",
  with: "changed($0, $1, $2)",
  has: ["#0->count($1) > 0", "compare"],
  get: "#0.get($1)",
  keys: "#0.keys()",
  ids: "Ids()",
  store: ["at($0, $1) = $2", "loose"],
  push: "#0->push_back($1)",
  refill: ["*#0.items = *#1.items", "loose"],
  sort: "std::sort(#0.begin(), #0.end())",
  reverse: "std::reverse(#0.begin(), #0.end())",
  put: "#0.put($1, $2)",
  remove: "#0->erase($1)",
  clear: "#0->clear()",
};

function typeName(type: Type): string {
  if (type.kind === "tuple") return `std::tuple<${type.fields.map(typeName).join(", ")}>`;
  if (type.kind === "map") return `Map<${typeName(type.key)}, ${typeName(type.value)}>`;
  if (type.kind === "cells") return `std::vector<${type.bits === 64 ? "Int" : `int${type.bits}_t`}>`;
  return type.kind === "list"
    ? `List<${typeName(type.item)}>`
    : { int: "Int", real: "double", bool: "bool", letter: "Letter", text: "Text", ids: "Ids" }[type.kind];
}

function isCheap({ kind }: Type): boolean {
  return /^(int|real|bool|letter)$/.test(kind);
}

/** Whether C++ gives `expr` the type `int`. */
function isNarrow(expr: Expr): boolean {
  if (expr.type.kind !== "int") return false;
  if (isOp(expr, "negate", "~", "?:", "promised"))
    return (expr.op === "?:" ? expr.args.slice(1) : [expr.args[0]]).every(isNarrow);
  return expr.kind === "literal" || (isOp(expr, "item") && expr.args[0].type.kind === "cells");
}

/** Whether a variable has this value without being given one. */
function isEmpty(expr: Expr): boolean {
  return (
    isOp(expr, "list", "ids", "cells") &&
    (expr.args.length === 0 || (expr.op === "cells" && constantOf(expr.args[0]) === 0))
  );
}

/** UTF-8, as the judge wants it printed. */
function printable(text: string): string {
  const bytes = String.fromCharCode(...new TextEncoder().encode(text));
  return quoted(bytes, (code) => `\\${code.toString(8).padStart(3, "0")}`).replaceAll("??", "?\\?");
}

class CppWriter extends BracesWriter {
  readonly library: Library;
  readonly dialect: Dialect;
  protected readonly idioms = IDIOMS;
  /** The types of the lists and maps that are ever changed. A reference into one of those may not last. */
  private readonly changing: readonly Type[];

  constructor(program: Program, unit: Unit) {
    super(program);
    const all = [
      ...program.routines.flatMap(({ body }) => exprsIn(body)),
      ...program.globals.flatMap(({ initial }) => partsOf(initial as Expr)),
    ];
    const printed = new Set(
      all.flatMap((expr) => (isOp(expr, "print") && isChoice(expr.args[0]) ? partsOf(expr) : [])),
    );
    const texts = all.map((expr) => (expr.kind === "literal" && !printed.has(expr) ? expr.value : ""));
    this.dialect = {
      big: program.integers === "large law",
      wide: /\P{ASCII}/u.test(unit.alphabet + texts.join("")),
      braces: unit.braces,
      unchecked: isUnchecked(program.integers),
      smallKeys: hasSmallKeys(program),
    };
    this.library = cppLibrary(this.dialect);
    this.steps = !this.dialect.big;
    this.changing = all.flatMap((expr) =>
      expr.kind === "op" && hasEffects(expr) && expr.args.length > 0 ? [expr.args[0].type] : [],
    );
    this.nameGlobals();
  }

  protected override declare(item: Variable | Routine): string {
    return super.declare(item, "body" in item && STANDARD_FUNCTIONS.test(item.name) ? `${item.name}Of` : item.name);
  }

  protected isReserved(name: string): boolean {
    // A name in capitals may be a macro of the headers, or of Windows.
    return (
      CPP_WORDS.has(name) ||
      /^(E[A-Z\d]+|NAN|NULL|INFINITY|BUFSIZ|W[A-Z]{5,}|(M|FP|INT|UINT|LONG|SIZE|RAND|CHAR|EXIT|SEEK|PATH|NAME|TMP|LC|CLOCK|TIME|CLONE|SCHED|CPU|ADJ|MOD|STA|BIG|LITTLE|BYTE|HUGE|FD)\d*_\w+|[A-Z\d_]+_(MAX|MIN|WIDTH))$/.test(
        name,
      )
    );
  }

  protected literal({ value, type }: Extract<Expr, { kind: "literal" }>): Code {
    if (typeof value === "string") {
      const text = quoted(value, (code) => `\\x${code.toString(16)}${type.kind === "letter" ? "" : '" "'}`).replaceAll(
        "??",
        "?\\?",
      );
      const prefix = this.dialect.wide ? "L" : "";
      return atom(
        type.kind === "letter" ? `${prefix}'${value === "'" ? "\\'" : text.slice(1, -1)}'` : `${prefix}${text}s`,
      );
    }
    if (type.kind === "real")
      return numeral(
        String(value)
          .replace("Infinity", "HUGE_VAL")
          .replace(/^-?\d+$/, "$&.0"),
      );
    if (typeof value === "boolean" || Math.abs(Number(value)) < 2 ** 31) return numeral(String(value));
    return Math.abs(Number(value)) < 2 ** 62 ? numeral(`${value}LL`) : atom(`parse(std::string("${value}"))`);
  }

  protected override index(expr: Expr): Code {
    return this.dialect.big && expr.kind !== "literal"
      ? this.filled(["(long long)#0", "unary"], [expr])
      : this.code(expr);
  }

  private widened(expr: Expr): Code {
    return isNarrow(expr) ? this.helper("Int", [expr]) : this.code(expr);
  }

  private arithmetic(expr: Operation): Code {
    const { op, args } = expr;
    const [a, b] = args;
    const isShift = op === "<<" || op.startsWith(">>");
    const left = (): Code => (isShift || args.every(isNarrow) ? this.widened(a) : this.code(a));
    const native = (): Code =>
      op === "~"
        ? this.plain(expr)
        : this.operator(op === ">>>" ? ">>" : op, left(), isShift ? this.index(b) : this.code(b));
    if (op === "%" && a.type.kind === "real") return called("std::fmod", [this.code(a), this.divisor(b)]);
    if (op === "floorDiv" && !args.every(isNatural)) return this.helper(op, args);
    if (op === "/" || op === "%" || op === "floorDiv")
      return this.operator(op === "%" ? op : "/", left(), this.divisor(b));
    if (/^[-+*]$/.test(op)) return native();
    if (!this.isLaw) return this.on32Bits(expr, native);
    return !isShift || (isNatural(a) && fits(b, { low: 0, high: 62 }))
      ? native()
      : this.helper(op === "<<" ? "shiftLeft" : "shiftRight", args);
  }

  private printed(expr: Expr): Code {
    if (expr.kind === "literal" && typeof expr.value === "string") return atom(printable(expr.value));
    if (expr.type.kind === "int") return this.dialect.big ? this.helper("digitsOf", [expr]) : this.code(expr);
    if (!isChoice(expr)) return this.dialect.wide ? this.helper("bytesOf", [expr]) : this.code(expr);
    const [test, yes, no] = (expr as Operation).args;
    return isOp(expr, "toText")
      ? this.printed(test)
      : {
          text: `${enclosed(this.code(test))} ? ${enclosed(this.printed(yes))} : ${this.printed(no).text}`,
          binds: "loose",
        };
  }

  protected special(expr: Operation): Code | undefined {
    const { op, args, type } = expr;
    const [a, b] = args;
    if (/^([-+*/%&|^~]|<<|>>>?|floorDiv)$/.test(op)) return this.arithmetic(expr);
    switch (op) {
      case "checked":
        return isOp(a, "*") ? this.helper("times", a.args) : undefined;
      case "abs":
        return this.helper(type.kind === "real" ? "std::fabs" : "magnitude", args);
      case "min":
      case "max":
      case "given":
        return this.helper(`${op === "given" ? "" : "std::"}${op}<${typeName(type)}>`, args);
      case "filled":
        return this.helper(`filled<${typeName(b.type)}>`, args);
      case "letter":
        return called("Letter", [
          this.dialect.wide ? this.index(a) : atom(`(long long)within(natural(${this.text(a)}), 128)`),
        ]);
      case "?:":
        return this.dialect.big && type.kind === "int"
          ? {
              text: `${enclosed(this.code(a))} ? ${enclosed(this.widened(b))} : ${this.widened(args[2]).text}`,
              binds: "loose",
            }
          : undefined;
      case "index":
      case "item":
        // A vector of conditions gives a stand-in for each, which is no `bool`.
        return type.kind === "bool" ? called("bool", [this.filled(IDIOMS[op] as string, args)]) : undefined;
      case "concat":
        return type.kind === "text" ? this.operator("+", this.code(a), this.code(b)) : undefined;
      case "list":
        // Compilers are slow on thousands of objects in one expression.
        if (this.dialect.big && args.length > 8 && args.every(isNarrow))
          return bracketed(`converted<${typeName(type)}>(std::vector<long long>{`, this.codes(args), "})");
        return bracketed(`${typeName(type)}{`, this.codes(args), "}");
      case "tuple":
        return bracketed(`${typeName(type)}{`, this.codes(args), "}");
      case "map":
        return bracketed(
          `${typeName(type)}({`,
          args.flatMap((key, at) => (at % 2 === 0 ? [bracketed("{", this.codes([key, args[at + 1]]), "}")] : [])),
          "})",
        );
      case "field":
        return this.helper(`std::get<${constantOf(b)}>`, [a]);
      case "grown":
        return called("grown", [this.helper("std::move", [a]), ...this.codes(args.slice(1))]);
      case "cells":
        return this.filled(`${typeName(type)}(size_t($0), $1)`, args);
      case "store":
        return a.type.kind === "cells" ? this.filled(["#0[$1] = $2", "loose"], args) : undefined;
      case "idOf":
        return called(
          `${this.text(a)}.idOf`,
          args.slice(1).map((arg) => this.widened(arg)),
        );
      case "print": {
        const { text, binds } = this.printed(a);
        return { text: `std::cout << ${binds === "atom" ? text : `(${text})`} << '\\n'`, binds: "loose" };
      }
      default:
        return undefined;
    }
  }

  /** Whether `expr` names a place that keeps its value for as long as its variable is in scope. */
  private isFixed(expr: Expr): boolean {
    if (expr.kind === "variable") return !expr.variable.mutable || expr.variable.initial !== undefined;
    const [owner] = expr.kind === "op" ? expr.args : [];
    return (
      isOp(expr, "field", "item", "index") &&
      this.isFixed(owner) &&
      !this.changing.some((type) => sameType(type, owner.type))
    );
  }

  protected override passed(args: readonly Expr[], changes: boolean): Code[] {
    const isPlace = (expr: Expr): boolean =>
      expr.kind === "variable" || isOp(expr, "field", "item", "index", "?:", "sized");
    return args.map((arg) =>
      changes && !isCheap(arg.type) && isPlace(arg) && !this.isFixed(arg)
        ? this.helper(typeName(arg.type), [arg])
        : this.code(arg),
    );
  }

  private parameter(variable: Variable): string {
    return `${isCheap(variable.type) ? typeName(variable.type) : `const ${typeName(variable.type)}&`} ${this.declare(variable)}`;
  }

  protected declaration({ variable, value }: StmtOf<"let">): string {
    const text = this.text(value);
    const isReference = !variable.mutable && !isCheap(variable.type) && value.kind === "op" && this.isFixed(value);
    return `${variable.mutable ? "" : "const "}${typeName(variable.type)}${isReference ? "&" : ""} ${this.declare(variable)} = ${text}`;
  }

  protected loopOver({ index, item, value, body }: StmtOf<"forOf">): string[] {
    const items = tight(this.code(value));
    const isStill =
      !this.changing.some((type) => sameType(type, value.type)) ||
      !(
        exprsIn(body).some(hasEffects) || statementsIn(body).some(({ kind }) => kind === "yield" || kind === "forEach")
      );
    const declared = (): string =>
      `const ${typeName(item.type)}${isStill && (!isCheap(item.type) || (this.dialect.big && item.type.kind === "int")) ? "&" : ""} ${this.declare(item)}`;
    if (isStill && !uses(body, index) && uses(body, item)) return [`for (${declared()} : ${items})`];
    const at = this.declare(index);
    const head = `for (Int ${at} = 0; ${at} < length(${items}); ${at}${this.steps ? "++" : " += 1"})`;
    return [head, ...(uses(body, item) ? [`${declared()} = ${items}[${this.steps ? "" : "(long long)"}${at}];`] : [])];
  }

  protected lambda(variables: readonly Variable[]): string {
    return `[&](${variables.map((variable) => this.parameter(variable)).join(", ")})`;
  }

  protected flag(name: string): string {
    return `bool ${name} = false`;
  }

  private heading(routine: Routine): string {
    const params = routine.params.map((param) => this.parameter(param));
    // Without the hint, a compiler calls even a short function if it is part of a recursion.
    const hint = routine.effects && statementsIn(routine.body).length <= SHORT && callsItself(routine) ? "inline " : "";
    if (!routine.generator)
      return `${hint}${routine.results.length > 0 ? typeName(routine.results[0]) : "void"} ${this.nameOf(routine)}(${params.join(", ")})`;
    // A template that calls itself with a new function would never be done.
    const isRecursive = callsItself(routine);
    const visit = isRecursive
      ? `const std::function<bool(${routine.results.map(typeName).join(", ")})>& visit`
      : "Visit visit";
    return `${isRecursive ? "" : "template <class Visit> "}bool ${this.nameOf(routine)}(${[...params, visit].join(", ")})`;
  }

  definitions(): string[] {
    const { globals, routines } = this.program;
    const variables = globals.map((own) =>
      commented(
        "//",
        own.comment,
        `${own.mutable ? "" : "const "}${typeName(own.type)} ${this.nameOf(own)}${own.mutable && isEmpty(own.initial as Expr) ? "" : ` = ${this.text(own.initial as Expr)}`};`,
      ),
    );
    const isCalledEarly = (routine: Routine, at: number): boolean =>
      routines
        .slice(0, at)
        .some(({ body }) => exprsIn(body).some((expr) => expr.kind === "call" && expr.routine === routine));
    const early = routines.filter(isCalledEarly).map((routine) => this.locally(() => `${this.heading(routine)};`));
    const written = routines.map((routine) =>
      this.locally(() => commented("//", routine.comment, `${this.heading(routine)} {`, ...this.body(routine), "}")),
    );
    return [variables.join("\n"), early.join("\n"), ...written].filter(Boolean);
  }

  /** A function of the standard types, which a judge calls. */
  wrapper({ owner, name, params }: Signature): string {
    const [entry] = this.program.entries;
    const outer = (type: Type, narrow: boolean): string =>
      type.kind === "list"
        ? `std::vector<${outer(type.item, narrow)}>`
        : type.kind === "int"
          ? narrow
            ? "int"
            : "long long"
          : type.kind === "bool"
            ? "bool"
            : "std::string";
    const names = this.locally(() => params.map((param) => this.fresh(param.name)));
    const args = params.map(
      ({ type }, at) =>
        `whowins::converted<${typeName(type).replace(/\b(Int|Text|Letter|List)\b/g, "whowins::$1")}>(${names[at]})`,
    );
    const call = `whowins::${this.nameOf(entry)}(${args.join(", ")})`;
    const [result] = entry.results;
    const returned = (type: Type): string =>
      type.kind === "list" ? `whowins::Items<${returned(type.item)}>` : outer(type, false);
    const value = (type: Type, code: string): string => {
      if (type.kind === "list")
        return `${returned(type)}(${code}, [](const auto& item) { return ${value(type.item, "item")}; })`;
      return type.kind === "int"
        ? `(long long)${code}`
        : type.kind === "bool" || !this.dialect.wide
          ? code
          : `whowins::bytesOf(${code})`;
    };
    const lines = [
      `${returned(result)} ${name}(${params.map(({ type, narrow }, at) => `${outer(type, narrow)} ${names[at]}`).join(", ")}) {`,
      `  return ${value(result, call)};`,
      "}",
    ];
    return (owner ? [`class ${owner} {`, " public:", ...indent(lines), "};"] : lines).join("\n");
  }
}

export function writeCpp(entry: Routine, integers: Integers, unit: Unit): string {
  const program = programOf([entry], integers, { labels: false, callbacks: true });
  const writer = new CppWriter(program, unit);
  const { big, wide } = writer.dialect;
  const own = writer.definitions();
  const main = `int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  // A file may start with a byte order mark.
  ${wide ? "if (std::cin.get() != 0xef) std::cin.unget();\n  else if (std::cin.peek() == 0xbb) std::cin.ignore(2);\n  else std::cin.unget();" : "if (std::cin.peek() == 0xef) std::cin.ignore(3);"}
  whowins::${writer.nameOf(program.entries[0])}();
}`;
  const caller = unit.signature ? writer.wrapper(unit.signature) : main;
  const inside = [
    spaced(writer.library.neededBy(`${own.join("\n")}\n${caller.replaceAll("whowins::", "")}`)),
    ...own,
  ].join("\n\n");
  const texts = `using Text = std::${wide ? "w" : ""}string;\nusing Letter = Text::value_type;\nusing namespace std::string_literals;`;
  const types = [
    big ? BIG_INTEGER : "using Int = long long;",
    ...(/Text|Letter|"s\b/.test(inside + caller) ? [texts] : []),
  ];
  const code = ["namespace whowins {", types.join("\n"), inside, "}  // namespace whowins", caller].join("\n\n");
  const includes = Object.keys(HEADERS).flatMap((header) =>
    HEADERS[header].test(code) ? [`#include <${header}>`] : [],
  );
  // The x87 keeps more digits than a double has, and would round otherwise than JavaScript does.
  const reals = /\bdouble\b/.test(own.join("\n"))
    ? ["#if defined(__GNUC__) && defined(__i386__)", '#pragma GCC target("sse2,fpmath=sse")', "#endif"]
    : [];
  return `${[...unit.comment.map((line) => `// ${line}`), ...includes, ...reals].join("\n")}\n\n${code}\n`;
}
