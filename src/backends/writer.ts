// What the three languages share: names, parentheses, shared values and the layout of a function's body.

import type { OperationId } from "../lang/functions.js";
import { isTotal } from "../lang/optimize.js";
import { needsParentheses, PRECEDENCE } from "../lang/print.js";
import type { Application, Form, Scope, Term, Variable } from "../lang/terms.js";
import { boundBy, constant, isApplication, mentions } from "../lang/terms.js";
import type { BinaryOperator } from "../lang/tree.js";
import { namesOf } from "../lang/types.js";
import type { Integer } from "../rules/integer.js";
import { Ranges } from "./ranges.js";
import { rangeOfShape, type Unit } from "./unit.js";

/** An expression, with how loosely it binds. `loose` needs parentheses under every operator. */
export interface Code {
  readonly text: string;
  readonly binds: BinaryOperator | "atom" | "unary" | "not" | "loose";
}

/** A value that a scope names before its body. A `lazy` one is a function that computes it once. */
export interface Definition {
  readonly name: string;
  readonly term: Term;
  readonly code: string;
  readonly lazy: boolean;
}

/** A scope in a language's words. A name is undefined where the body does not use it. */
export interface Opened {
  readonly names: readonly (string | undefined)[];
  /** The fields of the first parameter, if it is taken apart. */
  readonly fields: readonly (string | undefined)[] | undefined;
  readonly definitions: readonly Definition[];
}

/** In a template, `$0` is the first argument as it is, and `#0` is it in parentheses unless it is an atom. */
export type Templates = Partial<Record<OperationId | Form, string | readonly [string, Code["binds"]]>>;

const LINE = 100;

export function atom(text: string): Code {
  return { text, binds: "atom" };
}

export function tight({ text, binds }: Code): string {
  return binds === "atom" ? text : `(${text})`;
}

/** As a part of a conditional. */
export function enclosed({ text, binds }: Code): string {
  return binds === "loose" ? `(${text})` : text;
}

export function infix(op: BinaryOperator, left: Code, right: Code, spelling: string = op): Code {
  const side = ({ text, binds }: Code, which: "left" | "right"): string => {
    const logical = op === "&&" || op === "||";
    const unary = { atom: false, unary: op === "**", not: !logical, loose: true };
    const needed = binds in unary ? unary[binds as "atom"] : needsParentheses(op, binds as BinaryOperator, which);
    return needed ? `(${text})` : text;
  };
  return { text: `${side(left, "left")} ${spelling} ${side(right, "right")}`, binds: op };
}

export abstract class Writer {
  protected readonly ranges = new Ranges();
  private readonly names = new Map<Variable, string>();
  private readonly lazy = new Set<Variable>();
  private taken: readonly string[] = [];

  protected abstract readonly templates: Templates;
  protected abstract isReserved(name: string): boolean;
  protected abstract literal(value: Integer | boolean | string): Code;
  /** An application that no template covers, or undefined for a plain operator or a call of the helper of its name. */
  protected abstract special(term: Application): Code | undefined;
  protected abstract helperName(op: OperationId | Form): string;
  protected abstract arrow(scope: Scope): Code;
  /** The statement that returns `value`; with a `test`, only if that holds. */
  protected abstract returning(value: string, test?: string): string;

  /** Works out the ranges of a unit's numbers, where `limit` stands in for the input's upper bound. */
  measure(unit: Unit, limit: number): void {
    const given = namesOf(unit.shape).map(({ shape }) => rangeOfShape(shape, limit));
    for (const { scope } of unit.draw ? [unit, unit.draw] : [unit]) this.ranges.add(scope, given);
  }

  /** A name like `wanted` that is free here. It stays taken until the current scope ends. */
  fresh(wanted: string): string {
    const base = wanted
      .replace(/[^A-Za-z\d_]/g, "_")
      .replace(/^_+/, "v_")
      .replace(/__+/g, "_");
    let name = base;
    for (let count = 1; this.isReserved(name) || this.taken.includes(name); count++) {
      name = count === 1 && this.isReserved(base) ? `${base}_` : `${base}${count + 1}`;
    }
    this.taken = [...this.taken, name];
    return name;
  }

  /** Gives a variable outside all scopes its name. */
  declare(variable: Variable, name: string): void {
    this.names.set(variable, name);
  }

  /** Runs `work`, and frees the names that it took. */
  locally<T>(work: () => T): T {
    const outer = this.taken;
    const result = work();
    this.taken = outer;
    return result;
  }

  /** Names a scope's variables for `write`, which writes its body. With `all`, the unused ones too. */
  open<T>(scope: Scope, write: (opened: Opened) => T, all = false): T {
    return this.locally(() => {
      const used = mentions({ kind: "arrow", type: scope.body.type, ...scope });
      for (const variable of boundBy(scope.params)) {
        if (all || used.has(variable)) this.names.set(variable, this.fresh(variable.name));
        else this.names.delete(variable);
      }
      const nameOf = (variable: Variable): string | undefined => this.names.get(variable);
      const [names, fields] = [scope.params.map(nameOf), scope.params[0]?.fields?.map(nameOf)];
      const definitions = scope.shared.map(({ variable, term }) => {
        // Computing it early must not bring on a fault that the law would have passed by.
        const lazy = !isTotal(term) || [...mentions(term)].some((other) => this.lazy.has(other));
        if (lazy) this.lazy.add(variable);
        const name = this.fresh(this.variableName(variable.name));
        this.names.set(variable, name);
        return { name, term, code: this.code(term).text, lazy };
      });
      return write({ names, fields, definitions });
    });
  }

  code(term: Term): Code {
    if (term.kind === "literal") return this.literal(term.value);
    if (term.kind === "arrow") return this.arrow(term);
    if (term.kind === "variable")
      return atom(`${this.names.get(term.variable)}${this.lazy.has(term.variable) ? "()" : ""}`);
    return this.special(term) ?? this.byTemplate(term) ?? this.plain(term);
  }

  /** The statements that return `body`. A long one is split into its cases. */
  statements(body: Term): string[] {
    const { text } = this.code(body);
    if (text.length <= LINE || !isApplication(body, "?:", "||", "&&")) return [this.returning(text)];
    const [first, second, third] = body.args;
    if (body.op === "?:")
      return [this.returning(this.code(second).text, this.code(first).text), ...this.statements(third)];
    const sides = (term: Term): Term[] => (isApplication(term, body.op) ? term.args.flatMap(sides) : [term]);
    const all = sides(body);
    const early = this.code(constant(body.op === "||")).text;
    const test = (term: Term): string => this.code(body.op === "||" ? term : { ...body, op: "!", args: [term] }).text;
    return [
      ...all.slice(0, -1).map((term) => this.returning(early, test(term))),
      ...this.statements(all[all.length - 1]),
    ];
  }

  protected variableName(name: string): string {
    return name;
  }

  protected isNatural(term: Term): boolean {
    return this.ranges.of(term).low >= 0;
  }

  protected list(terms: readonly Term[]): string {
    return terms.map((term) => this.code(term).text).join(", ");
  }

  protected call(name: string, args: readonly Term[]): Code {
    return atom(`${name}(${this.list(args)})`);
  }

  protected operator(op: BinaryOperator, [left, right]: readonly Term[], spelling?: string): Code {
    return infix(op, this.code(left), this.code(right), spelling);
  }

  private byTemplate({ op, args }: Application): Code | undefined {
    const template = this.templates[op];
    if (template === undefined) return undefined;
    const [form, binds] = typeof template === "string" ? [template, "atom" as const] : template;
    const codes = args.map((arg) => this.code(arg));
    return {
      text: form.replace(/([$#])(\d)/g, (_, how, at) => (how === "#" ? tight(codes[at]) : codes[at].text)),
      binds,
    };
  }

  private plain({ op, args }: Application): Code {
    if (op in PRECEDENCE) return this.operator(op as BinaryOperator, args);
    const sign = { negate: "-", "~": "~", "!": "!" }[op as string];
    if (sign) return { text: `${sign}${tight(this.code(args[0]))}`, binds: "unary" };
    if (op !== "?:") return this.call(this.helperName(op), args);
    const [test, yes, no] = args.map((arg) => this.code(arg));
    return { text: `${enclosed(test)} ? ${enclosed(yes)} : ${enclosed(no)}`, binds: "loose" };
  }
}

export function numeral(text: string): Code {
  return { text, binds: text.startsWith("-") ? "unary" : "atom" };
}

export function indent(lines: readonly string[], by: string): string[] {
  return lines.flatMap((line) => line.split("\n")).map((line) => by + line);
}

/** `items`, parted by `between`, in lines of a readable width. */
export function wrapped(items: readonly (string | number)[], between: string): string[] {
  const lines: string[] = [];
  let line = "";
  for (const item of items) {
    if (line !== "" && line.length + String(item).length > LINE) {
      lines.push(line.trimEnd());
      line = "";
    }
    line += `${item}${between}`;
  }
  return [...lines, line.trimEnd()];
}
