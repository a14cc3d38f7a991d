// Words have no brackets, so a part that would tangle a sentence gets a letter, and is defined after it.
import { printExpr } from "../../../lang/print.js";
import { childrenOf, type Expr } from "../../../lang/tree.js";
import { boundNames, type Names } from "./facts.js";

const LETTERS = "PQRSTUVW";

function namesIn(expr: Expr): string[] {
  if (expr.kind === "name") return [expr.name];
  return [...(expr.kind === "arrow" ? boundNames(expr.params) : []), ...childrenOf(expr).flatMap(namesIn)];
}

/** `P`, or `P(v, i)`. */
export function applied(letter: string, args: readonly string[]): string {
  return args.length === 0 ? letter : `${letter}(${args.join(", ")})`;
}

export class Glossary {
  private readonly taken: Set<string>;
  private readonly labels = new Map<string, string>();
  private readonly definitions: string[] = [];
  private readonly notes = new Set<string>();
  private letters = 0;

  constructor(law: Expr) {
    this.taken = new Set(namesIn(law));
  }

  newLetter(): string {
    const round = Math.floor(this.letters / LETTERS.length);
    const letter = LETTERS[this.letters++ % LETTERS.length] + (round > 0 ? round + 1 : "");
    return this.taken.has(letter) ? this.newLetter() : letter;
  }

  /** A label for `expr`, which is defined as that label and then `predicate`. It shows the parameters that `expr` uses. */
  label(expr: Expr, names: Names, predicate: string): string {
    const params = names.paramsIn(expr);
    const key = JSON.stringify([printExpr(expr), params, predicate]);
    const known = this.labels.get(key);
    if (known) return known;
    const label = applied(this.newLetter(), params);
    this.labels.set(key, label);
    this.define(`${label} ${predicate}`);
    return label;
  }

  /** `sentence` has no capital and no full stop. */
  define(sentence: string): void {
    if (!this.definitions.includes(sentence)) this.definitions.push(sentence);
  }

  note(sentence: string): void {
    this.notes.add(sentence);
  }

  sentences(): string[] {
    const defined = this.definitions.map(
      (text, index) => `${index === 0 ? `Here ${text}` : text[0].toUpperCase() + text.slice(1)}.`,
    );
    return [...defined, ...this.notes];
  }
}
