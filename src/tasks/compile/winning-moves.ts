// Source for `ask.winningMoves` on top of a search. Options are looked up by their keys, so they share the position's table.
import type { Kind } from "../../lang/reader/kinds.js";
import { partKinds } from "../../lang/reader/kinds.js";
import type { TypedRules } from "../../lang/reader/rules.js";
import type { Search } from "../../lang/search/search.js";
import { listed, namesFor, optionLoop, typeOfPart } from "../../lang/search/wrappers.js";

/** Source for a state as the rules see it. Its `fields` are taken from the front; an item of a list is in one piece. */
function stateSource(kind: Kind, fields: string[], isPacked = false): string {
  if (kind.is === "never") return "undefined";
  if (kind.is === "struct" || kind.is === "maybe") {
    const code = isPacked ? fields.shift() : undefined;
    const parts = partKinds(kind).map((part, at) => stateSource(part, code ? [`${code}[${at}]`] : fields, isPacked));
    if (kind.is === "struct")
      return kind.names
        ? `({ ${kind.names.map((name, at) => `${JSON.stringify(name)}: ${parts[at]}`)} })`
        : `[${parts}]`;
    const value = kind.null ? `${parts.at(-2)} ? ${parts.at(-1)} : null` : parts.at(-1);
    return `(${kind.undefined ? `${parts[0]} ? (${value}) : undefined` : value})`;
  }
  const code = fields.shift() as string;
  if (kind.is === "player") return `(${code} ? "alice" : "bob")`;
  if (kind.is !== "list") return code;
  if (kind.boxed) return stateSource(kind.item.kind, [`$present(${code}[0])`], true);
  return `${code}.map((item) => ${stateSource(kind.item.kind, ["item"], true)})`;
}

/** `each` gives source that runs its argument for each part, and `opening` is source that takes `position` apart for it. */
export function winningMovesSource(
  search: Search,
  typed: TypedRules,
  { isSum, opening, each }: { isSum: boolean; opening: string; each: (body: string) => string },
): string {
  const { layout, plan, casts } = search;
  const { method, isWhole } = plan;
  const state = namesFor(typed.fields);
  const key = isWhole ? state : search.openingKey;
  const { loop, next, points, again, more, empty } = optionLoop(layout, key, "aliceMoves");
  const packed = (fields: readonly string[]): string =>
    casts.to(typeOfPart(typed), `structuredClone(${fields.length === 1 ? fields[0] : `[${fields}]`})`);
  const nextSide = `${again} === aliceMoves`;
  const bits = (value: string): string => `$promised(${value}, ${2 ** 30})`;
  // With Grundy values, the sum of the other parts is known, and how many of them are one move from the goal.
  const [before, reset, add, after] =
    method === "grundy"
      ? [
          `const values = []; ${each(`values.push(valueAt(${listed(state, "true")}));`)}
  const nearGoal = values.filter((value) => value === NEAR_GOAL).length;
  const total = values.reduce((sum, value) => ${bits("sum")} ^ ${bits("Math.max(value, 0)")}, 0);`,
          `sum = ${bits("total")} ^ ${bits("Math.max($present(values[part]), 0)")}; near = nearGoal - Number(values[part] === NEAR_GOAL);`,
          `const value = solve(${next}); if (value === NEAR_GOAL) near++; else sum = ${bits("sum")} ^ ${bits("value")};`,
          "near === 0 && sum === 0",
        ]
      : [
          isWhole ? `const parts = []; ${each(`parts.push(${packed(state)});`)}` : "",
          isWhole ? "rest = parts.toSpliced(part, 1);" : "",
          isWhole ? `rest.push(${packed(next)});` : "",
          `${points} + (${again} ? 1 : -1) * solve(${search.asked(isWhole ? ["sorted(rest)"] : next, nextSide)}) === best`,
        ];
  const to = isSum
    ? "[...shown.slice(0, part), ...into, ...shown.slice(part + 1)]"
    : more === "false"
      ? "$present(into[0])"
      : "{ parts: into }";
  const option = `${loop.replace(/\bmoves\(/, "ownMoves(")} {
      if (!${empty}) { into.push(${stateSource(typed.state, search.fieldsFrom(next))}); wins ||= ${layout.goal ? `ownGoal(${next})` : "false"}; if (!wins) { ${add} } }
      if (${more}) continue;
      if (wins || ${after}) found.push(${to});
      into = []; wins = false; ${reset}
    }`;
  return `// Where each move leads that keeps the mover's result.
function winningMovesAt(position, aliceMoves) {
  ${opening}
  const best = (aliceMoves ? 1 : -1) * resultAt(position, aliceMoves);
  const found = [];
  if (${method === "score" ? "false" : "best !== WIN"}) return found;
  const shown = []; ${isSum ? each(`shown.push(${stateSource(typed.state, [...state])});`) : ""} ${before}
  let part = 0;
  ${each(`${search.entering}
    if (${layout.ending ? `ending(${listed(key, "aliceMoves")}) !== 0` : "false"}) return found;
    let into = []; let wins = false; let sum = 0; let near = 0; let rest = []; ${reset}
    ${option}
    part++;`)}
  return found;
}`;
}
