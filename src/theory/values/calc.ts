import { InputError } from "../../rules/errors.js";
import { Budget, type Limits, type Work } from "../../rules/limits.js";
import { inspect } from "../../rules/print.js";
import { COMPARISONS, type Expression, parseExpression, type Relation, type Step } from "./expression.js";
import { Forms } from "./forms.js";
import { type Profile, profileOf } from "./profile.js";
import type { Form } from "./store.js";
import { sumOfForms } from "./sums.js";
import { Uptimals } from "./uptimal.js";

export interface Comparison {
  /** Whether the comparison holds. */
  readonly value: boolean;
  /** How the left side does stand to the right: `<>` is "confused with". */
  readonly relation: Relation;
}

export type CalcResult = Profile | Comparison;

/**
 * Works out sums, negatives, functions and comparisons of game values, written in CGSuite's notation.
 *
 * @example
 * (await calc("{2|0} + *")).value; // "{2*|*}"
 * (await calc("cool({2|-1}, 1)")).value; // "{1|0}"
 * (await calc("^ > 0")).value; // true
 */
export async function calc(expression: string, limits: Limits = {}): Promise<CalcResult> {
  if (typeof expression !== "string") throw new InputError(`calc takes text, not ${inspect(expression)}`);
  const budget = new Budget(limits);
  budget.advice = "a smaller expression";
  const parsed = parseExpression(expression);
  for (const warning of parsed.warnings) limits.onWarning?.(warning);
  return budget.run(answer(new Forms(budget, { reports: true }), parsed));
}

function* answer(forms: Forms, { steps, comparison }: Expression): Work<CalcResult> {
  const [g, h] = yield* evaluate(forms, steps);
  if (comparison === undefined) return yield* profileOf(forms, g);
  const relation = yield* forms.run(
    (): Relation => (g === h ? "==" : forms.atMost(g, h) ? "<" : forms.atMost(h, g) ? ">" : "<>"),
  );
  return { value: COMPARISONS[comparison].includes(relation), relation };
}

/** The values that the steps leave. */
export function* evaluate(forms: Forms, steps: readonly Step[]): Work<Form[]> {
  const uptimals = new Uptimals(forms);
  const stack: Form[] = [];
  for (const step of steps) {
    const operands = stack.splice(stack.length - arity(step));
    if (step.op === "sum") stack.push(yield* sumOfForms(forms, operands));
    else if (step.op === "call") stack.push(yield* step.called.apply(forms, operands, step.refuse));
    else stack.push(yield* forms.run(() => apply(forms, uptimals, step, operands)));
  }
  return stack;
}

function arity(step: Step): number {
  if (step.op === "call") return step.called.parameters.length;
  if (step.op === "braces") return step.left + step.right;
  if (step.op === "sum" || step.op === "switch") return step.count;
  return step.op === "negate" || step.op === "tiny" ? 1 : 0;
}

function apply(
  forms: Forms,
  uptimals: Uptimals,
  step: Exclude<Step, { op: "sum" | "call" }>,
  operands: readonly Form[],
): Form {
  const { zero } = forms;
  const negatives = (): Form[] => operands.map((operand) => forms.negate(operand));
  switch (step.op) {
    case "compact":
      return forms.compact(step.number, step.ups, step.star);
    case "power":
      return uptimals.power(step.n);
    case "powersTo":
      return uptimals.powersTo(step.n);
    case "negate":
      return forms.negate(operands[0]);
    case "tiny":
      return forms.fromOptions([zero], [forms.fromOptions([zero], negatives())]);
    case "braces":
      return forms.fromOptions(operands.slice(0, step.left), operands.slice(step.left));
    case "switch":
      return forms.fromOptions(operands, negatives());
  }
}
