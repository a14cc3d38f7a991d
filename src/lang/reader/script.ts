// Source of our own, such as the prelude and the solvers, in the language of the rules. `$name(…)` is an operation of
// the form, and `$present(value)` a promise that it is not undefined.

import type { AnyNode } from "acorn";
import { call, constantOf, op, ref, typed } from "../form/build.js";
import {
  type Expr,
  isShared,
  newGlobal,
  newVariable,
  type Routine,
  sameType,
  type Type,
  type Variable,
} from "../form/form.js";
import { changesState, type Op } from "../form/operations.js";
import { Library } from "../library.js";
import { METHODS } from "../prelude/javascript.js";
import { Scopes } from "../scopes.js";
import { isFunction, type NodeOf, parseProgram } from "../syntax.js";
import { convert, kept, listOfItems } from "./convert.js";
import { evaluate } from "./expressions.js";
import { closureOf } from "./functions.js";
import { globalNamed } from "./globals.js";
import { kindOfType, NEVER, type Site, typeOf } from "./kinds.js";
import type { Assignable, Builtin, Stream, Unit, Value } from "./meanings.js";
import type { Reader } from "./reader.js";
import { rootScope } from "./scope.js";
import { itemNaming, kindOf, nameOf, pack, tupleOf, UNDEFINED, unpack } from "./values.js";

/**
 * What a script may use besides its own definitions. A type stands for a function that takes a value as one of that type.
 * A function makes the value anew in each reading, and may use the script's `own` definitions for it.
 */
export type External = Routine | Variable | Type | ((reader: Reader, own: (name: string) => Value) => Value);

/** `expr`, with kinds that later readings can add to. */
export function valueOfExpr(reader: Reader, expr: Expr, site: Site): Value {
  const { slot } = site.at(JSON.stringify(expr.type));
  if (slot.kind.is === "never") slot.kind = kindOfType(expr.type);
  return sameType(typeOf(slot.kind), expr.type)
    ? unpack(expr, slot.kind)
    : convert(reader, unpack(expr, kindOfType(expr.type)), slot.kind);
}

export function exprOf(reader: Reader, given: Value, type?: Type): Expr {
  const value = kept(reader, given);
  if (value.is === "scalar" && !type) return value.expr;
  const kind = type ? kindOfType(type) : kindOf(value);
  return pack(convert(reader, value, kind), kind);
}

const COMPARISONS: Readonly<Record<string, Op>> = { equal: "==", less: "<" };

function operation(reader: Reader, name: string): Builtin {
  const run = (args: readonly Value[], site: Site): Value => {
    const values = args.map((arg) => kept(reader, arg));
    if (name === "present") return values[0].is === "maybe" ? values[0].value : values[0];
    const common =
      name in COMPARISONS
        ? typeOf(values.map(kindOf).reduce((a, b) => reader.inference.joinCopy(a, b), NEVER))
        : undefined;
    const exprs = values.map((value) => exprOf(reader, value, common));
    const bits = /^cells(\d+)$/.exec(name)?.[1];
    if (bits) return valueOfExpr(reader, typed("cells", { kind: "cells", bits: Number(bits) as 8 }, ...exprs), site);
    const own = COMPARISONS[name] ?? (name as Op);
    const expr = exprs.length > 0 || own !== "ids" ? op(own, ...exprs) : typed(own, { kind: "ids" });
    if (!changesState(own)) return valueOfExpr(reader, expr, site);
    if (values[0]?.is === "list") reader.touch(values[0]);
    else reader.effects.oldest = 0;
    if (/^(idOf|read|skip|atEnd)/.test(own)) return valueOfExpr(reader, ref(reader.declare("value", expr)), site);
    reader.emit({ kind: "do", value: expr });
    return UNDEFINED;
  };
  return { is: "builtin", name, call: run };
}

function calling(reader: Reader, routine: Routine): Builtin {
  const run = (args: readonly Value[], site: Site): Value => {
    const value = call(
      routine,
      routine.params.map(({ type }, at) => exprOf(reader, args[at], type)),
    );
    if (routine.effects) reader.effects.oldest = 0;
    const each: Stream["each"] = (consume, [naming] = []) => {
      const variables = routine.results.map((type, at) =>
        newVariable(nameOf(itemNaming(naming, { origins: [] }, at)), type),
      );
      const body = reader.block(() =>
        consume(tupleOf(variables.map((variable, at) => valueOfExpr(reader, ref(variable), site.at(at))))),
      );
      reader.emit({ kind: "forEach", label: { name: "options" }, variables, value, body });
    };
    if (routine.generator) return { is: "stream", site, iterator: true, each };
    if (routine.results.length > 0)
      return valueOfExpr(reader, routine.effects ? ref(reader.declare("value", value)) : value, site);
    reader.emit({ kind: "do", value });
    return UNDEFINED;
  };
  return { is: "builtin", name: routine.name, call: run };
}

function global(variable: Variable, value: Value): Value | Assignable {
  if (variable.mutable) return { is: "assignable", variables: [variable], kind: kindOf(value) };
  return { ...value, expr: ref(variable), born: undefined } as Value;
}

/** Definitions with a blank line between them. Each is parsed when it is first used. */
export class Script {
  private readonly library: Library;
  private readonly externals: ReadonlyMap<string, External>;
  private readonly outer: Script | undefined;
  private readonly units = new Map<string, Unit>();

  constructor(source: string, externals: Readonly<Record<string, External | undefined>> = {}, outer?: Script) {
    this.library = new Library(source, /^(?:function\*?|const|let) ([\w$]+)/m);
    this.externals = new Map(
      Object.entries(externals).flatMap(([name, external]) => (external ? [[name, external]] : [])),
    );
    this.outer = outer;
  }

  lookUp(reader: Reader, name: string): Value | Assignable {
    const [text, external] = [this.library.get(name), this.externals.get(name)];
    if (text !== undefined) return reader.once(this.unitOf(text), () => this.defined(reader, name, this.unitOf(text)));
    if (typeof external === "function") return external(reader, (own) => this.lookUp(reader, own) as Value);
    if (external && "body" in external) return calling(reader, external);
    if (external && "serial" in external)
      return global(external, valueOfExpr(reader, ref(external), reader.root.at(external)));
    if (external)
      return {
        is: "builtin",
        name,
        call: ([value], site) => valueOfExpr(reader, exprOf(reader, value, external), site),
      };
    const found =
      this.outer?.lookUp(reader, name) ??
      (name.startsWith("$") ? operation(reader, name.slice(1)) : globalNamed(reader, name));
    if (!found) throw new TypeError(`the script has no ${name}`);
    return found;
  }

  private unitOf(text: string): Unit {
    const lines = text.split("\n");
    const commentAt = ({ loc }: AnyNode): string[] => {
      const isFirst = loc && lines[loc.start.line - 1].slice(0, loc.start.column).trim() === "";
      const above = isFirst ? lines.slice(0, loc.start.line - 1).map((line) => line.trim()) : [];
      return above.slice(above.findLastIndex((line) => !line.startsWith("//")) + 1).map((line) => line.slice(3));
    };
    const unit = this.units.get(text) ?? {
      scopes: new Scopes(parseProgram(text)),
      located: false,
      isOwn: true,
      commentAt,
    };
    this.units.set(text, unit);
    return unit;
  }

  private defined(reader: Reader, name: string, unit: Unit): Value | Assignable {
    const [node] = unit.scopes.program.body;
    const scope = rootScope(unit, reader.root.at(unit), (word) => this.lookUp(reader, word));
    if (isFunction(node)) return closureOf(scope, node);
    const { kind, declarations } = node as NodeOf<"VariableDeclaration">;
    const first = evaluate(reader, scope, declarations[0].init as AnyNode);
    // Such a function is written out where it is called.
    if (first.is === "closure") return first;
    const value = first.is === "struct" ? listOfItems(reader, first.items, scope.site.slot) : first;
    const initial = (value as { readonly expr: Expr }).expr;
    const isPlain =
      kind === "const" && !isShared(initial.type) && /^[a-z]/.test(name) && constantOf(initial) !== undefined;
    return isPlain ? value : global(newGlobal(name, initial, kind === "let", unit.commentAt?.(node)), value);
  }
}

/** A user's name as a script's variable, which none of the script's own can be. A program leaves out the `$` and `serial`. */
export function scriptName(name: string, serial: number | string): string {
  return `${name.replaceAll("$", "_")}$${serial}`;
}

/** Names for the types that a script converts to. */
export class Casts {
  readonly externals: Record<string, Type> = {};

  /** Source for the value of `code` as one of `type`. */
  to(type: Type, code: string): string {
    const name = `as${Object.keys(this.externals).length}`;
    this.externals[name] = type;
    return `${name}(${code})`;
  }
}

export const PRELUDE = new Script(METHODS);
