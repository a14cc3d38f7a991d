// What a program that searches does with a position.

import type { Routine } from "../../lang/form/form.js";
import { exprsIn, variablesIn } from "../../lang/form/walk.js";
import { sortedSource } from "../../lang/law-source.js";
import { ENDINGS, type TypedRules, typeOfPosition } from "../../lang/reader/rules.js";
import { scriptName } from "../../lang/reader/script.js";
import { type Plan, Search } from "../../lang/search/search.js";
import { listed, namesFor, typeOfPart } from "../../lang/search/wrappers.js";
import { namesOf } from "../../lang/types.js";
import type { AnyGame } from "../../rules/game.js";
import type { Shape } from "../../rules/shapes.js";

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

/** Whether Alice wins; or, where there are draws or scores, her result as a number. A lead is below `limit`. */
export function verdictOf(game: AnyGame, typed: TypedRules, plan: Plan, limit: bigint): Routine {
  const search = new Search(typed, plan);
  const names = namesOf(game.position).map(({ name, shape }, at) => ({
    name: scriptName(name, `9${at}`),
    shape,
  }));
  const fields = game.part ? [names[0].name] : names.flatMap(({ name, shape }) => fieldsIn(shape, name));
  const state = namesFor(typed.fields);
  const each = (body: string): string => forEachPart(game, fields, state, body);
  const value = `valueAt(${plan.isWhole ? "parts" : state})`;
  const isNumber =
    plan.method === "score" ||
    plan.method === "retrograde" ||
    (typed.ending !== undefined && variablesIn(exprsIn(typed.ending.body)).includes(ENDINGS.draw));
  const part = search.casts.to(typeOfPart(typed), state.length === 1 ? state[0] : `[${state}]`);
  const body =
    plan.method === "grundy"
      ? `let sum = 0; let isNearGoal = false;
  ${each(`const value = ${value}; if (${typed.goal ? "value === NEAR_GOAL" : "false"}) isNearGoal = true; else sum = $promised(sum, ${2 ** 30}) ^ $promised(value, ${2 ** 30});`)}
  return ${typed.goal ? "isNearGoal || " : ""}sum !== 0;`
      : `${plan.isWhole ? `const parts = []; ${each(`parts.push(${part});`)} $sort(parts); const result = ${value};` : game.rules.start ? `let result = 0; ${each(`result = ${value};`)}` : each(`const result = ${value};`)}
  return ${isNumber ? "result" : "result === WIN"};`;
  const name = plan.method === "score" ? "aliceLead" : isNumber ? "aliceResult" : "aliceWins";
  const source = `const valueAt = (${search.state}) => {
  ${search.entering}
  return solve(${search.asked(search.openingKey, "true")});
};

function ${name}(${listed(names.map((own) => own.name))}) {
  ${body}
}`;
  const types = names.map(({ shape }) => typeOfPosition(shape, game.rules.start !== undefined));
  return search.read(source, { [name]: types }, { limit, pauses: false })[0];
}
