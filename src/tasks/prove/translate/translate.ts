// A game as a model: its rules, run on each arrangement of the lists in a position.
import type { AnyGame, Rules } from "../../../rules/game.js";
import type { Player } from "../../../rules/players.js";
import { type Arrangement, type Data, type Layout, partsOf } from "../layout.js";
import type { Model, Option, RuleHazard, Side } from "../model.js";
import { Obstacle, orObstacle } from "../obstacle.js";
import { and, not, or } from "../terms/logic.js";
import { FALSE, type SmtTerm, TRUE } from "../terms/term.js";
import { type Exact, type Formulas, formulasOf, subtraction, typedRules, validOf, type Yield } from "./rules.js";

const MAX_OPTIONS = 300;

type Validity = Pick<Model, "valid" | "validHazards" | "validLeftOut">;

export const ALL_VALID: Validity = { valid: TRUE, validHazards: [], validLeftOut: undefined };

export function hazardsWhere(test: SmtTerm, hazards: readonly RuleHazard[]): RuleHazard[] {
  return hazards.map((hazard) => ({ ...hazard, when: and(test, hazard.when) }));
}

/** A rule that gives one term, for lists of every length. */
export function acrossLengths(layout: Layout, termOf: (data: Data) => Exact<SmtTerm>): Exact<SmtTerm> {
  const hazards: RuleHazard[] = [];
  const term = layout.across(({ data, guard }) => {
    const [own, met] = termOf(data);
    hazards.push(...hazardsWhere(guard, met));
    return own;
  });
  return [term, hazards];
}

function joined(join: typeof and, tests: readonly Exact<SmtTerm>[]): Exact<SmtTerm> {
  return [join(...tests.map(([test]) => test)), tests.flatMap(([, hazards]) => hazards)];
}

/** A turn is a move in one of the parts. */
function sumOfParts(part: Formulas): Formulas {
  return {
    ...part,
    goal: (state) => joined(or, partsOf(state).map(part.goal)),
    moves(state, player) {
      const parts = partsOf(state);
      const each = parts.map((own) => part.moves(own, player));
      const inSum = (own: Yield, at: number): Yield => ({ ...own, into: [parts.toSpliced(at, 1, ...own.into)] });
      return [
        each.flatMap(([options], at) => options.map((own) => inSum(own, at))),
        each.flatMap(([, hazards]) => hazards),
      ];
    },
  };
}

/** What a rule gives from `from`, as moves to positions of `layout`. */
export function optionsFrom(
  { guard }: Arrangement,
  [given, met]: Exact<readonly Yield[]>,
  layout: Layout,
  rule: string,
): Exact<Option[]> {
  const hazards = hazardsWhere(guard, met);
  const options = given.flatMap(({ into: shown, ...own }) => {
    const [when, parts] = [and(guard, own.guard), shown.map((part) => layout.flatten(part))];
    const into = parts.filter((part) => part !== undefined);
    if (into.length === parts.length)
      return [
        { ...own, guard: when, shown, to: into[0] ?? layout.variables, into: into.length === 1 ? undefined : into },
      ];
    const obstacle = new Obstacle("a list may grow here, so a proof for short lists would need longer ones", { rule });
    hazards.push({ counters: own.counters, when, kind: "fault", obstacle });
    return [];
  });
  return [options, hazards];
}

function sideOf(formulas: Formulas, layout: Layout, player: Player): Side {
  const endings = new Map(layout.arrangements.map(({ data }) => [data, formulas.ending(data, player)]));
  const [[won, endingHazards], [lost], [drawn]] = (["alice", "bob", "draw"] as const).map((winner) =>
    acrossLengths(layout, (data) => {
      const [results, hazards] = endings.get(data) as ReturnType<Formulas["ending"]>;
      return [results[winner], hazards];
    }),
  );
  const each = layout.arrangements.map((from) => optionsFrom(from, formulas.moves(from.data, player), layout, "moves"));
  if (each.some(([options]) => options.length > MAX_OPTIONS))
    throw new Obstacle("the rules list too many separate moves for a proof", { rule: "moves" });
  const over = or(won, lost, drawn);
  const [payoff, payoffHazards] = acrossLengths(layout, (data) => formulas.payoff(data, player));
  const inPlay = hazardsWhere(
    not(over),
    each.flatMap(([, hazards]) => hazards),
  );
  const options = each.flatMap(([own]) => own);
  const isStuck =
    payoffHazards.length > 0 ? not(or(...options.map((own) => (own.counters.length > 0 ? FALSE : own.guard)))) : TRUE;
  return {
    options,
    over,
    overWonByAlice: won,
    overDrawn: drawn,
    payoff,
    hazards: [...endingHazards, ...inPlay, ...hazardsWhere(isStuck, payoffHazards)],
  };
}

export function modelOf(
  formulas: Formulas,
  layout: Layout,
  rules: Pick<Rules, "kind" | "misere">,
  validity: Validity,
): Model {
  const partizan = rules.kind === "partizan" || (rules.kind === "scored" && !formulas.isSymmetric);
  const alice = sideOf(formulas, layout, "alice");
  const bob = partizan ? sideOf(formulas, layout, "bob") : alice;
  if (partizan && alice.options.length * bob.options.length > 10 * MAX_OPTIONS * layout.arrangements.length ** 2)
    throw new Obstacle("the rules list too many separate moves for a proof", { rule: "moves" });
  const [goal, goalHazards] = acrossLengths(layout, formulas.goal);
  const { variables, bounds } = layout;
  return {
    partizan,
    misere: rules.misere === true,
    layout,
    variables,
    bounds,
    ...validity,
    goal,
    goalHazards,
    sides: { alice, bob },
  };
}

/** `valid` only narrows what must be covered, so where it cannot be translated it is taken to hold. */
export async function validityOf(game: AnyGame, layout: Layout, isLenient: boolean): Promise<Validity> {
  const found = await orObstacle(async () => {
    const whole = await validOf(game, isLenient);
    const ofPart = game.part && (await validOf({ ...game.part, ...surroundingsOf(game) }, isLenient));
    return acrossLengths(layout, (data) => joined(and, [whole(data), ...(ofPart ? partsOf(data).map(ofPart) : [])]));
  });
  const faults = found instanceof Obstacle ? [] : found[1].filter((hazard) => hazard.kind === "fault");
  const validLeftOut =
    found instanceof Obstacle
      ? found
      : faults.find((fault) => fault.counters.length > 0 || fault.when === TRUE)?.obstacle;
  if (found instanceof Obstacle || validLeftOut) return { ...ALL_VALID, validLeftOut };
  return { valid: or(found[0], ...faults.map((fault) => fault.when)), validHazards: found[1], validLeftOut };
}

/** What a part of a sum needs from the whole, for its rules to be read. */
export function surroundingsOf({
  source,
  script,
  variablesAround,
}: AnyGame): Pick<AnyGame, "source" | "script" | "variablesAround"> {
  return { source, script, variablesAround };
}

async function formulasFor(game: AnyGame, isLenient: boolean): Promise<Formulas> {
  const { rules } = game;
  const { heap } = rules.normalPlay ?? rules;
  if (game.part?.part) throw new Obstacle("a sum of sums has no one shape for its parts; write it as one sum");
  // A subtraction game may hold a million takes.
  if (heap?.kind === "subtract") return subtraction(heap.takes, MAX_OPTIONS);
  return formulasOf(await typedRules(game, isLenient), rules.position);
}

/** The rules of `game`, which has no `start`, as formulas. Throws an Obstacle where they are outside what is modelled. */
export async function translate(game: AnyGame, layout: Layout, isLenient = false): Promise<Model> {
  const formulas = await formulasFor(game, isLenient);
  return modelOf(
    game.part ? sumOfParts(formulas) : formulas,
    layout,
    game.rules,
    await validityOf(game, layout, isLenient),
  );
}
