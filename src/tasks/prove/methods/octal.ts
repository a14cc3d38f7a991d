// Rules that split a heap are often an octal game written out. Z3 shows that they have just its moves, at every heap.
import type { AnyGame, HeapRules } from "../../../rules/game.js";
import { guessHeapRules } from "../../discover/heap-rules.js";
import { excludeHazards } from "../induction/hazards.js";
import { hasOption } from "../induction/reductions.js";
import { WHOLE } from "../induction/splits.js";
import { findStrategy } from "../induction/strategy.js";
import { type Move, partsAfter, rounds, some } from "../model.js";
import type { Obligation, Session } from "../session.js";
import { atMost, between, equal, less, max, min, minus, plus, ZERO } from "../terms/arithmetic.js";
import { and, not, or } from "../terms/logic.js";
import { bool, int, type SmtTerm, variable } from "../terms/term.js";
import type { Prepared } from "./prepare.js";

export interface Octal {
  readonly heap: HeapRules;
  readonly code: string;
  readonly exactTo: bigint;
  readonly obligations: readonly Obligation[];
}

/** Whether the code allows a move that takes `take` and leaves these two heaps, either of which may be empty. */
function isAllowed(digits: readonly number[], take: SmtTerm, small: SmtTerm, large: SmtTerm): SmtTerm {
  const kinds = [equal(large, ZERO), and(equal(small, ZERO), less(ZERO, large)), less(ZERO, small)];
  const allows = (digit: number): SmtTerm =>
    or(...kinds.map((kind, bit) => and(bool((digit & (1 << bit)) !== 0), kind)));
  return and(between(ZERO, small, large), or(...digits.map((digit, at) => and(equal(take, int(at)), allows(digit)))));
}

/** Undefined unless `game` splits heaps, and is shown to be an octal game. */
export async function asOctal(game: AnyGame, { model }: Prepared, session: Session): Promise<Octal | undefined> {
  const splits =
    hasOption(model, ({ into }) => into !== undefined) &&
    !hasOption(model, ({ into = [], again }) => again || into.length > 2);
  const heap = splits ? guessHeapRules(game, []) : undefined;
  if (heap?.kind !== "octal" || (game.position.kind === "int" && game.position.min < 0)) return undefined;
  const { options } = model.sides.alice;
  const [[size], take, small] = [model.variables, variable("take"), variable("small")];
  const natural = atMost(ZERO, size);
  const heapsOf = (move: Move): [take: SmtTerm, small: SmtTerm, large: SmtTerm] => {
    const [a = ZERO, b = ZERO] = partsAfter(move).map(([part]) => part);
    return [minus(size, plus(a, b)), min(a, b), max(a, b)];
  };
  const other = await session.ask(
    and(
      natural,
      some(options, (move) => not(isAllowed(heap.digits, ...heapsOf(move)))),
    ),
    [],
  );
  if (other.kind !== "unsat") return undefined;
  const variables = [size, take, small];
  const isMove = isAllowed(heap.digits, take, small, minus(size, plus(take, small)));
  const requirement = {
    title: "Each move of the octal game is one of the rules.",
    player: "alice" as const,
    options,
    variables,
    samples: [],
    good: (move: Move): SmtTerm => and(equal(heapsOf(move)[0], take), equal(heapsOf(move)[1], small)),
    violation: (works: SmtTerm): SmtTerm => and(isMove, not(works)),
    wanted: variables,
  };
  const strategy = await findStrategy(session, requirement, WHOLE, []);
  if (strategy.kind !== "met") return undefined;
  const exactness = await excludeHazards(
    { model, rounds: rounds(model), samples: { points: [], steps: [] }, session },
    natural,
  );
  const obligations = [
    ...exactness.obligations,
    { title: "Each move of the rules is one of the octal game.", scripts: other.scripts },
    { title: requirement.title, scripts: strategy.scripts },
  ];
  return { heap, code: `${heap.digits[0]}.${heap.digits.slice(1).join("")}`, exactTo: exactness.exactTo, obligations };
}
