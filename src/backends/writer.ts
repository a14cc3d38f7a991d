// What the languages share: names, operators, and the idioms by which each writes an operation.
import { fits, isNatural } from "../lang/form/bounds.js";
import { constantOf, isOp } from "../lang/form/build.js";
import {
  type Block,
  type Expr,
  isLaw,
  type Operation,
  type Program,
  type Routine,
  type Stmt,
  type StmtOf,
  type Type,
  type Variable,
} from "../lang/form/form.js";
import type { Op } from "../lang/form/operations.js";
import { assignedIn, exprsIn, variablesIn } from "../lang/form/walk.js";
import type { Library } from "../lang/library.js";
import { atom, type Binding, type Code, called, enclosed, infix, tight } from "./code.js";

/** In an idiom `$0` is the first argument, `#0` is that in parentheses unless it is an atom, and `%0` is it as an index. */
export type Idiom = string | readonly [string, Binding];
export type Idioms = Partial<Record<Op, Idiom>>;
/** Functions of the laws' prelude that a language has built in, by name. */
export type Natives = Readonly<Record<string, Idiom>>;

/** A function for a judge that calls it, in place of `main`. */
export interface Signature {
  readonly owner: string | undefined;
  readonly name: string;
  /** Of each parameter, with whether its numbers fit in 32 bits. */
  readonly params: readonly { readonly name: string; readonly type: Type; readonly narrow: boolean }[];
}

/** What is written around a program's one entry. With neither `signature` nor `exported`, that is `main`. */
export interface Unit {
  readonly comment: readonly string[];
  readonly signature?: Signature | undefined;
  /** In JavaScript: the entry is a module's default export, and takes a whole position, which may be a tuple. */
  readonly exported?: "tuple" | "single" | undefined;
  /** The letters that the input may hold. */
  readonly alphabet: string;
  /** Whether the input has braces and commas between its numbers. */
  readonly braces: boolean;
}

const OPERATORS: readonly (readonly [Binding, string])[] = [
  ["product", "* / %"],
  ["sum", "+ -"],
  ["bits", "& | ^ << >> >>>"],
  ["compare", "== != < <= > >="],
  ["and", "&&"],
  ["or", "||"],
];
const BINDINGS = new Map(OPERATORS.flatMap(([binds, ops]) => ops.split(" ").map((name) => [name, binds] as const)));
const SHIFTS = { low: 0, high: 31 };

function isNonZero(expr: Expr): boolean {
  const known = constantOf(isOp(expr, "toReal") ? expr.args[0] : expr);
  return known === undefined
    ? expr.range !== undefined && (expr.range.low > 0 || expr.range.high < 0)
    : Number(known) !== 0;
}

export function isCompound({ kind }: Type): boolean {
  return kind === "list" || kind === "tuple";
}

/** Whether every key of a search is a few whole numbers. Most such states lie in its array, so any hash table will do for the rest. */
export function hasSmallKeys({ routines }: Program): boolean {
  return exprsIn(routines.flatMap(({ body }) => body)).every(
    (expr) => !isOp(expr, "idOf") || expr.args.slice(1).every(({ type }) => /^(int|bool|letter)$/.test(type.kind)),
  );
}

export function uses(block: Block, variable: Variable): boolean {
  return variablesIn(exprsIn(block)).includes(variable) || assignedIn(block).has(variable);
}

export abstract class Writer {
  protected readonly program: Program;
  protected readonly isLaw: boolean;
  private readonly names = new Map<Variable | Routine, string>();
  private taken: readonly string[] = [];

  protected abstract readonly idioms: Idioms;
  protected readonly natives: Natives = {};
  protected abstract readonly library: Library;
  protected abstract isReserved(name: string): boolean;
  protected abstract literal(expr: Extract<Expr, { kind: "literal" }>): Code;
  /** An operation that needs more than an idiom. Undefined leaves it to the idioms, and then to the helper of its name. */
  protected abstract special(expr: Operation): Code | undefined;
  protected abstract statement(stmt: Stmt): string[];
  /** A loop with the declaration of its counter, if the language can write the two as one. */
  protected abstract counted(start: StmtOf<"let">, loop: StmtOf<"loop">): string[] | undefined;

  constructor(program: Program) {
    this.program = program;
    this.isLaw = isLaw(program.integers);
  }

  /** Names what is outside all functions. `own` are names that the caller needs for itself. */
  protected nameGlobals(...own: string[]): void {
    this.taken = own;
    for (const routine of this.program.routines) if (routine.external) this.names.set(routine, routine.name);
    this.taken = [...this.taken, ...this.names.values()];
    const { entries, routines, globals } = this.program;
    for (const item of [...entries, ...routines.toReversed(), ...globals])
      if (!this.names.has(item)) this.declare(item);
  }

  /** A name in the language's own style. */
  protected styled(name: string): string {
    return name;
  }

  /** A name like `wanted` that is free here. It stays taken until the present block ends. */
  protected fresh(wanted: string): string {
    const base = this.styled(
      wanted
        .replace(/(?<=.)\$\d*$/, "")
        .replace(/[^A-Za-z\d_]/g, "_")
        .replace(/^(_+|(?=\d)|$)/, "v_"),
    ).replace(/__+/g, "_");
    const isBarred = (name: string): boolean => this.isReserved(name) || this.library.has(name);
    let name = isBarred(base) ? `${base.replace(/_$/, "")}_` : base;
    for (let count = 2; isBarred(name) || this.taken.includes(name); count++)
      name = `${/^[A-Z]/.test(base) && isBarred(base) ? "v" : ""}${base}${count}`;
    this.taken = [...this.taken, name];
    return name;
  }

  protected declare(item: Variable | Routine, wanted = item.name): string {
    this.names.set(item, this.fresh(wanted));
    return this.nameOf(item);
  }

  nameOf(item: Variable | Routine): string {
    const name = this.names.get(item);
    if (name === undefined) throw new TypeError(`${item.name} is used where it is not declared`);
    return name;
  }

  /** Runs `work` with a local copy of each global, whose old and new names it is given. */
  protected withCopies<T>(globals: readonly Variable[], work: (names: readonly (readonly [string, string])[]) => T): T {
    const names = globals.map((variable) => [this.nameOf(variable), this.declare(variable)] as const);
    const result = work(names);
    for (const [at, variable] of globals.entries()) this.names.set(variable, names[at][0]);
    return result;
  }

  /** Runs `work`, and frees the names that it took. */
  protected locally<T>(work: () => T): T {
    const outer = this.taken;
    const result = work();
    this.taken = outer;
    return result;
  }

  protected block(block: Block): string[] {
    return this.locally(() => {
      const lines: string[] = [];
      for (let at = 0; at < block.length; at++) {
        const [stmt, next] = [block[at], block[at + 1]];
        const counts =
          stmt.kind === "let" &&
          next?.kind === "loop" &&
          assignedIn(next.step).has(stmt.variable) &&
          !uses(block.slice(at + 2), stmt.variable);
        const joined = counts ? this.locally(() => this.counted(stmt as StmtOf<"let">, next)) : undefined;
        lines.push(...(joined ?? this.statement(stmt)));
        if (joined) at++;
      }
      return lines;
    });
  }

  protected code(expr: Expr): Code {
    if (expr.kind === "literal") return this.literal(expr);
    if (expr.kind === "variable") return atom(this.nameOf(expr.variable));
    const native = expr.kind === "call" && expr.routine.external && this.natives[expr.routine.name];
    if (native) return this.filled(native, expr.args);
    if (expr.kind === "call") return called(this.nameOf(expr.routine), this.passed(expr.args, expr.routine.effects));
    const idiom = this.idioms[expr.op];
    return expr.op === "promised"
      ? this.code(expr.args[0])
      : (this.special(expr) ?? (idiom ? this.filled(idiom, expr.args) : this.plain(expr)));
  }

  protected text(expr: Expr): string {
    return this.code(expr).text;
  }

  protected codes(exprs: readonly Expr[]): Code[] {
    return exprs.map((expr) => this.code(expr));
  }

  /** The arguments of a call, during which things may change. */
  protected passed(args: readonly Expr[], _changes: boolean): Code[] {
    return this.codes(args);
  }

  /** A whole number as the language's own kind of index. */
  protected index(expr: Expr): Code {
    return this.code(expr);
  }

  protected filled(idiom: Idiom, args: readonly Expr[]): Code {
    const [form, binds] = typeof idiom === "string" ? [idiom, undefined] : idiom;
    if (form === "$0") return this.code(args[0]);
    const text = form.replace(/([$#%])(\d)/g, (_, how, at) =>
      how === "#" ? tight(this.code(args[at])) : (how === "%" ? this.index(args[at]) : this.code(args[at])).text,
    );
    return { text, binds: binds ?? "atom" };
  }

  protected operator(name: string, left: Code, right: Code, spelling = name): Code {
    return infix(left, spelling, right, BINDINGS.get(name) as Binding);
  }

  protected helper(name: string, args: readonly Expr[]): Code {
    return called(name, this.codes(args));
  }

  /** The right side of a division. */
  protected divisor(expr: Expr): Code {
    return isNonZero(expr) ? this.code(expr) : this.helper("nonZero", [expr]);
  }

  /** A bit operator of JavaScript, which works on 32 bits, in a language whose own work on more. */
  protected on32Bits(expr: Operation, native: () => Code): Code {
    const [a, b] = expr.args;
    const isSmall = (side: Expr): boolean => fits(side) && isNatural(side);
    if (expr.op === "&" && expr.args.some(isSmall)) return native();
    if (expr.op.length === 1) return expr.args.every((side) => fits(side)) ? native() : called("int32", [native()]);
    if (isSmall(a) && fits(b, SHIFTS) && (expr.op !== "<<" || isNatural(expr))) return native();
    return this.helper(
      this.styled({ "<<": "shiftLeft32", ">>": "shiftRight32" }[expr.op as string] ?? "shiftUnsigned32"),
      expr.args,
    );
  }

  protected plain(expr: Operation): Code {
    const { op, args } = expr;
    if (BINDINGS.has(op)) return this.operator(op, this.code(args[0]), this.code(args[1]));
    const sign = { negate: "-", "~": "~", "!": "!" }[op as string];
    if (sign) return { text: sign + tight(this.code(args[0])), binds: op === "!" ? "not" : "unary" };
    if (op !== "?:") return this.helper(this.styled(op), args);
    const [test, yes, no] = this.codes(args);
    return { text: `${enclosed(test)} ? ${enclosed(yes)} : ${no.text}`, binds: "loose" };
  }

  /** `x += 1`, or `x = …`. */
  protected assignment({ variable, value }: StmtOf<"assign">, steps: boolean): string {
    const [name, { text, binds }] = [this.nameOf(variable), this.code(value)];
    const isOwn =
      isOp(value, "+", "-", "*") &&
      value.args[0].kind === "variable" &&
      value.args[0].variable === variable &&
      binds !== "atom";
    if (!isOwn) return `${name} = ${text}`;
    const change = this.text(value.args[1]);
    return steps && change === "1" && value.op !== "*"
      ? `${name}${value.op}${value.op}`
      : `${name} ${value.op}= ${change}`;
  }
}
