// Terms as people read them, in the notation of laws.
import { not } from "./logic.js";
import { absolute, type SmtTerm } from "./term.js";

const MAX_LENGTH = 400;

const Level = { choice: 0, or: 1, and: 2, xor: 3, comparison: 4, sum: 5, product: 6, atom: 7 } as const;

type Printed = readonly [text: string, level: number];

const printed = new WeakMap<SmtTerm, Printed>();

function at(level: number, term: SmtTerm): string {
  let entry = printed.get(term);
  if (!entry) {
    const [text, own] = print(term);
    // Shared subterms can make the text of a term exponentially long.
    entry = [text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text, own];
    printed.set(term, entry);
  }
  return entry[1] < level ? `(${entry[0]})` : entry[0];
}

function printSum({ args, weights, value }: SmtTerm): Printed {
  const parts = args.map((arg, index) => {
    const size = absolute(weights[index]);
    return {
      negative: weights[index] < 0n,
      text: size === 1n ? at(Level.product, arg) : `${size} * ${at(Level.atom, arg)}`,
    };
  });
  if (value !== 0n) parts.push({ negative: value < 0n, text: String(absolute(value)) });
  const lead = Math.max(
    0,
    parts.findIndex((part) => !part.negative),
  );
  const [first] = parts.splice(lead, 1);
  const rest = parts.map(({ negative, text }) => ` ${negative ? "-" : "+"} ${text}`);
  return [`${first.negative ? "-" : ""}${first.text}${rest.join("")}`, Level.sum];
}

function printComparison({ op, args: [a, b] }: SmtTerm, denied: boolean): Printed {
  const flip = op === "<=" && a.op === "int";
  const symbols = op === "==" ? ["==", "!="] : flip ? [">=", "<"] : ["<=", ">"];
  const [left, right] = flip ? [b, a] : [a, b];
  return [`${at(Level.sum, left)} ${symbols[Number(denied)]} ${at(Level.sum, right)}`, Level.comparison];
}

function printJoin(op: string, args: readonly SmtTerm[]): Printed {
  return [args.map((arg) => at(Level.comparison, arg)).join(op === "and" ? " && " : " || "), Level.or];
}

function print(term: SmtTerm): Printed {
  const { op, args } = term;
  const [a, b, c] = args;
  switch (op) {
    case "int":
      return [String(term.value), Level.atom];
    case "variable":
      return [term.name, Level.atom];
    case "true":
    case "false":
      return [op, Level.atom];
    case "sum":
      return printSum(term);
    case "product":
    case "remainder":
      return [`${at(Level.product, a)} ${op === "product" ? "*" : "%"} ${at(Level.atom, b)}`, Level.product];
    case "residue":
      return (b.value & (b.value - 1n)) === 0n
        ? [`${at(Level.atom, a)} & ${b.value - 1n}`, Level.xor]
        : [`(${at(Level.product, a)} % ${b.value} + ${b.value}) % ${b.value}`, Level.product];
    case "quotient":
      return [`floor(${at(Level.product, a)} / ${at(Level.atom, b)})`, Level.atom];
    case "power":
      return [`${term.value} ** ${at(Level.atom, a)}`, Level.product];
    case "root":
      return [`isqrt(${inWords(a)})`, Level.atom];
    case "item":
      return [`a[${inWords(a)}]`, Level.atom];
    case "min":
    case "max":
      return [`${op}(${args.map(inWords).join(", ")})`, Level.atom];
    case "xor":
      return [args.map((arg) => at(Level.atom, arg)).join(" ^ "), Level.xor];
    case "if":
      // Only `powerOf` makes such a choice, to spell the small powers out.
      if (c.op === "power") return print(c);
      return [`${at(Level.or, a)} ? ${at(Level.or, b)} : ${inWords(c)}`, Level.choice];
    case "<=":
    case "==":
      return printComparison(term, false);
    case "and":
    case "or":
      return printJoin(op, args);
    case "not":
      if (a.op === "<=" || a.op === "==") return printComparison(a, true);
      if (a.op === "and" || a.op === "or") return printJoin(a.op === "and" ? "or" : "and", a.args.map(not));
      return [`!${at(Level.atom, a)}`, Level.atom];
    case "exists":
      return [`for some ${a.name}, ${inWords(args[3])}`, Level.choice];
  }
}

export function inWords(term: SmtTerm): string {
  return at(Level.choice, term);
}
