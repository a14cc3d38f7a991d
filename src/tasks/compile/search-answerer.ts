// What a program that searches does with a position.

import type { Routine } from "../../lang/form/form.js";
import { exprsIn, variablesIn } from "../../lang/form/walk.js";
import { sortedSource } from "../../lang/law-source.js";
import { ENDINGS, type TypedRules, typeOfPosition } from "../../lang/reader/rules.js";
import { scriptName } from "../../lang/reader/script.js";
import { type Plan, Search } from "../../lang/search/search.js";
import { listed, namesFor, typeOfPart } from "../../lang/search/wrappers.js";
import type { AnyGame } from "../../rules/game.js";
import type { Shape } from "../../rules/shapes.js";
import { namesOf } from "../../rules/shapes.js";
import { answerSource } from "./asks.js";
import { winningMovesSource } from "./winning-moves.js";

function fieldsIn(shape: Shape, code: string): string[] {
  return shape.kind === "tuple"
    ? shape.fields.flatMap((inner, at) => fieldsIn(inner, `${code}[${at}]`))
    : [sortedSource(shape, code) ?? code];
}

/** Source that runs `body` for each part of a position, with `state` as play starts from it. A sum has one field. */
function forEachPart(
  game: AnyGame,
  fields: readonly string[],
  state: readonly string[],
  body: string,
  depth = 0,
): string {
  const { part: inner, rules } = game;
  if (!inner)
    return rules.start
      ? `for (const [${state}] of start(${fields})) { ${body} }`
      : `const [${state}] = [${fields}]; ${body}`;
  const part = `part$8${depth}`;
  return `for (const ${part} of ${fields}) { ${forEachPart(inner, inner.part ? [part] : fieldsIn(inner.position, part), state, body, depth + 1)} }`;
}

/** The pieces of source that lead from a position to the values of its parts. */
function wordsOf(game: AnyGame, typed: TypedRules, search: Search) {
  const { plan } = search;
  const names = namesOf(game.position).map(({ name }, at) => scriptName(name, `9${at}`));
  const fields = game.part ? names : namesOf(game.position).flatMap(({ shape }, at) => fieldsIn(shape, names[at]));
  const state = namesFor(typed.fields);
  const each = (body: string): string => forEachPart(game, fields, state, body);
  const part = search.casts.to(typeOfPart(typed), state.length === 1 ? state[0] : `[${state}]`);
  return {
    names,
    state,
    each,
    valueAt: `const valueAt = (${listed(search.state, "aliceMoves")}) => {
  ${search.entering}
  return solve(${search.asked(search.openingKey, "aliceMoves")});
};`,
    /** Statements that leave the mover's value in `result`; with Grundy values, the parts' in `sum` and `isNearGoal`. */
    solving(aliceMoves: string): string {
      const value = `valueAt(${listed(plan.isWhole ? "parts" : state, aliceMoves)})`;
      if (plan.method === "grundy")
        return `let sum = 0; let isNearGoal = false;
  ${each(`const value = ${value}; if (${typed.goal ? "value === NEAR_GOAL" : "false"}) isNearGoal = true; else sum = $promised(sum, ${2 ** 30}) ^ $promised(value, ${2 ** 30});`)}`;
      if (plan.isWhole)
        return `const parts = []; ${each(`parts.push(${part});`)} $sort(parts); const result = ${value};`;
      return game.rules.start ? `let result = 0; ${each(`result = ${value};`)}` : each(`const result = ${value};`);
    },
    isWon: plan.method === "grundy" ? `${typed.goal ? "isNearGoal || " : ""}sum !== 0` : "result === WIN",
  };
}

/** Whether Alice wins; or, where there are draws or scores, her result as a number. A lead is below `limit`. */
export function verdictOf(game: AnyGame, typed: TypedRules, plan: Plan, limit: bigint): Routine {
  const search = new Search(typed, plan);
  const { names, valueAt, solving, isWon } = wordsOf(game, typed, search);
  const isNumber =
    plan.method === "score" ||
    plan.method === "retrograde" ||
    (typed.ending !== undefined && variablesIn(exprsIn(typed.ending.body)).includes(ENDINGS.draw));
  const name = plan.method === "score" ? "aliceLead" : isNumber ? "aliceResult" : "aliceWins";
  const source = `${valueAt}

function ${name}(${listed(names)}) {
  ${solving("true")}
  return ${isNumber ? "result" : isWon};
}`;
  const types = namesOf(game.position).map(({ shape }) => typeOfPosition(shape, game.rules.start !== undefined));
  return search.read(source, { [name]: types }, { limit, pauses: false })[0];
}

/** What the rules' `judge.answer` gives: as text, or `asValue`. It throws `Unanswered` at an ask that the plan cannot serve. */
export function searchedAnswerOf(
  game: AnyGame,
  typed: TypedRules,
  plan: Plan,
  limit: bigint,
  asValue: boolean,
): Routine {
  const search = new Search(typed, plan);
  const { names, state, each, valueAt, solving, isWon } = wordsOf(game, typed, search);
  const opening = `const ${game.position.kind === "tuple" ? `[${names}]` : names[0]} = position;`;
  const atGoal = (then: string): string => (typed.goal ? `{ ${each(`if (isGoal(${state})) ${then};`)} }` : "");
  const noValue = 'throw "this position has no Grundy value"';
  const answer = answerSource(
    game,
    {
      winningMoves: "winningMovesAt",
      ...(game.kind === "scored" && { lead: "resultAt" }),
      ...(plan.method === "grundy" && { grundy: "grundyAt" }),
    },
    {
      position: typeOfPosition(game.position, game.rules.start !== undefined),
      isAliceOnly: false,
      asValue,
      isLenient: typed.isLenient,
    },
  );
  const source = `${valueAt}

// Alice's result, with either side to move.
function resultAt(position, aliceFirst) {
  ${opening}
  ${atGoal("return aliceFirst ? LOSS : WIN")}
  ${solving("aliceFirst")}
  ${plan.method === "grundy" ? `const result = ${isWon} ? WIN : LOSS;` : ""}
  return aliceFirst ? result : 0 - result;
}

function grundyAt(position) {
  ${opening}
  ${atGoal(noValue)}
  ${solving("true")}
  if (isNearGoal) ${noValue};
  return sum;
}

${winningMovesSource(search, typed, { isSum: game.part !== undefined, opening, each: (body) => `{ ${each(body)} }` })}

${answer.source}`;
  const { moves, goal } = search.layout;
  Object.assign(search.externals, answer.externals, { isGoal: typed.goal, ownMoves: moves, ownGoal: goal });
  return search.read(source, answer.entries, { limit, pauses: false })[0];
}
