// Turns a law into nested closures. No arrow calls itself, so each variable needs only one cell.
import type { Integer } from "../rules/integer.js";
import { formatPosition, shorten } from "../rules/print.js";
import { Fault, LawError } from "./errors.js";
import { OPERATIONS, type Operation, type OperationId } from "./functions.js";
import type { Law } from "./law.js";
import type { List } from "./lists.js";
import { optimize } from "./optimize.js";
import type { Application, Scope, Term, Variable } from "./terms.js";
import type { Type, Value } from "./types.js";
import { typeLaw } from "./typing.js";

export interface Surroundings {
  /** The Grundy value of one part of a sum. It throws a `Fault` where there is none. */
  readonly grundy?: ((part: Value) => Integer) | undefined;
  /** Called now and then in a long evaluation, which it may end by throwing. */
  readonly check?: (() => void) | undefined;
  /** What to convert the law's value to: `BOOL` or `INT`. */
  readonly result?: Type | undefined;
}

type Thunk = () => Value;

interface Cell {
  value: Value | undefined;
  /** For a shared value. */
  compute?: Thunk;
}

const CHECK_EVERY = 2 ** 14;

class Compiler {
  private readonly cells = new Map<Variable, Cell>();
  private readonly surroundings: Surroundings;
  private calls = 0;
  /** The operation that ran last, which is the one at fault if a `Fault` is thrown. */
  running: Term | undefined;

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  cell(variable: Variable): Cell {
    if (!this.cells.has(variable)) this.cells.set(variable, { value: undefined });
    return this.cells.get(variable) as Cell;
  }

  /** The body of a scope, to be run once its parameters are set. */
  body({ shared, body }: Scope): Thunk {
    const cells = shared.map(({ variable, term }) => Object.assign(this.cell(variable), { compute: this.term(term) }));
    const run = this.term(body);
    if (cells.length === 0) return run;
    return () => {
      for (const cell of cells) cell.value = undefined;
      return run();
    };
  }

  private arrow(scope: Scope): (...args: Value[]) => Value {
    const [first, second = { value: undefined }, third = { value: undefined }] = scope.params.map((param) =>
      this.cell(param),
    );
    const fields = (scope.params[0].fields ?? []).map((field) => this.cell(field));
    const run = this.body(scope);
    return (a, b, c) => {
      if (++this.calls === CHECK_EVERY) {
        this.calls = 0;
        this.surroundings.check?.();
      }
      first.value = a;
      second.value = b;
      third.value = c;
      for (let index = 0; index < fields.length; index++) fields[index].value = (a as List)[index];
      return run();
    };
  }

  private term(term: Term): Thunk {
    if (term.kind === "apply") return this.application(term);
    if (term.kind === "variable") {
      const cell = this.cell(term.variable);
      const { compute } = cell;
      return compute ? () => (cell.value ??= compute()) : () => cell.value as Value;
    }
    const value = term.kind === "literal" ? term.value : (this.arrow(term) as unknown as Value);
    return () => value;
  }

  private application(term: Application): Thunk {
    const args = term.args.map((arg) => this.term(arg));
    const [a, b, c] = args;
    switch (term.op) {
      case "&&":
        return () => a() && b();
      case "||":
        return () => a() || b();
      case "?:":
        return () => (a() ? b() : c());
      case "==":
        return () => a() === b();
      case "!=":
        return () => a() !== b();
      case "field":
        return () => (a() as List)[b() as number];
      case "array": {
        const items = (): List => args.map((arg) => arg());
        const table = term.args.every((arg) => arg.kind === "literal") ? items() : undefined;
        return table ? () => table : items;
      }
      default:
        return this.operation(
          term,
          (term.op === "grundy" && this.surroundings.grundy) || OPERATIONS[term.op].run,
          args,
        );
    }
  }

  private operation(term: Application, run: Operation["run"], [a, b, c]: readonly Thunk[]): Thunk {
    const check = OPERATIONS[term.op as OperationId].slow && this.surroundings.check;
    return () => {
      const first = a();
      const second = b?.();
      const third = c?.();
      this.running = term;
      if (check) check();
      return third === undefined ? run(first, second) : run(first, second, third);
    };
  }
}

/** A function that evaluates `law` at a normalised position, exactly. It throws a `LawError` where there is no value. */
export function compileLaw(law: Law, surroundings: Surroundings = {}): (position: unknown) => Value {
  const scope = optimize(typeLaw(law.expr, law.shape, surroundings.result));
  const compiler = new Compiler(surroundings);
  const cells = scope.params.map((param) => compiler.cell(param));
  const run = compiler.body(scope);
  const apart = law.shape.kind === "tuple";
  return (position) => {
    for (let index = 0; index < cells.length; index++)
      cells[index].value = (apart ? (position as List)[index] : position) as Value;
    try {
      return run();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const fault = new Fault(error.reason, compiler.running?.at, error.tooLarge);
      throw new LawError(law.text, fault, shorten(formatPosition(law.shape, position), 60));
    }
  };
}
