// Puts a phrase where it cannot be misread: as it is, in parentheses, or under a letter.
import type { Expr, ExprOf, Pattern } from "../../../lang/tree.js";
import type { Names } from "./facts.js";
import type { Glossary } from "./glossary.js";
import { FROM_ZERO, type Phrase, Reach } from "./phrases.js";

/** The most letters that stand in parentheses. */
const SHORT = 32;

function patternText(pattern: Pattern | null | undefined): string {
  return typeof pattern === "string" ? pattern : pattern ? `(${pattern.map(patternText).join(", ")})` : "_";
}

/** The wording of one place in a law. Nouns and clauses hold each other, and meet here. */
export abstract class Speaker {
  readonly glossary: Glossary;
  readonly names: Names;

  constructor(glossary: Glossary, names: Names) {
    this.glossary = glossary;
    this.names = names;
  }

  abstract noun(expr: Expr): Phrase;
  /** That `expr` is true, for a place where nothing else could be taken for a part of it. */
  abstract clause(expr: Expr): string;
  /** The speaker for the arrow that is an argument of `call`. */
  abstract inside(call: ExprOf<"call">): Speaker;

  lettered(expr: Expr, { text }: Phrase): Phrase {
    return { text: this.glossary.label(expr, this.names, `is ${text}`), reach: Reach.atom };
  }

  /** `expr` as a phrase that reaches no further than `limit`. */
  within(limit: Reach, expr: Expr, phrase: Phrase = this.noun(expr)): Phrase {
    const { text, reach, operator } = phrase;
    if (reach <= limit) return phrase;
    const isShort = reach < Reach.clausal && text.length <= SHORT && !text.includes("(");
    return operator || isShort ? { text: `(${text})`, reach: Reach.atom } : this.lettered(expr, phrase);
  }

  /** As one side of "is". */
  side(expr: Expr): string {
    return this.within(Reach.infix, expr).text;
  }

  /** A template of `phrases.ts`, filled in. */
  filled(template: string, args: readonly Expr[]): Phrase {
    const isInfix = /^[$@]/.test(template);
    let reach: Reach = Reach.closed;
    const text = template.replace(/([$@])(\d)/g, (_, mark: string, place: string, at: number) => {
      const isLast = at + 2 === template.length;
      const isGlued = template[at - 1] === "-";
      const limit = isGlued ? Reach.atom : isLast && !isInfix ? Reach.binding : Reach.closed;
      const arg = this.within(limit, args[Number(place) - 1]);
      if (isLast) reach = Math.max(arg.reach, mark === "$" ? Reach.open : Reach.closed) as Reach;
      return arg.text;
    });
    return { text, reach: isInfix ? Reach.infix : reach };
  }

  /** "v in a", or with a `noun` "items v in a", for the arrow of `call`, whose item is its parameter number `first`. */
  items({ args: [list, step] }: ExprOf<"call">, noun = "", first = 0): string {
    const [item, index] = (step as ExprOf<"arrow">).params.slice(first);
    if (index) this.glossary.note(FROM_ZERO);
    const place = index ? ` at index ${patternText(index)}` : "";
    return `${item ? `${noun} ${patternText(item)}`.trimStart() : noun || "items"}${place} in ${this.within(Reach.open, list).text}`;
  }

  /** What to call a parameter of an arrow. */
  nameOf(param: Pattern | undefined): string {
    return param ? patternText(param) : this.glossary.newLetter();
  }
}

export function bodyOf({ args }: ExprOf<"call">): Expr {
  return (args.find((arg) => arg.kind === "arrow") as ExprOf<"arrow">).body;
}
