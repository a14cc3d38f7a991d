// Play that is made from other play: with `parts` and `canonical` applied, or on all the parts of a sum together.
import { BOOL, listOf, type Routine, type Type } from "../form/form.js";
import { FUNCTIONS_OF_LAWS } from "../prelude/functions.js";
import { readScript } from "../reader/reading.js";
import { DETAILS, type Detail, type Field, type Play } from "../reader/rules.js";
import { Casts, type External, Script, scriptName } from "../reader/script.js";
import { joinNames } from "../reader/values.js";

export function namesFor(fields: readonly Field[], adjective?: string): string[] {
  return fields.map(({ name }, at) => scriptName(adjective ? joinNames(adjective, name) : name, at));
}

export function listed(...parts: readonly (string | false | readonly string[])[]): string {
  return parts.flat().filter(Boolean).join(", ");
}

/** The head of a loop over the options of `state`, and source for each detail of one. */
export function optionLoop(
  play: Play,
  state: readonly string[],
  aliceMoves: string,
): { loop: string; next: string[] } & Record<Detail, string> {
  const next = namesFor(play.fields, "next");
  const details = DETAILS.map((detail) => [
    detail,
    play.details.includes(detail) ? detail : detail === "points" ? "0" : "false",
  ]);
  return {
    loop: `for (const [${listed(next, play.details)}] of moves(${listed(state, aliceMoves)}))`,
    next,
    ...Object.fromEntries(details),
  };
}

export function rulesOf({ moves, goal, ending, payoff, parts, canonical }: Play): Record<string, External | undefined> {
  return { moves, goal, ending, payoff, parts, canonical };
}

/** The generator `name` of `source`, as the moves of play on `fields`. */
export function movesFrom(
  source: string,
  name: string,
  fields: readonly Field[],
  externals: Record<string, External | undefined>,
): Routine {
  return readScript(new Script(source, externals, FUNCTIONS_OF_LAWS), {
    [name]: [...fields.map(({ type }) => type), BOOL],
  })[0];
}

export function reduced(play: Play): Play {
  if (!play.parts && !play.canonical) return play;
  const state = namesFor(play.fields);
  const option = optionLoop(play, state, "aliceMoves");
  const details = DETAILS.filter(
    (detail) => play.details.includes(detail) || (play.parts && (detail === "more" || detail === "empty")),
  );
  const give = (fields: readonly string[], more: string, empty: string): string =>
    `yield [${listed(
      fields,
      details.map((detail) => ({ ...option, more, empty })[detail]),
    )}];`;
  const part = play.parts ? namesFor(play.fields, "part") : option.next;
  const chosen = play.canonical ? namesFor(play.fields, "chosen") : part;
  const loops = `${play.parts ? `for (const [${part}] of parts(${option.next}))` : ""} ${play.canonical ? `for (const [${chosen}] of canonical(${part}))` : ""}`;
  const source = `// The moves, in the terms that the search uses.
function* options(${listed(state, "aliceMoves")}) {
  ${option.loop} {
    if (!${option.empty}) ${loops} ${give(chosen, play.parts ? "true" : option.more, "false")}
    if (${play.parts ? `!${option.more}` : option.empty}) ${give(option.next, "false", "true")}
  }
}`;
  return {
    ...play,
    details,
    moves: movesFrom(source, "options", play.fields, rulesOf(play)),
    parts: undefined,
    canonical: undefined,
  };
}

export function typeOfPart({ fields }: Play): Type {
  return fields.length === 1 ? fields[0].type : { kind: "tuple", fields: fields.map(({ type }) => type) };
}

/** Where no theory adds up the values of parts, a state is all the parts that are still in play, in order. */
export function together(play: Play): Play {
  const casts = new Casts();
  const fields = [{ name: "parts", type: listOf(typeOfPart(play)) }];
  const state = namesFor(play.fields);
  const whole = (names: readonly string[]): string => (names.length === 1 ? names[0] : `[${names}]`);
  const { loop, next, points, again, more, empty } = optionLoop(play, state, "aliceMoves");
  const details = play.details.filter((detail) => detail === "points" || detail === "again");
  const source = `function isLive(${state}) {
  for (const side of [true, false]) for (const _ of moves(${listed(state, "side")})) return true;
  return ${play.goal ? `goal(${state})` : "false"};
}

function someGoal(parts) {
  return parts.some((${whole(state)}) => goal(${state}));
}

// A move is made in one of the parts.
function* movesInParts(parts, aliceMoves) {
  for (const [i, ${whole(state)}] of parts.entries()) {
    if (i > 0 && $equal(parts[i], parts[i - 1])) continue;
    let after = parts.toSpliced(i, 1);
    ${loop} {
      if (!${empty} && isLive(${next})) after.push(${casts.to(typeOfPart(play), `structuredClone(${whole(next)})`)});
      if (${more}) continue;
      $sort(after);
      yield [${listed(
        "after",
        details.map((detail) => (detail === "points" ? points : again)),
      )}];
      after = parts.toSpliced(i, 1);
    }
  }
}`;
  const script = new Script(source, { ...rulesOf(play), ...casts.externals }, FUNCTIONS_OF_LAWS);
  const [moves, goal] = readScript(script, {
    movesInParts: [fields[0].type, BOOL],
    ...(play.goal && { someGoal: [fields[0].type] }),
  });
  return { fields, details, moves, goal };
}
