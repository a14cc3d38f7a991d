import type { Position } from "../layout.js";
import type { Model, Option } from "../model.js";
import type { Obligation, Session } from "../session.js";
import { equal } from "../terms/arithmetic.js";
import { and } from "../terms/logic.js";
import { type SmtTerm, variable } from "../terms/term.js";
import type { Samples } from "./samples.js";

/** What every stage of a proof works with. */
export interface Context {
  readonly model: Model;
  readonly rounds: readonly Option[];
  readonly samples: Samples;
  readonly session: Session;
}

/** What a stage of the proof found, with the obligations that Z3 has checked for it. */
export type WithObligations<T> = T & { readonly obligations: readonly Obligation[] };

/** New unknowns for a later position, so that the solver's model names it. */
export function nextPosition({ variables }: Model): Position {
  return variables.map(({ name }) => variable(`${name}Next`));
}

export function samePosition(a: Position, b: Position): SmtTerm {
  return and(...a.map((term, index) => equal(term, b[index])));
}
