// Induction on the whole position: for numbers, and for lists up to a length.
import { type Law, makeLaw } from "../../../lang/law.js";
import type { TypedRules } from "../../../lang/reader/rules.js";
import { binary, conditional, literal } from "../../../lang/tree.js";
import type { AnyGame } from "../../../rules/game.js";
import { opening } from "../../../rules/referee.js";
import { asksLead } from "../../../rules/winner-only.js";
import { disagreement, sameSet } from "../agreement.js";
import type { Conjecture, Effort, Failure, Proof } from "../conjecture.js";
import { caveats, explainInduction, type Steps } from "../explain/steps.js";
import { meets } from "../induction/hazards.js";
import { type Groundwork, type Problem, proveByInduction, requireValue } from "../induction/induction.js";
import { hasOption, refusing, withDrawsWon, withPayoff, withTarget, withTurn } from "../induction/reductions.js";
import { hazardAt, showPoint, smallPoints, targets } from "../induction/samples.js";
import { withEachLength } from "../induction/splits.js";
import { hasLists, Layout } from "../layout.js";
import { admissible, at, type Model, type Move, type Option, some } from "../model.js";
import { Obstacle } from "../obstacle.js";
import type { Obligation, Session } from "../session.js";
import { abs, atMost, equal, less, ZERO } from "../terms/arithmetic.js";
import { and, iff, not, or } from "../terms/logic.js";
import { int, type SmtTerm } from "../terms/term.js";
import { translateLaw } from "../translate/law.js";
import { formulasOf, PLAIN_PLAY, statesOf, typedRules } from "../translate/rules.js";
import { ALL_VALID, modelOf, optionsFrom, translate, validityOf } from "../translate/translate.js";
import { proveAsOctal } from "./period.js";
import { prepare } from "./prepare.js";
import { gameOfStates, withBobFirst } from "./widen.js";

/** When Bob does not win. */
export function notLost(law: Law, drawLaw: Law): Law {
  const [won, drawn] = [law, drawLaw].map(({ expr, type }) =>
    type.kind === "bool" ? expr : conditional(expr, literal(true), literal(false)),
  );
  return makeLaw(binary("||", won, drawn), law.shape);
}

const scores = ({ points }: Option): boolean => points !== ZERO;
const movesAgain = ({ again }: Option): boolean => again;

/** The positions that a user asks about, with the state that each starts from as its one move. */
async function openings(
  game: AnyGame,
  typed: TypedRules,
  states: Layout,
  own: (real: unknown) => unknown,
): Promise<Model> {
  const layout = new Layout(game.position, states.length);
  const shapes = [layout.shape, states.shape];
  const each = layout.arrangements.map((from) =>
    optionsFrom(from, statesOf(typed, typed.start as TypedRules["moves"], shapes, from.data), states, "start"),
  );
  const still = modelOf(
    { ...PLAIN_PLAY, moves: () => [[], []] },
    layout,
    { kind: "impartial" },
    await validityOf(game, layout, typed.isLenient),
  );
  const side = {
    ...still.sides.alice,
    options: each.flatMap(([options]) => options),
    hazards: each.flatMap(([, hazards]) => hazards),
  };
  for (const point of smallPoints(still)) {
    const fault = hazardAt(still, side.hazards, point);
    if (fault?.kind === "fault") throw fault.obstacle;
    const real = fault ? [] : [String(states.pointOf(own(opening(game, layout.positionAt(point)).parts[0])))];
    if (!fault && !sameSet(real, (targets(still, side.options, point) ?? []).map(String)))
      throw disagreement("start", showPoint(layout, point));
  }
  return { ...still, sides: { alice: side, bob: side } };
}

/** Shows that the conjecture follows from `wide`, which is proved for `model`. `from` has a move to that for each position. */
async function follows(
  conjecture: Conjecture,
  from: Model,
  model: Model,
  wide: SmtTerm,
  isLead: boolean,
  { context: { session }, exactTo }: Groundwork,
): Promise<Obligation[] | Failure> {
  const { game, law, drawsWon } = conjecture;
  const { layout, variables, sides, validLeftOut } = from;
  const claim = translateLaw(law, layout, asksLead(game), admissible(from));
  const says = (value: SmtTerm): SmtTerm =>
    asksLead(game)
      ? equal(claim.value, value)
      : iff(claim.value, isLead ? (drawsWon ? atMost : less)(ZERO, value) : value);
  const isOpen = ({ to }: Move): SmtTerm => not(at(model, model.goal, to));
  const domain = and(
    admissible(from),
    or(
      some(sides.alice.options, isOpen),
      meets(sides.alice.hazards, ({ kind }) => kind === "fault"),
    ),
  );
  const meaning = await requireValue(from, domain, [], claim.hazards, session);
  const isSmall = and(...variables.map((term) => atMost(abs(term), int(exactTo))));
  const differs = some(sides.alice.options, (move) =>
    and(isOpen(move), not(and(at(model, admissible(model), move.to), says(at(model, wide, move.to))))),
  );
  const unread = or(
    meets(sides.alice.hazards, ({ kind }) => kind === "fault"),
    and(
      isSmall,
      meets(sides.alice.hazards, ({ kind }) => kind === "rounding"),
    ),
  );
  const violation = and(admissible(from), or(differs, unread));
  const answer = await session.ask(withEachLength(layout, violation), variables);
  if (answer.kind === "unsat")
    return [
      ...meaning,
      { title: "At the start of play, the wider law says what the law does.", scripts: answer.scripts },
    ];
  const point = answer.kind === "sat" ? answer.values : undefined;
  return {
    kind: "failure",
    layout,
    variables,
    violation,
    point,
    playEnds: true,
    validLeftOut,
    step: "the step from the wider law to the law",
  };
}

export async function proveDirectly(
  conjecture: Conjecture,
  session: Session,
  { readable, findLaws }: Effort,
): Promise<Proof | Failure> {
  const { game, drawsWon, length } = conjecture;
  const { start } = game.rules;
  if (start && (game.part || !findLaws))
    throw new Obstacle(`with \`start\`, a proof needs a law for all states${game.part ? " of one part" : ""}`, {
      rule: "start",
    });
  let typed = start && (await typedRules(game, false));
  const states = typed && gameOfStates(game, typed);
  const played = states?.game ?? game;
  if (hasLists(played.position) && !hasLists(game.position))
    throw new Obstacle("`start` makes a list whose length has no bound, so no row of numbers holds a state", {
      rule: "start",
    });
  const layout = new Layout(played.position, length);
  const { model: read, points } = await prepare(played, session, async (isLenient) => {
    if (!typed) return translate(game, layout, isLenient);
    typed = isLenient ? await typedRules(game, true) : typed;
    return modelOf(formulasOf(typed, layout.shape), layout, game.rules, ALL_VALID);
  });
  const byPeriod =
    typed || game.part || drawsWon ? undefined : await proveAsOctal(conjecture, { model: read, points }, session);
  if (byPeriod) return byPeriod;
  let model = refusing(
    read,
    ({ into }) => into !== undefined,
    "a move that splits the position needs the Grundy value, which --grundy proves",
  );
  if (!findLaws && game.winnerOnly)
    model = refusing(model, scores, "where moves score, a proof needs a law for the lead");
  if (!findLaws && (model.partizan || game.winnerOnly))
    model = refusing(model, movesAgain, "with `again`, a proof needs a law for Bob's turn too");
  const isLead = asksLead(game) || hasOption(model, scores);
  const said: Steps = [];
  const wider = async (name: string, own: AnyGame): Promise<Law> => {
    const found = await findLaws?.(name, { ...own, winnerOnly: game.winnerOnly === true && !isLead });
    if (!found) throw new Obstacle(`a proof needs a law for ${name}, and none was found`);
    const law = drawsWon && !isLead && found.drawLaw ? notLost(found.law, found.drawLaw) : found.law;
    said.push([
      `The proof needs a law for ${name}. ${isLead ? "Alice's lead is" : "Alice wins exactly when"} ${law.text}.`,
    ]);
    return law;
  };
  const isWidened = states !== undefined || isLead !== asksLead(game);
  const law = isWidened ? await wider(states ? "all states" : "the lead", played) : conjecture.law;
  const claim = translateLaw(law, layout, isLead, admissible(model));
  if (game.kind === "scored" && !isLead) model = withPayoff(model);
  const needsTurn = model.partizan && hasOption(model, movesAgain);
  const withBob = needsTurn
    ? translateLaw(await wider("Bob's turn", withBobFirst(played)), layout, isLead, admissible(model))
    : undefined;
  const mayGoRound = game.kind !== "scored" && !hasOption(model, movesAgain);
  let problem: Problem = {
    model: drawsWon ? withDrawsWon(model) : model,
    points,
    claim,
    grundy: false,
    hints: [claim.value, ...(withBob ? [withBob.value] : [])],
    winner: mayGoRound ? (drawsWon ? "bob" : "alice") : undefined,
  };
  let bobsValues = withBob ? [withBob.value] : [];
  if (isLead) [problem, bobsValues] = withTarget(problem, bobsValues);
  if (withBob) problem = withTurn(problem, { ...withBob, value: bobsValues[0] });

  const result = await proveByInduction(problem, session);
  if (result.kind === "failure" && isWidened)
    throw new Obstacle(`the proof needs a wider law, and ${law.text} was found but could not be proved`);
  if (result.kind === "failure") return result;
  const obligations = [...result.obligations];
  if (isWidened) {
    const itself: Option = {
      counters: [],
      guard: admissible(model),
      to: layout.variables,
      again: false,
      points: ZERO,
      shown: [],
    };
    const side = { ...model.sides.alice, options: [itself], hazards: [] };
    const from =
      typed && states
        ? await openings(game, typed, layout, states.own)
        : { ...model, sides: { alice: side, bob: side } };
    const link = await follows(conjecture, from, model, claim.value, isLead, result);
    if ("kind" in link) return link;
    obligations.push(...link);
  }
  const labelled = states || withBob ? undefined : ([game, read] as const);
  const steps = await explainInduction(result, { law, isScored: isLead, labelled }, readable ? session : undefined);
  const last = isWidened
    ? [
        [
          states
            ? "At the state that `start` makes, that law says what the claim does."
            : "The claim says when that lead is above 0.",
        ],
      ]
    : [];
  return {
    kind: "proof",
    basis: "induction on the rules",
    steps: [...said, ...steps, ...last],
    notes: caveats(result),
    obligations,
    mayGoOn: result.ranks === undefined,
  };
}
