// Formulas as SMT-LIB 2, in the standard's own words only, so that any solver can read them.
import { dividesByUnknown, factsFor } from "./facts.js";
import { and } from "./logic.js";
import { shareDivisions } from "./residues.js";
import { skolemize } from "./substitute.js";
import { isFormula, isInt, make, type SmtTerm, subterms, variable } from "./term.js";

/** The question whether a formula can hold. */
export interface Script {
  /** Declarations and assertions, without `(check-sat)`. */
  readonly text: string;
  /** The names of the unknowns that were asked for. */
  readonly names: readonly string[];
  /** Some operator is known only by facts about it, so a model may be no real one. */
  readonly abstract: boolean;
  readonly quantified: boolean;
  readonly nonlinear: boolean;
}

function numeral(value: bigint): string {
  return value < 0n ? `(- ${-value})` : String(value);
}

function division({ op, args }: SmtTerm, a: string, b: string): string {
  const positive = isInt(args[1]) && args[1].value > 0n;
  const truncated = `(ite (>= ${a} 0) (mod ${a} ${b}) (- (mod (- ${a}) ${b})))`;
  if (op === "remainder") return `(ite (= ${b} 0) ${a} ${truncated})`;
  return positive ? `(div ${a} ${b})` : `(ite (= ${b} 0) 0 (ite (> ${b} 0) (div ${a} ${b}) (div (- ${a}) (- ${b}))))`;
}

/** The name of the function that stands for `term`'s operator, where the solver is not told what it means. */
function opaqueName(term: SmtTerm, exactDivision: boolean): string | undefined {
  if (term.op === "xor") return `xor-of-${term.args.length}`;
  if (term.op === "root") return "root-of";
  if (term.op === "item") return `item-${term.value}-of`;
  if (term.op === "power") return `power-of-${term.value}`;
  return dividesByUnknown(term) && !exactDivision ? `${term.op}-of` : undefined;
}

function expression(term: SmtTerm, args: readonly string[]): string {
  const [a, b] = args;
  switch (term.op) {
    case "int":
      return numeral(term.value);
    case "true":
    case "false":
      return term.op;
    case "sum": {
      const parts = args.map((arg, at) => (term.weights[at] === 1n ? arg : `(* ${numeral(term.weights[at])} ${arg})`));
      if (term.value !== 0n) parts.push(numeral(term.value));
      return parts.length > 1 ? `(+ ${parts.join(" ")})` : parts[0];
    }
    case "quotient":
    case "remainder":
      return division(term, a, b);
    case "min":
    case "max":
      return `(ite (${term.op === "min" ? "<=" : ">="} ${a} ${b}) ${a} ${b})`;
    case "exists":
      return `(exists ((${a} Int)) ${args[3]})`;
    default:
      return `(${{ product: "*", residue: "mod", if: "ite", "==": "=" }[term.op as string] ?? term.op} ${args.join(" ")})`;
  }
}

/** `exactDivision` hands division by an unknown, and square roots, to the solver, which makes the question nonlinear. */
export function toScript(question: SmtTerm, wanted: readonly SmtTerm[], exactDivision = false): Script {
  const plain = skolemize(question);
  const [lowered, ...facts] = shareDivisions([plain, ...factsFor(plain, exactDivision)]);
  const asked = shareDivisions(wanted);
  // A value is asked for by its name, so any other term gets one.
  const named = wanted.map((term) => (term.op === "variable" ? term : variable("wanted")));
  const namings = named.flatMap((name, at) => (name === wanted[at] ? [] : make("==", [name, asked[at]])));
  const formula = and(lowered, ...namings);
  const parts = subterms(...named, formula, ...facts);
  const quantifiers = parts.filter((part) => part.op === "exists");
  const governed = new Set(quantifiers.map((part) => part.args[0]));
  const uses = new Map<SmtTerm, number>();
  for (const { op, args } of parts) {
    const repeats = op === "remainder" || op === "min" || op === "max" ? 2 : 1;
    for (const arg of args) uses.set(arg, (uses.get(arg) ?? 0) + repeats);
  }

  const lines: string[] = [];
  const spelled = new Map<SmtTerm, string>();
  const functions = new Set<string>();
  const spell = (term: SmtTerm): string => spelled.get(term) ?? "";
  for (const [index, term] of parts.entries()) {
    if (term.op === "variable") {
      // The suffix keeps a name from clashing with another, or with a word of SMT-LIB.
      spelled.set(term, `${term.name.replace(/[^A-Za-z]/g, "") || "v"}.${index}`);
      if (!governed.has(term)) lines.push(`(declare-const ${spell(term)} Int)`);
      continue;
    }
    const opaque = opaqueName(term, exactDivision);
    if (opaque && !functions.has(opaque)) {
      functions.add(opaque);
      lines.push(`(declare-fun ${opaque} (${term.args.map(() => "Int").join(" ")}) Int)`);
    }
    const args = term.args.map(spell);
    const text = opaque ? `(${opaque} ${args.join(" ")})` : expression(term, args);
    if (term.args.some((arg) => governed.has(arg))) governed.add(term);
    const shared = (uses.get(term) ?? 0) > 1 && text.length > 30 && !governed.has(term);
    if (shared) lines.push(`(define-fun t${index} () ${isFormula(term) ? "Bool" : "Int"} ${text})`);
    spelled.set(term, shared ? `t${index}` : text);
  }
  if (facts.length > 0) lines.push("; Facts that hold for all integers.");
  lines.push(...facts.map((fact) => `(assert ${spell(fact)})`));
  if (facts.length > 0) lines.push("; The case that cannot be.");
  lines.push(`(assert ${spell(formula)})`);
  return {
    text: lines.join("\n"),
    names: named.map(spell),
    abstract: functions.size > 0,
    quantified: quantifiers.length > 0,
    nonlinear: parts.some((part) => part.op === "product" || (exactDivision && dividesByUnknown(part))),
  };
}
