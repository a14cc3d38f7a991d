// The statements of C++ and JavaScript. In both, a generator is a function that hands each item to another, `visit`,
// and ends when that returns false.
import { constantOf, op, TRUE } from "../lang/form/build.js";
import type { Block, Call, Label, Routine, Stmt, StmtOf, Variable } from "../lang/form/form.js";
import { leaves, statementsIn } from "../lang/form/walk.js";
import { atom, called, indent, quoted } from "./code.js";
import { Writer } from "./writer.js";

export abstract class BracesWriter extends Writer {
  /** Whether `x++` can be written. */
  protected steps = true;
  private routine!: Routine;
  /** The loops around this place, the innermost last. One that is a function may have a flag for the end of the generator around it. */
  private loops: readonly {
    readonly label: Label;
    readonly isFunction?: boolean;
    readonly flag?: string | undefined;
  }[] = [];
  private readonly labels = new Map<Label, string>();

  /** The declaration of a variable, without its semicolon. */
  protected abstract declaration(stmt: StmtOf<"let">): string;
  /** The first line of a loop over a list, and the lines that its body starts with. */
  protected abstract loopOver(stmt: StmtOf<"forOf">): string[];
  protected abstract lambda(variables: readonly Variable[]): string;
  protected abstract flag(name: string): string;

  /** What each round of a loop starts with. */
  protected round(_loop?: StmtOf<"loop">): string[] {
    return [];
  }

  /** What comes before each way out of a function. */
  protected leaving(): string[] {
    return [];
  }

  protected body(routine: Routine): string[] {
    this.routine = routine;
    const ending = routine.generator
      ? ["return true;"]
      : routine.results.length > 0
        ? ['fail("a value is missing");']
        : [];
    return indent([...this.block(routine.body), ...(leaves(routine.body) ? [] : [...this.leaving(), ...ending])]);
  }

  private braced(head: string, lines: readonly string[]): string[] {
    const isShort =
      lines.length === 1 &&
      head.length + lines[0].length < 110 &&
      !/^(if|for|while|const|let|\/\/)|\n/.test(lines[0]) &&
      !/^\w+(<.*>)? \w+ =/.test(lines[0]);
    return isShort ? [`${head} ${lines[0]}`] : [`${head} {`, ...indent(lines), "}"];
  }

  private within(loop: BracesWriter["loops"][number], block: Block): string[] {
    const outer = this.loops;
    this.loops = [...outer, loop];
    const lines = this.block(block);
    this.loops = outer;
    return lines;
  }

  private looped(head: string, stmt: StmtOf<"loop" | "forOf">, first: readonly string[] = []): string[] {
    const { label, body } = stmt;
    const lines = [...this.round(stmt.kind === "loop" ? stmt : undefined), ...first, ...this.within({ label }, body)];
    return this.braced(this.labelled(label) + head, lines);
  }

  /** What goes before a statement whose body has been written. */
  private labelled(label: Label): string {
    const name = this.labels.get(label);
    return name ? `${name}: ` : "";
  }

  private loop(stmt: StmtOf<"loop">, start = ""): string[] {
    const isSimple = stmt.step.every(({ kind }) => kind === "assign" || kind === "do");
    const test = this.text(stmt.test);
    if (stmt.step.length === 0) return this.looped(`while (${test})`, stmt);
    if (isSimple) {
      const step = stmt.step.map((own) => this.statement(own)[0].slice(0, -1));
      return this.looped(`for (${start}; ${constantOf(stmt.test) === true ? "" : test}; ${step.join(", ")})`, stmt);
    }
    // The step comes at the start of each round but the first, so that `continue` leads to it.
    const flag = this.fresh("begun");
    const first = [...this.braced(`if (${flag})`, this.block(stmt.step)), `if (!(${test})) break;`];
    return this.looped(`for (${this.flag(flag)}; ; ${flag} = true)`, stmt, first);
  }

  protected counted(start: StmtOf<"let">, loop: StmtOf<"loop">): string[] | undefined {
    return loop.step.every(({ kind }) => kind === "assign") ? this.loop(loop, this.declaration(start)) : undefined;
  }

  private branches({ test, body, otherwise }: StmtOf<"if">, isChained = false): string[] {
    const head = `if (${this.text(test)})`;
    if (otherwise.length === 0) return this.braced(head, this.block(body));
    const arms = [this.braced(head, this.block(body)), this.braced("else", this.block(otherwise))];
    if (arms.every((lines) => lines.length === 1) && !isChained) return arms.flat();
    const [first, ...rest] =
      otherwise.length === 1 && otherwise[0].kind === "if"
        ? this.chained(otherwise[0])
        : ["{", ...indent(this.block(otherwise)), "}"];
    return [`${head} {`, ...indent(this.block(body)), `} else ${first}`, ...rest];
  }

  private chained(stmt: StmtOf<"if">): string[] {
    return stmt.otherwise.length > 0
      ? this.branches(stmt, true)
      : [`if (${this.text(stmt.test)}) {`, ...indent(this.block(stmt.body)), "}"];
  }

  /** Ends the generator that is being written, from within the functions that are its loops. */
  private quit(test: string): string[] {
    const flag = this.loops.findLast(({ isFunction }) => isFunction)?.flag;
    return this.braced(`if (${test})`, [...(flag ? [`${flag} = true;`] : []), "return false;"]);
  }

  private forEach({ label, variables, value, body }: StmtOf<"forEach">): string[] {
    const { routine, args } = value as Call;
    const inside = statementsIn(body);
    const yields = inside.some(({ kind }) => kind === "yield");
    const flag =
      yields && inside.some((stmt) => stmt.kind === "break" && stmt.label === label)
        ? this.fresh("stopped")
        : undefined;
    const given = this.passed(args, true);
    const visit = this.locally(() => {
      const head = this.lambda(variables);
      const last = body.at(-1);
      const stops =
        last?.kind === "if" &&
        last.otherwise.length === 0 &&
        last.body.length === 1 &&
        last.body[0].kind === "break" &&
        last.body[0].label === label;
      const ending: Stmt = { kind: "return", values: [stops ? op("!", last.test) : TRUE] };
      const whole = stops ? [...body.slice(0, -1), ending] : leaves(body) ? body : [...body, ending];
      const lines = [...this.round(), ...this.within({ label, isFunction: true, flag }, whole)];
      return atom([`${head} {`, ...indent(lines), "}"].join("\n"));
    });
    const { text } = called(this.nameOf(routine), [...given, visit]);
    if (flag) return [`${this.flag(flag)};`, `${text};`, ...this.quit(flag)];
    return yields ? this.quit(`!${text}`) : [`${text};`];
  }

  private jump({ kind, label }: StmtOf<"break" | "continue">): string {
    const innermost = this.loops.at(-1);
    if (this.loops.find((loop) => loop.label === label)?.isFunction) {
      // A jump to the end of a loop that is a function leaves the loops inside it too.
      return `return ${kind === "continue"};`;
    }
    if (innermost?.label === label) return `${kind};`;
    if (!this.labels.has(label)) this.labels.set(label, `to${this.labels.size}`);
    return `${kind} ${this.labels.get(label)};`;
  }

  protected statement(stmt: Stmt): string[] {
    switch (stmt.kind) {
      case "let":
        return [`${this.declaration(stmt as StmtOf<"let">)};`];
      case "assign":
        return [`${this.assignment(stmt as StmtOf<"assign">, this.steps)};`];
      case "do":
        return [`${this.text(stmt.value)};`];
      case "if":
        return this.branches(stmt);
      case "loop":
        return this.locally(() => this.loop(stmt));
      case "forOf":
        return this.locally(() => {
          const [head, ...first] = this.loopOver(stmt);
          return this.looped(head, stmt, first);
        });
      case "forEach":
        return this.forEach(stmt);
      case "block": {
        const lines = this.block(stmt.body);
        return [`${this.labelled(stmt.label)}{`, ...indent(lines), "}"];
      }
      case "break":
      case "continue":
        return [this.jump(stmt as StmtOf<"break">)];
      case "return":
        return [
          ...this.leaving(),
          this.routine.generator && stmt.values.length === 0
            ? "return true;"
            : `return${stmt.values.map((value) => ` ${this.text(value)}`).join("")};`,
        ];
      case "yield":
        return this.quit(`!${called("visit", this.passed(stmt.values, true)).text}`);
      case "stop":
        return [`fail(${quoted(stmt.text)});`];
      case "comment":
        return [`// ${stmt.text}`];
    }
  }
}
