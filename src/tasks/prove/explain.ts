// A proof as a short argument that a person can follow.
import type { Law } from "../../lang/law.js";
import { printExpr } from "../../lang/print.js";
import { binary, literal, OPPOSITES, unary } from "../../lang/tree.js";
import type { Conjecture, Induction, Plan } from "./induction.js";
import type { Rank } from "./measure.js";
import type { Periodic } from "./period.js";
import { minus } from "./terms/arithmetic.js";
import { not } from "./terms/logic.js";
import { FALSE, int, type SmtTerm, TRUE } from "./terms/term.js";
import { inWords, positionInWords } from "./terms/words.js";

const MAX_LISTED = 12;

/** Where the law is false, in the law's own words as far as can be. */
function oppositeOf({ expr, text, type }: Law, claim: SmtTerm): string {
  if (expr.kind === "unary" && expr.op === "!") return printExpr(expr.operand);
  const opposite = expr.kind === "binary" && OPPOSITES[expr.op];
  if (opposite) return printExpr(binary(opposite, expr.left, expr.right));
  if (type.kind === "int") return printExpr(binary("==", expr, literal(0)));
  const denied = inWords(not(claim));
  return denied.length <= text.length + 10 && !denied.includes("?") ? denied : printExpr(unary("!", expr));
}

function coverage({ model, invariant, extended }: Induction): string {
  const { region, wider } = invariant;
  const until = model.goal === FALSE ? "" : ", until it reaches the goal";
  const where =
    region === TRUE ? "The proof covers all whole numbers." : `Play stays where ${inWords(region)}${until}.`;
  if (!wider) return where;
  return extended
    ? `${where} Where that is out of bounds or not valid, the rules give the value, not the law.`
    : `${where} That is more than may be asked about, and the law holds on all of it.`;
}

function measured({ term, floor }: Rank): string {
  return inWords(minus(term, int(floor)));
}

function ending({ model, ranks }: Induction): string {
  const step = model.partizan ? "each pair of moves" : "each move";
  if (ranks.length === 0) return `Play ends within ${model.partizan ? "two moves" : "one move"}.`;
  if (ranks.length === 1) return `Play ends: ${step} lowers ${measured(ranks[0])}, which is at least 0 before it.`;
  return `Play ends: ${step} lowers (${ranks.map(measured).join(", ")}) in dictionary order, and what falls was at least 0.`;
}

function movesInWords(lead: string, { cases, moves }: Plan): string[] {
  if (!moves) return [`${lead}. Z3 showed that there is one, but no formula for it was found.`];
  if (moves.length === 0) return [`${lead}; but no such case arises.`];
  const targets = [...new Set((cases ?? moves).map(({ to }) => positionInWords(to)))];
  if (targets.length === 1) return [`${lead}:`, `  move to ${targets[0]}`];
  if (!cases) {
    const more = targets.length > MAX_LISTED ? [`  or to one of ${targets.length - MAX_LISTED} others`] : [];
    const listed = targets.slice(0, MAX_LISTED).map((to, index) => `  ${index === 0 ? "move" : "or"} to ${to}`);
    return [`${lead}:`, ...listed, ...more];
  }
  const lines = cases.map(({ when, to }, index) => {
    const test = index === cases.length - 1 ? "otherwise" : `${index > 0 ? "else if" : "if"} ${inWords(when)}`;
    return `  ${test}, move to ${positionInWords(to)}`;
  });
  return [`${lead}:`, ...lines];
}

function outcomeSteps({ model, claim, plans }: Induction, { game, law }: Conjecture): string[][] {
  const { partizan, misere, goal, sides } = model;
  const lost = oppositeOf(law, claim);
  const able = misere ? " that has a move" : "";
  const stuck = misere ? " Each has a move, as misère play requires." : "";
  const toGoal = goal === FALSE ? "" : " or to the goal";
  if (!partizan) {
    return [
      [`The lost positions are those where ${lost}.${stuck} No move leads from one to another${toGoal}.`],
      movesInWords(`From any other position${able}, a move leads to a lost one${toGoal}`, plans[0]),
    ];
  }
  const ends = sides.alice.over !== FALSE || sides.bob.over !== FALSE;
  const atEnd =
    game.kind === "scored"
      ? "No move scores. Where the mover has no move, the law agrees with the sign of `payoff`."
      : "Where `ending` gives a result, the law agrees with it.";
  const here = positionInWords(model.variables);
  return [
    ...(ends ? [[atEnd]] : []),
    [
      `The lost positions, with Alice to move, are those where ${lost}.${stuck}`,
      ...movesInWords(
        `No move from one wins at once. If play goes on at ${here}, Bob can return to one${toGoal}`,
        plans[1],
      ),
    ],
    movesInWords(
      `From any other position${able}, Alice can win at once or leave Bob no way to a lost one${toGoal}`,
      plans[0],
    ),
  ];
}

function mexSteps({ plans }: Induction, { law }: Conjecture): string[][] {
  return [
    [`The value ${law.text} is never negative, and no move keeps it the same.`],
    movesInWords("For each g from 0 to below the value, a move leads to value g", plans[0]),
  ];
}

/** Numbers the steps, and indents what belongs to each. */
export function numbered(steps: readonly (readonly string[])[]): string[] {
  return steps.flatMap(([first, ...rest], index) => [`${index + 1}. ${first}`, ...rest.map((line) => `   ${line}`)]);
}

export function explainInduction(proof: Induction, conjecture: Conjecture): string[][] {
  const { grundy } = conjecture;
  const conclusion = grundy
    ? "So the value is the mex of the options' values, and by induction it is the Grundy value."
    : "So by induction on the length of play, the law holds everywhere.";
  return [[coverage(proof)], [ending(proof)], ...(grundy ? mexSteps : outcomeSteps)(proof, conjecture), [conclusion]];
}

export function explainPeriod({ theorem, period, preperiod }: Periodic): string[][] {
  return [
    [`By ${theorem}, the Grundy values have period ${period} from heap ${preperiod} on.`],
    [`The law agrees with the first ${preperiod + period} values, and with that period at every larger heap.`],
  ];
}

/** What a reader must know about how far the proof goes. */
export function caveats({ exactTo }: Induction): string[] {
  if (exactTo >= Number.MAX_SAFE_INTEGER) return [];
  return [
    "Past 2^51, JavaScript may round a number in these rules. The proof reads their arithmetic as exact there too.",
  ];
}
