// Moves that split a heap are outside the induction. But where a theorem gives the period of a heap game's values,
// a law is right everywhere if it agrees with that periodic table.

import type { HeapRules } from "../../../rules/game.js";
import type { Budget } from "../../../rules/limits.js";
import { theoremOf } from "../../../theory/heaps/period.js";
import { HeapValues } from "../../../theory/heaps/values.js";
import type { Conjecture, Failure, Proof } from "../conjecture.js";
import { caveats } from "../explain/steps.js";
import { meets } from "../induction/hazards.js";
import { Layout } from "../layout.js";
import { Obstacle } from "../obstacle.js";
import type { Session } from "../session.js";
import { equal, less, lookUp, minus, nonzero, plus, remainder } from "../terms/arithmetic.js";
import { and, choose, iff, not, or } from "../terms/logic.js";
import { int } from "../terms/term.js";
import { translateLaw } from "../translate/law.js";
import { asOctal } from "./octal.js";
import type { Prepared } from "./prepare.js";

/** Enough for the theorems to show any period whose table Z3 can take. */
const HEAPS = 10_000;

interface Periodic {
  readonly theorem: string;
  readonly period: number;
  readonly preperiod: number;
}

async function periodOf(heap: HeapRules, budget: Budget): Promise<[Periodic, table: readonly number[]]> {
  const values = new HeapValues(heap, budget);
  try {
    await values.extend(HEAPS);
    const { period, preperiod } = values;
    if (period === null || preperiod === null) {
      const heaps = HEAPS.toLocaleString("en");
      throw new Obstacle(`this game can be proved only by its period, and the heaps up to ${heaps} prove none`);
    }
    const table = Array.from({ length: preperiod + period }, (_, size) => values.at(size));
    return [{ theorem: theoremOf(heap), period, preperiod }, table];
  } finally {
    values.dispose();
  }
}

export async function proveByPeriod(
  { game, law, grundy }: Conjecture,
  heap: HeapRules,
  session: Session,
): Promise<Proof | Failure> {
  const layout = new Layout(game.position);
  const { variables, bounds } = layout;
  const claim = translateLaw(law, layout, grundy);
  const fails = meets(claim.hazards);
  const [periodic, table] = await periodOf(heap, session.budget);
  const [size, start] = [variables[0], int(periodic.preperiod)];
  const index = choose(less(size, start), size, plus(start, remainder(minus(size, start), int(periodic.period))));
  const value = lookUp(table.map(int), index);
  const differs = not(grundy ? equal(claim.value, value) : iff(claim.value, nonzero(value)));
  const answer = await session.ask(and(bounds, or(fails, differs)), variables);
  if (answer.kind !== "unsat") {
    const point = answer.kind === "sat" ? answer.values : undefined;
    return { kind: "failure", layout, variables, violation: and(bounds, not(fails), differs), point, playEnds: true };
  }
  const { theorem, period, preperiod } = periodic;
  const steps = [
    [`By ${theorem}, the Grundy values have period ${period} from heap ${preperiod} on.`],
    [`The law agrees with the first ${preperiod + period} values, and with that period at every larger heap.`],
  ];
  const title = `The law agrees with the values, whose period is proved by ${theorem}.`;
  return { kind: "proof", basis: theorem, steps, obligations: [{ title, scripts: answer.scripts }] };
}

/** By the period, if the rules of `conjecture` are an octal game that is written out. */
export async function proveAsOctal(
  conjecture: Conjecture,
  prepared: Prepared,
  session: Session,
): Promise<Proof | Failure | undefined> {
  const octal = await asOctal(conjecture.game, prepared, session);
  const result = octal && (await proveByPeriod(conjecture, octal.heap, session));
  if (!octal || result?.kind !== "proof") return result;
  const steps = [[`At every heap, the moves are those of the octal game ${octal.code}.`], ...result.steps];
  return { ...result, steps, notes: caveats(octal), obligations: [...octal.obligations, ...result.obligations] };
}
