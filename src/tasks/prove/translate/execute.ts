// Runs routines of the typed form on an unknown position.
import { constantOf, isOp } from "../../../lang/form/build.js";
import type { Block, Call, Expr, Label, Operation, Routine, Stmt, StmtOf, Variable } from "../../../lang/form/form.js";
import { changesState } from "../../../lang/form/operations.js";
import { less, ONE, plus, ZERO } from "../terms/arithmetic.js";
import { and, not, or } from "../terms/logic.js";
import { bool, FALSE, int, type SmtTerm, TRUE } from "../terms/term.js";
import { compare, hasItem, itemAt, itemsOf, lengthOf } from "./lists.js";
import { type Loop, runAcross, runLoop, unroll } from "./loops.js";
import { type Hazard, Machine, NeedsUnrolling } from "./machine.js";
import { realOf } from "./numbers.js";
import { operate, perform } from "./operations.js";
import { type Cell, either, fixedItems, listed, type Sequence, type Value } from "./values.js";

const MAX_CALL_DEPTH = 24;

/** Gives the value of a call in its own way, or undefined to have the routine's body run. */
export type Natives = (machine: Machine, routine: Routine, args: readonly Value[]) => Value | undefined;

export type Consumer = (values: readonly Value[]) => void;

/** One call. */
interface Frame {
  readonly variables: Map<Variable, Value | Cell>;
  readonly targets: Map<Label, { readonly break: object; continue?: object }>;
  readonly result: Cell | undefined;
  readonly consume: Consumer | undefined;
  readonly depth: number;
}

function newFrame(depth: number, result?: Cell, consume?: Consumer): Frame {
  return { variables: new Map(), targets: new Map(), result, consume, depth };
}

export class Execution {
  readonly machine: Machine;
  private readonly natives: Natives | undefined;
  private readonly globals = new Map<Variable, Value>();

  constructor(machine: Machine, natives?: Natives) {
    this.machine = machine;
    this.natives = natives;
  }

  /** What `routine` returns. A generator hands what it yields to `consume`, where it yields it. */
  call(routine: Routine, args: readonly Value[], consume?: Consumer, depth = 0): Value {
    const { machine } = this;
    const native = this.natives?.(machine, routine, args);
    if (native) return native;
    if (depth > MAX_CALL_DEPTH) machine.refuse("this recursion has no small bound");
    const { line } = machine;
    const result = routine.generator ? undefined : machine.declare("result", { kind: "unknown", loop: routine });
    const frame = newFrame(depth, result, consume);
    machine.until(frame, () => {
      for (const [at, param] of routine.params.entries()) this.bind(frame, param, args[at]);
      this.run(frame, routine.body);
    });
    if (!result || routine.results.length === 0) return TRUE;
    if (machine.path === FALSE)
      machine.refuse((machine.occurrences.at(-1) as Hazard | undefined)?.reason ?? "this gives no value");
    const value = machine.store.get(result) as Value;
    machine.store.delete(result);
    machine.line = line;
    return value;
  }

  private bind({ variables }: Frame, variable: Variable, value: Value): void {
    variables.set(variable, variable.mutable ? this.machine.declare(variable.name, value) : value);
  }

  private read(frame: Frame, variable: Variable): Value {
    const { machine, globals } = this;
    const { initial } = variable;
    if (initial && !globals.has(variable))
      globals.set(
        variable,
        machine.makeLasting(() => this.evaluate(frame, initial)),
      );
    const held = (initial ? globals.get(variable) : frame.variables.get(variable)) as Value | Cell;
    return "serial" in held ? (machine.store.get(held) as Value) : held;
  }

  private test(frame: Frame, expr: Expr): SmtTerm {
    return this.machine.known(this.evaluate(frame, expr));
  }

  private evaluate(frame: Frame, expr: Expr): Value {
    this.machine.step();
    if (expr.kind === "variable") return this.read(frame, expr.variable);
    if (expr.kind === "call") return this.called(frame, expr);
    if (expr.kind === "op") return this.operation(frame, expr);
    const { value, type } = expr;
    if (typeof value !== "string")
      return typeof value === "boolean" ? bool(value) : type.kind === "real" ? realOf(Number(value)) : int(value);
    const letters = value.split("").map((letter) => int(letter.charCodeAt(0)));
    return type.kind === "letter" ? letters[0] : listed(letters);
  }

  private called(frame: Frame, { routine, args }: Call, consume?: Consumer): Value {
    return this.call(
      routine,
      args.map((arg) => this.evaluate(frame, arg)),
      consume,
      frame.depth + 1,
    );
  }

  private operation(frame: Frame, expr: Operation): Value {
    const { machine } = this;
    const { op, args } = expr;
    const [a, b, c] = args;
    if (op === "&&" || op === "||") {
      const first = this.test(frame, a);
      const second = machine.where(op === "&&" ? first : not(first), () => this.test(frame, b)) ?? bool(op === "||");
      return (op === "&&" ? and : or)(first, second);
    }
    if (op === "?:") {
      const test = this.test(frame, a);
      const [yes, no] = [b, c].map((arm, at) =>
        machine.where(at === 0 ? test : not(test), () => this.evaluate(frame, arm)),
      );
      return yes && no ? either(test, yes, no) : (yes ?? no ?? machine.refuse("this gives no value"));
    }
    if (op === "given") {
      machine.exclude(not(this.test(frame, a)), "a value here may be missing");
      return this.evaluate(frame, b);
    }
    // Whether an item is there can be said also of a list whose order is not known.
    if ((op === ">=" || op === "<") && isOp(a, "indexOf") && constantOf(b) === 0) {
      const [list, wanted] = a.args.map((arg) => this.evaluate(frame, arg));
      const isThere = hasItem(machine, machine.contentsOf(list), (item) => compare(machine, item, wanted)[1]);
      return op === "<" ? not(isThere) : isThere;
    }
    return (changesState(op) ? perform : operate)(
      machine,
      expr,
      args.map((arg) => this.evaluate(frame, arg)),
    );
  }

  private run(frame: Frame, block: Block): void {
    const { machine } = this;
    for (const stmt of block) {
      if (machine.path === FALSE) return;
      machine.line = stmt.line ?? machine.line;
      const done = machine.attempt(() => {
        this.statement(frame, stmt);
        return true;
      });
      if (!done) machine.leave();
    }
  }

  /** Runs one round of a loop's body, to its end or its `continue`. */
  private body(frame: Frame, { label, body }: StmtOf<"loop" | "forOf" | "forEach">, exit: object): void {
    const targets = { break: exit, continue: {} };
    frame.targets.set(label, targets);
    this.machine.until(targets.continue, () => this.run(frame, body));
  }

  private loop(frame: Frame, stmt: StmtOf<"loop">, exit: object): void {
    const { machine } = this;
    const round = (): void => {
      machine.line = stmt.line ?? machine.line;
      machine.fork(not(this.test(frame, stmt.test)), () => machine.jump(exit));
      this.body(frame, stmt, exit);
      this.run(frame, stmt.step);
      machine.line = stmt.line ?? machine.line;
    };
    runLoop(machine, { code: stmt, exit, round });
  }

  private loopOver(frame: Frame, stmt: StmtOf<"forOf">, exit: object): void {
    const { machine } = this;
    const list = this.evaluate(frame, stmt.value);
    const contents = (): Sequence => machine.contentsOf(list);
    const visit = (item: Value, index: Value): void => {
      this.bind(frame, stmt.item, item);
      this.bind(frame, stmt.index, index);
      this.body(frame, stmt, exit);
    };
    const first = contents();
    if (first.kind === "indexed" || fixedItems(first)) {
      const counter = machine.declare(stmt.index.name, ZERO);
      const round = (): void => {
        const index = machine.store.get(counter) as SmtTerm;
        machine.fork(not(less(index, lengthOf(machine, contents()))), () => machine.jump(exit));
        if (machine.path === FALSE) return;
        machine.store.set(counter, plus(index, ONE));
        visit(itemAt(machine, contents(), index), index);
      };
      (first.kind === "indexed" ? runLoop : unroll)(machine, { code: stmt, exit, round });
      return;
    }
    let index: Value = ZERO;
    for (const item of itemsOf(machine, first)) {
      if (machine.path === FALSE) return;
      if (item.counters.length > 0) index = { kind: "unknown", loop: stmt };
      const loop: Loop = { code: stmt, exit: {}, round: () => visit(item.value, index) };
      if (item.counters.length > 0) runAcross(machine, loop, item);
      else machine.fork(item.guard, loop.round);
      if (index.kind === undefined) index = plus(index, lengthOf(machine, { kind: "listed", items: [item] }));
      if (machine.path !== FALSE && list.kind === "reference" && list.cases.length === 1 && contents() !== first)
        machine.refuse("this changes a list of no fixed length while a loop goes through it");
    }
  }

  private statement(frame: Frame, stmt: Stmt): void {
    const { machine } = this;
    const exit = {};
    switch (stmt.kind) {
      case "let":
        this.bind(frame, stmt.variable, this.evaluate(frame, stmt.value));
        break;
      case "assign": {
        if (stmt.variable.initial) machine.refuse("this changes something that outlives the call");
        const value = this.evaluate(frame, stmt.value);
        machine.store.set(frame.variables.get(stmt.variable) as Cell, value);
        break;
      }
      case "do":
        this.evaluate(frame, stmt.value);
        break;
      case "if":
        machine.fork(
          this.test(frame, stmt.test),
          () => this.run(frame, stmt.body),
          () => this.run(frame, stmt.otherwise),
        );
        break;
      case "block":
        frame.targets.set(stmt.label, { break: exit });
        machine.until(exit, () => this.run(frame, stmt.body));
        break;
      case "loop":
        machine.until(exit, () => this.loop(frame, stmt, exit));
        break;
      case "forOf":
        machine.until(exit, () => this.loopOver(frame, stmt, exit));
        break;
      case "forEach": {
        const consume: Consumer = (values) => {
          for (const [at, variable] of stmt.variables.entries()) this.bind(frame, variable, values[at]);
          this.body(frame, stmt, exit);
        };
        machine.until(exit, () => this.called(frame, stmt.value as Call, consume));
        break;
      }
      case "break":
      case "continue":
        machine.jump(frame.targets.get(stmt.label)?.[stmt.kind] as object);
        break;
      case "return": {
        const [value] = stmt.values.map((own) => this.evaluate(frame, own));
        if (value && frame.result) machine.store.set(frame.result, value);
        machine.jump(frame);
        break;
      }
      case "yield":
        frame.consume?.(stmt.values.map((own) => this.evaluate(frame, own)));
        break;
      case "stop":
        machine.refuse(stmt.text);
    }
  }
}

/** What `work` gives on a new machine, and what occurred meanwhile. Undefined stands for a result that no path reaches. */
export function executed<T>(
  isExact: boolean,
  work: (execution: Execution) => T,
  natives?: Natives,
): [T | undefined, Machine] {
  for (const unrolled = new Set<object>(); ; ) {
    const machine = new Machine(isExact, unrolled);
    try {
      return [machine.attempt(() => work(new Execution(machine, natives))), machine];
    } catch (error) {
      if (!(error instanceof NeedsUnrolling)) throw error;
      if (unrolled.has(error.loop)) machine.refuse("this reads what a loop of unbounded length has added up");
      unrolled.add(error.loop);
    }
  }
}
