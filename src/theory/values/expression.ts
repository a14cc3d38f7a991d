import { counted, shorten } from "../../rules/print.js";
import { Dyadic, MAX_BITS } from "./dyadic.js";
import { FUNCTIONS, type GameFunction, signature } from "./functions.js";
import { Scanner } from "./scanner.js";
import type { Compact } from "./store.js";

export const MAX_NESTING = 500;
const MAX_POWER_OF_UP = 1000;

/** One step of a stack machine. */
export type Step =
  | ({ readonly op: "compact" } & Compact)
  /** ↑ⁿ, or ↑ + ↑² + … + ↑ⁿ. */
  | { readonly op: "power" | "powersTo"; readonly n: number }
  | { readonly op: "negate" | "tiny" }
  /** `refuse` points at the call. */
  | { readonly op: "call"; readonly called: GameFunction; readonly refuse: (cause: string) => never }
  /** `{left | right}` of that many values. */
  | { readonly op: "braces"; readonly left: number; readonly right: number }
  | { readonly op: "sum"; readonly count: number }
  /** `{G, H, … | -G, -H, …}` of that many values. */
  | { readonly op: "switch"; readonly count: number };

/** How one value stands to another. `<>` is "confused with". */
export type Relation = "<" | ">" | "==" | "<>";

/** For each comparison, the relations in which it holds. */
export const COMPARISONS: Readonly<Record<string, readonly Relation[]>> = {
  "==": ["=="],
  "!=": ["<", ">", "<>"],
  "<=": ["<", "=="],
  ">=": [">", "=="],
  "<": ["<"],
  ">": [">"],
  "<>": ["<>"],
  "<|": ["<", "<>"],
  "|>": [">", "<>"],
};

const COMPARISON = /[=!<>]=|<[>|]|\|>|[<>≤≥≠]/y;
const SIGNS: Readonly<Record<string, string>> = { "≤": "<=", "≥": ">=", "≠": "!=" };
const SWITCH = /\+-|±/y;
const INTEGER = / *(\d+(?:_\d+)*)(?:e(\d+)| *\^ *(\d+))?/y;
/** After a power: another follows, or one came before it, as in 1^2^3, whose first ^ was read as an up. */
const IN_CHAIN = /(?= *\^ *\d)|(?<=\d *\^ *[\d_]+ *\^ *\d+)/y;
/** A name before a parenthesis, but not the end of a literal such as vTiny(2). */
const CALL = /(?![a-z]*[tm]iny *\()[a-z]{2,}(?= *\()/iy;
const UP = / *(?:[\^↑⇑]|[uU][pP])/y;
const DOWN = / *(?:v(?!(?!v|star)[a-z])|[↓⇓]|[dD]own|DOWN)/y;
const STAR = / *(?:\*|star)/iy;

/** The steps leave one value, or the two sides of `comparison`. */
export interface Expression {
  readonly steps: readonly Step[];
  readonly comparison: string | undefined;
  /** One for each value that could mean something else. */
  readonly warnings: readonly string[];
}

/** How a number with ups or a star is read, and what else its writer may have meant, if anything. */
function otherReading(number: string, rest: string): string | undefined {
  const [, base, exponent] = /^(.*?) *\^ *(\d+)$/.exec(number) ?? [];
  const star = /^\* *(\d.*)?$/.exec(rest);
  const sum = `is read as ${number} + ${rest}`;
  const product = star?.[1] ? `, not as the product of ${number} and ${star[1]}` : "";
  // CGSuite prints 13 + 3·↑ + *8 as 13^3*8.
  if (base && (star || / \^\d/.test(number))) {
    return `${rest ? sum : "is read as a power"}${product}. For ups, write ${base} + ^${exponent}${rest}`;
  }
  if (product) return `${sum}${product}. There is no multiplication sign: for that, write times(G, H)`;
  if (/[.e]/.test(number) && /^\^ *\d/.test(rest))
    return `${sum}, not as a power. Only plain digits can be raised to one`;
  return /^(up|down)/i.test(rest)
    ? `${sum}, not as a multiple. For that, write the count last, as in ^3 or v3`
    : undefined;
}

/** Reads values in CGSuite's notation, their sums, differences and functions, and at most one comparison. */
export function parseExpression(text: string): Expression {
  return new Parser(text).expression();
}

class Parser {
  private readonly input: Scanner;
  private readonly steps: Step[] = [];
  private readonly warnings = new Set<string>();
  private depth = 0;

  constructor(text: string) {
    this.input = new Scanner(text);
  }

  expression(): Expression {
    const { input } = this;
    this.sum();
    const sign = input.take(COMPARISON);
    if (sign) this.sum();
    if (input.sees(COMPARISON)) input.fail("an expression has one comparison at most");
    if (input.sees(/=/y)) input.fail("write == to compare");
    if (input.sees(/\|/y)) input.fail('options go in braces, as in {1|0}; "confused with" is <>');
    if (!input.done) input.expected("+, - or a comparison");
    return { steps: this.steps, comparison: sign && (SIGNS[sign] ?? sign), warnings: [...this.warnings] };
  }

  /** As in CGSuite, `3+-1` is 3 plus the switch ±1, and `3 + -1` is 2. */
  private sum(): void {
    let count = 0;
    for (let sign: string | undefined = "+"; sign; count++) {
      this.term();
      if (sign === "-") this.steps.push({ op: "negate" });
      sign = this.input.sees(SWITCH) ? "+" : this.input.take(/[+-]/y);
    }
    if (count > 1) this.steps.push({ op: "sum", count });
  }

  private term(): void {
    const { input, steps } = this;
    if (++this.depth > MAX_NESTING) input.fail(`this is nested more than ${MAX_NESTING} deep`, input.next());
    if (input.take(SWITCH)) {
      if (input.sees(/\{/y)) steps.push({ op: "switch", count: this.braces(true) });
      else {
        this.term();
        steps.push({ op: "switch", count: 1 });
      }
    } else if (input.take(/-(?! *\d)/y)) {
      this.term();
      steps.push({ op: "negate" });
    } else if (input.take(/\+/y)) this.term();
    else if (input.sees(/\{/y)) this.braces(false);
    else if (input.sees(/\(/y)) this.parentheses();
    else if (input.sees(CALL)) this.call();
    else this.literal();
    this.depth--;
  }

  private call(): void {
    const { input } = this;
    const start = input.next();
    const refuse = (cause: string): never => input.fail(cause, start);
    const word = input.take(CALL) ?? "";
    const called =
      FUNCTIONS.find(({ name }) => name.toLowerCase() === word.toLowerCase()) ??
      refuse(`there is no function ${shorten(word, 40)}. These exist: ${FUNCTIONS.map(signature).join(", ")}`);
    input.take(/\(/y);
    const count = input.sees(/\)/y) ? 0 : this.options();
    if (!input.take(/\)/y)) input.expected(`a comma or ) in the ${called.name} of column ${start + 1}`);
    const wanted = called.parameters.length;
    if (count !== wanted) refuse(`${signature(called)} takes ${counted(wanted, "value")}, not ${count}`);
    this.steps.push({ op: "call", called, refuse });
  }

  private parentheses(): void {
    const open = this.input.next();
    if (!this.input.take(/\(/y)) this.input.expected("(");
    this.sum();
    if (!this.input.take(/\)/y)) this.input.expected(`) to close the ( of column ${open + 1}`);
  }

  /** A form, or after `+-` also a list of values. Gives how many values it leaves. More bars bind more loosely. */
  private braces(mayBeList: boolean): number {
    const { input } = this;
    const open = input.next();
    input.take(/\{/y);
    const waiting: { bars: number; left: number }[] = [];
    let count = this.options();
    for (;;) {
      const at = input.next();
      const bars = input.take(/\|+/y)?.length ?? Infinity;
      if (bars === Infinity && !input.take(/\}/y)) input.expected(`a comma, | or } in the { of column ${open + 1}`);
      if (bars === Infinity && waiting.length === 0 && !(mayBeList && count > 0)) {
        input.fail("a form needs a | between Alice's options and Bob's, as in {1|0} or {|}", at);
      }
      for (let last = waiting.at(-1); last && last.bars <= bars; last = waiting.at(-1)) {
        if (last.bars === bars) input.fail("it is unclear which bar comes first; write {3||2|1} or {3|2||1}", at);
        this.steps.push({ op: "braces", left: last.left, right: count });
        count = 1;
        waiting.pop();
      }
      if (bars === Infinity) return count;
      waiting.push({ bars, left: count });
      count = this.options();
    }
  }

  private options(): number {
    if (this.input.sees(/[|}]|$/y)) return 0;
    let count = 0;
    do {
      this.sum();
      count++;
    } while (this.input.take(/,/y));
    return count;
  }

  /** A number, ups, a star and a tiny, side by side in that order. Any but one may be missing. A minus is the number's. */
  private literal(): void {
    const { input, steps } = this;
    const start = input.next();
    const number = this.number();
    const [numberText, numberEnd] = [input.since(start), input.at];
    const power = input.adjacent(/ *([\^v↑↓])(?:<(\d+)>|\[(\d+)\])/y);
    const ups = power ? 0n : this.ups();
    const star = input.adjacent(STAR) ? (this.integer() ?? 1n) : 0n;
    const other = numberText && otherReading(shorten(numberText, 40), shorten(input.since(numberEnd).trim(), 40));
    if (other) this.warnings.add(`${shorten(input.since(start), 80)} ${other}`);
    steps.push({ op: "compact", number, ups, star });
    if (power) {
      const n = Number(power[2] ?? power[3]);
      if (n < 1 || n > MAX_POWER_OF_UP) input.fail(`a power of ^ is from 1 to ${MAX_POWER_OF_UP}`, power.index);
      steps.push({ op: power[2] ? "power" : "powersTo", n });
      this.addLast("v↓".includes(power[1]));
    }
    const tiny = input.adjacent(/ *([tm])iny\b/iy);
    if (tiny) {
      this.parentheses();
      steps.push({ op: "tiny" });
      this.addLast(tiny[1].toLowerCase() === "m");
    }
    if (input.at === start) input.expected("a value, such as 3/4, *2, ^, +-1, {2|0} or Tiny(2)");
  }

  private addLast(negated: boolean): void {
    if (negated) this.steps.push({ op: "negate" });
    this.steps.push({ op: "sum", count: 2 });
  }

  private ups(): bigint {
    return this.arrows(UP) ?? -(this.arrows(DOWN) ?? 0n);
  }

  /** How many a run of arrows, or one arrow and a count, stands for. */
  private arrows(arrow: RegExp): bigint | undefined {
    let drawn = 0n;
    for (let found = this.input.adjacent(arrow); found; found = this.input.adjacent(arrow)) {
      drawn += /[⇑⇓]/.test(found[0]) ? 2n : 1n;
    }
    if (drawn === 0n) return undefined;
    return (drawn === 1n ? this.integer() : undefined) ?? drawn;
  }

  private number(): Dyadic {
    const { input } = this;
    const start = input.at;
    const sign = input.adjacent(/- */y) ? -1n : 1n;
    const decimal = input.adjacent(/(\d+)\.(\d+)/y);
    // Nobody raises 1 to a power, so 1^3 is 1 + 3·↑, as it is printed.
    const one = input.adjacent(/1(?= *\^ *\d)/y) && 1n;
    const numerator = decimal ? BigInt(decimal[1] + decimal[2]) : (one ?? this.integer());
    if (numerator === undefined) return Dyadic.ZERO;
    let denominator = decimal ? 10n ** BigInt(decimal[2].length) : 1n;
    if (input.adjacent(/ *\/ */y)) denominator *= this.integer() ?? input.expected("a denominator");
    if (denominator === 0n) input.fail("this divides by 0", start);
    if (input.adjacent(/(?=( +\^ *|\^)-\d)/y))
      input.fail("write 1/2^3 for a negative power, or 2^ - 3 for a difference");
    return (
      Dyadic.ratio(sign * numerator, denominator) ??
      input.fail("this is no value of a finite game: the denominator must be a power of 2", start)
    );
  }

  private integer(): bigint | undefined {
    const match = this.input.adjacent(INTEGER);
    if (!match) return undefined;
    if (match[3] && this.input.adjacent(IN_CHAIN)) {
      this.input.fail(
        "a number may have one power, not a chain: write 2^9 for 2^3^2, or 2^3 + ^2 for ups",
        match.index,
      );
    }
    const digits = match[1].replaceAll("_", "");
    const [tens, exponent] = [match[2] ?? "0", match[3] ?? "1"];
    const size = digits.length < 300 ? Math.log2(Number(digits) || 1) : digits.length * Math.log2(10);
    if (Number(exponent) > MAX_BITS || size * Number(exponent) + Number(tens) * Math.log2(10) > MAX_BITS) {
      this.input.fail("this number is too large: it may have 2^22 bits, which is 1.2 million digits", match.index);
    }
    return BigInt(digits) ** BigInt(exponent) * 10n ** BigInt(tens);
  }
}
