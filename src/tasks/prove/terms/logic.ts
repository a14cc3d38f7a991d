import { type Counter, FALSE, isFormula, make, type SmtTerm, TRUE } from "./term.js";

export function not(formula: SmtTerm): SmtTerm {
  if (formula === TRUE) return FALSE;
  if (formula === FALSE) return TRUE;
  return formula.op === "not" ? formula.args[0] : make("not", [formula]);
}

function join(op: "and" | "or", formulas: readonly SmtTerm[]): SmtTerm {
  const [neutral, absorbing] = op === "and" ? [TRUE, FALSE] : [FALSE, TRUE];
  const parts = new Set(formulas.flatMap((formula) => (formula.op === op ? formula.args : [formula])));
  parts.delete(neutral);
  for (const part of parts) if (part === absorbing || (part.op === "not" && parts.has(part.args[0]))) return absorbing;
  const args = [...parts];
  return args.length > 1 ? make(op, args) : (args[0] ?? neutral);
}

export function and(...formulas: readonly SmtTerm[]): SmtTerm {
  return join("and", formulas);
}

export function or(...formulas: readonly SmtTerm[]): SmtTerm {
  return join("or", formulas);
}

export function implies(premise: SmtTerm, conclusion: SmtTerm): SmtTerm {
  return or(not(premise), conclusion);
}

export function iff(a: SmtTerm, b: SmtTerm): SmtTerm {
  return choose(a, b, not(b));
}

/** `test ? yes : no`, for two numbers or two formulas. */
export function choose(test: SmtTerm, yes: SmtTerm, no: SmtTerm): SmtTerm {
  if (test === TRUE || yes === no) return yes;
  if (test === FALSE) return no;
  if (!isFormula(yes)) return make("if", [test, yes, no]);
  if (yes === TRUE) return or(test, no);
  if (no === TRUE) return or(not(test), yes);
  return or(and(test, yes), and(not(test), no));
}

export function conjuncts(formula: SmtTerm): readonly SmtTerm[] {
  return formula.op === "and" ? formula.args : formula === TRUE ? [] : [formula];
}

/** `formula`, shortened for use only where `known` holds. */
export function given(known: SmtTerm, formula: SmtTerm): SmtTerm {
  const facts = new Set(conjuncts(known));
  const rest = conjuncts(formula).filter((part) => !facts.has(part));
  return rest.some((part) => facts.has(not(part))) ? FALSE : and(...rest);
}

/** Some values of the counters satisfy `body`, which must itself imply that their loops reach those values. */
export function exists(counters: readonly Counter[], body: SmtTerm): SmtTerm {
  if (body === FALSE) return FALSE;
  return counters.reduceRight(
    (inner, { variable, from, step, proceeds }) => make("exists", [variable, from, proceeds, inner], step),
    body,
  );
}

export function counterOf(quantifier: SmtTerm): Counter {
  const [variable, from, proceeds] = quantifier.args;
  return { variable, from, proceeds, step: quantifier.value };
}
