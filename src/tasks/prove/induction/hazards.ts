// A hazard is a condition under which the formulas may differ from the rules: code that is not translated, or a number
// that JavaScript rounds. This shows that play meets none.
import type { Point } from "../layout.js";
import { at, continuations, type Model, optionsAt, partsAfter, type RuleHazard, some } from "../model.js";
import { Obstacle } from "../obstacle.js";
import { abs, atMost } from "../terms/arithmetic.js";
import { and, exists, not, or } from "../terms/logic.js";
import { FALSE, int, type SmtTerm } from "../terms/term.js";
import type { Context, WithObligations } from "./context.js";
import { hazardAt, showPoint, targets } from "./samples.js";

/**
 * The sizes of position up to which no rounding may be met, the widest first. Rules may add a few numbers, or triple one,
 * and the answer then states the narrower range.
 */
const EXACT_RANGES = [BigInt(Number.MAX_SAFE_INTEGER), 2n ** 51n, 2n ** 49n, 2n ** 46n];

type Select = (hazard: RuleHazard) => boolean;

export function meets(hazards: readonly RuleHazard[], select: Select = () => true): SmtTerm {
  return or(...hazards.filter(select).map(({ counters, when }) => exists(counters, when)));
}

/** One of the selected hazards is met at a start, or within a round from a position that is `covered`. */
function playMeets(model: Model, covered: SmtTerm, select: Select): SmtTerm {
  const { variables, sides } = model;
  const inGoal = meets(model.goalHazards, select);
  const onTurnOf = (player: "alice" | "bob"): SmtTerm => {
    const options = inGoal === FALSE ? [] : optionsAt(model, player, variables);
    const arrives = some(options, (move) => or(...partsAfter(move).map((to) => at(model, inGoal, to))));
    return or(meets(sides[player].hazards, select), and(not(sides[player].over), arrives));
  };
  const forBob = model.partizan ? onTurnOf("bob") : FALSE;
  const later = some(continuations(model, "alice", variables), ({ to }) => at(model, forBob, to));
  // A fault in `valid` is already counted as "valid".
  const inValid = meets(model.validHazards, (hazard) => hazard.kind === "rounding" && select(hazard));
  return or(
    and(model.layout.wellFormed, model.bounds, or(inValid, and(model.valid, inGoal))),
    and(covered, or(onTurnOf("alice"), later)),
  );
}

function met(context: Context, hazard: RuleHazard, point?: Point): Obstacle {
  const { message, place } = hazard.obstacle;
  return new Obstacle(point ? `${message} (met from ${showPoint(context.model.layout, point)})` : message, place);
}

/** Throws an Obstacle if play from a sample meets a fault. This needs no solver. */
export function refuseSampledFaults(model: Model, points: readonly Point[]): void {
  const faults = (hazards: readonly RuleHazard[]): RuleHazard[] => hazards.filter(({ kind }) => kind === "fault");
  const [alice, bob] = [model.sides.alice, model.sides.bob].map((side) =>
    faults([...model.goalHazards, ...side.hazards]),
  );
  const moves = continuations(model, "alice", model.variables);
  for (const point of points) {
    const replies = model.partizan && bob.length > 0 ? (targets(model, moves, point) ?? []).slice(0, 4) : [];
    const found = [hazardAt(model, alice, point), ...replies.map((to) => hazardAt(model, bob, to))];
    const fault = found.find((hazard) => hazard?.kind === "fault");
    if (fault) throw fault.obstacle;
  }
}

/** Which of the hazards of `kind` can be met. */
async function reachableHazard(
  context: Context,
  question: (select: Select) => SmtTerm,
  kind: RuleHazard["kind"],
): Promise<Obstacle> {
  const { model, session } = context;
  const all = [...model.validHazards, ...model.goalHazards, ...model.sides.alice.hazards, ...model.sides.bob.hazards];
  const seen = new Set<string>();
  const keyOf = ({ obstacle }: RuleHazard): string => `${obstacle.place.line} ${obstacle.message}`;
  for (const hazard of all) {
    if (hazard.kind !== kind || seen.has(keyOf(hazard))) continue;
    seen.add(keyOf(hazard));
    const answer = await session.ask(
      question((other) => other.kind === kind && keyOf(other) === keyOf(hazard)),
      model.variables,
    );
    if (answer.kind !== "unsat") return met(context, hazard, "values" in answer ? answer.values : undefined);
  }
  return new Obstacle("Z3 could not settle that the rules stay within what is translated");
}

/** Gives the size of position up to which JavaScript's arithmetic in the rules is exact. */
export async function excludeHazards(
  context: Context,
  covered: SmtTerm,
): Promise<WithObligations<{ readonly exactTo: bigint }>> {
  const { model, session } = context;
  const anywhere = (select: Select): SmtTerm => playMeets(model, covered, select);
  const upTo =
    (size: bigint) =>
    (select: Select): SmtTerm =>
      and(...model.layout.variables.map((term) => atMost(abs(term), int(size))), anywhere(select));
  const [faults, rounding] = ["fault", "rounding"].map((kind) => (hazard: RuleHazard) => hazard.kind === kind);
  for (const exactTo of EXACT_RANGES) {
    const answer = await session.ask(or(anywhere(faults), upTo(exactTo)(rounding)), []);
    if (answer.kind !== "unsat") continue;
    const title = `Play meets nothing that the translation leaves out, and no rounding from a position up to ${exactTo}.`;
    return { exactTo, obligations: [{ title, scripts: answer.scripts }] };
  }
  const faultless = (await session.ask(anywhere(faults), [])).kind === "unsat";
  throw await (faultless
    ? reachableHazard(context, upTo(EXACT_RANGES[EXACT_RANGES.length - 1]), "rounding")
    : reachableHazard(context, anywhere, "fault"));
}
