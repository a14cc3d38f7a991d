// Calls of functions as nouns.
import { printExpr } from "../../../lang/print.js";
import { call, type Expr, type ExprOf, isCall, isLiteral } from "../../../lang/tree.js";
import { itemByOrdinal } from "./arithmetic.js";
import { isCondition } from "./facts.js";
import { applied } from "./glossary.js";
import { NOTES, NOUNS, type Phrase, Reach, SIGNED_NOTES, series, TOTALS } from "./phrases.js";
import { bodyOf, type Speaker } from "./speaker.js";

type Call = ExprOf<"call">;

/** Tests of one item, `@`, that an adjective says. "Odd" from `== 1` needs an item that is not negative. */
const ADJECTIVES: Readonly<Record<string, string>> = {
  "@ > 0": "positive",
  "@ < 0": "negative",
  "@ != 0": "non-zero",
  "@ % 2 == 0": "even",
  "@ % 2 != 0": "odd",
  "@ % 2 == 1": "odd",
};

/** The words before the items that pass a test, and the noun for them. */
const SEARCHES: Readonly<Record<string, readonly [string, string]>> = {
  filter: ["the list of those", "items"],
  count: ["the number of", "items"],
  leading: ["the length of the opening run of", "items"],
  findIndex: ["the index of the first", "item"],
  findLastIndex: ["the index of the last", "item"],
};

function onlyParam({ args: [, step] }: Call): string | undefined {
  return step.kind === "arrow" && step.params.length === 1 && typeof step.params[0] === "string"
    ? step.params[0]
    : undefined;
}

function adjectiveOf(speaker: Speaker, expr: Call): string | undefined {
  const [item, test] = [onlyParam(expr), printExpr(bodyOf(expr))];
  const form = item && test.startsWith(`${item} `) ? `@${test.slice(item.length)}` : "";
  return form.endsWith("== 1") && speaker.names.facts(expr.args[0]).signed ? undefined : ADJECTIVES[form];
}

function search(speaker: Speaker, expr: Call): Phrase {
  const adjective = isCall(expr, "filter", "count") && adjectiveOf(speaker, expr);
  if (adjective) {
    return speaker.filled(
      expr.name === "count" ? `the number of ${adjective} items in @1` : `the ${adjective} items of @1`,
      expr.args,
    );
  }
  const [before, noun] = SEARCHES[expr.name];
  const text = `${before} ${speaker.items(expr, noun)} for which ${speaker.inside(expr).clause(bodyOf(expr))}`;
  return { text, reach: Reach.clausal };
}

/** The body of an arrow, between `before` and `after`, and then its items. */
function overItems(speaker: Speaker, expr: Call, before: string, after: string): Phrase {
  const [inner, body] = [speaker.inside(expr), bodyOf(expr)];
  const phrase = inner.noun(body);
  const isNested = phrase.reach === Reach.clausal || / (over all|for all) /.test(phrase.text);
  const { text } = isNested ? inner.lettered(body, phrase) : phrase;
  return { text: `${before} ${text} ${after} ${speaker.items(expr)}`, reach: Reach.binding };
}

/** A `map` that needs no name for its items. */
function plainMap(speaker: Speaker, expr: Call): Phrase | undefined {
  const [item, body] = [onlyParam(expr), printExpr(bodyOf(expr))];
  if (item === undefined) return undefined;
  if (body === item) return speaker.noun(expr.args[0]);
  return body === `grundy(${item})` ? speaker.filled("the Grundy values of @1", expr.args) : undefined;
}

function totalOfList(speaker: Speaker, name: string, list: Expr): Phrase {
  const noun = `the ${TOTALS[name]}`;
  if (isCall(list, "map")) {
    if (name === "sum" && isCondition(bodyOf(list))) return speaker.noun(call("count", ...list.args));
    const isExtreme = name === "min" || name === "max";
    const isPlain = /^(\w+|grundy\(\w+\))$/.test(printExpr(bodyOf(list))) && onlyParam(list) !== undefined;
    if (!isPlain) return overItems(speaker, list, `${noun}${isExtreme ? " value" : ""} of`, "over all");
  }
  // After a number, an order can only be that of the list.
  if (isCall(list, "reversed")) {
    const [inner] = list.args;
    if (inner.kind === "name") return speaker.filled(`${noun} of @1 from last to first`, [inner]);
    if (isCall(inner, "sorted") && inner.args[0].kind === "name") {
      return speaker.filled(`${noun} of @1 in falling order`, inner.args);
    }
  }
  return speaker.filled(`${noun} of @1`, [list]);
}

function total(speaker: Speaker, { name, args }: Call): Phrase {
  if (args.length === 1) return totalOfList(speaker, name, args[0]);
  const areLists = args.map((arg) => speaker.names.facts(arg).depth > 0);
  const parts = args.map(
    (arg, at) => `${areLists[at] ? "the items of " : ""}${speaker.within(Reach.closed, arg).text}`,
  );
  const ofTwo = args.length === 2 && !areLists.includes(true) && { min: "smaller", max: "larger" }[name];
  return { text: `the ${ofTwo || TOTALS[name]} of ${series(parts, "and")}`, reach: Reach.open };
}

function reduction(speaker: Speaker, expr: Call): Phrase {
  const name = speaker.nameOf((expr.args[1] as ExprOf<"arrow">).params[0]);
  const [start, next] = [speaker.side(expr.args[2]), speaker.inside(expr).side(bodyOf(expr))];
  const text = `the last value of ${name}, which starts as ${start} and, for each ${speaker.items(expr, "item", 1)} in turn, becomes ${next}`;
  return { text, reach: Reach.clausal };
}

function treeFold(speaker: Speaker, expr: Call): Phrase {
  const [edges, root, step] = expr.args as [Expr, Expr, ExprOf<"arrow">];
  const [children, vertex] = step.params;
  const value = `${applied(speaker.glossary.newLetter(), speaker.names.paramsIn(expr))}-value`;
  const tree = speaker.filled("the tree @1 with root $2", [edges, root]).text;
  const body = speaker.inside(expr).side(step.body);
  const where = children ? `, where ${speaker.nameOf(children)} lists the ${value}s of its children` : "";
  speaker.glossary.define(
    `the ${value} of a vertex${vertex ? ` ${speaker.nameOf(vertex)}` : ""} in ${tree} is ${body}${where}`,
  );
  return { text: `the ${value} of the root`, reach: Reach.closed };
}

function withArrow(speaker: Speaker, expr: Call): Phrase {
  if (expr.name === "map") return plainMap(speaker, expr) ?? overItems(speaker, expr, "the list of", "for all");
  if (expr.name === "reduce") return reduction(speaker, expr);
  if (expr.name === "foldTree") return treeFold(speaker, expr);
  if (expr.name !== "sortedBy") return search(speaker, expr);
  const text = `the list of all ${speaker.items(expr)}, in rising order of ${speaker.inside(expr).side(bodyOf(expr))}`;
  return { text, reach: Reach.clausal };
}

/** Calls that have a shorter reading than their function's. */
function idiom(speaker: Speaker, expr: Call): Phrase | undefined {
  const [first, second, third] = expr.args;
  if (expr.name === "at") return itemByOrdinal(speaker, first, second);
  if (expr.name === "length" && isCall(first, "filter")) return speaker.noun(call("count", ...first.args));
  if (expr.name === "length" && isCall(first, "distinct")) {
    return speaker.filled("the number of distinct items in @1", first.args);
  }
  if (expr.name === "length" && isCall(first, "runs") && first.args.length === 1) {
    return speaker.filled("the number of runs in @1", first.args);
  }
  if (expr.name === "length" && first.kind === "call" && speaker.names.facts(first).depth > 0) {
    return speaker.filled("the number of items among @1", expr.args);
  }
  if (expr.name === "reversed" && isCall(first, "sorted"))
    return speaker.filled("the descending copy of @1", first.args);
  if (expr.name !== "slice") return undefined;
  if (!third) return isLiteral(second, 1) ? speaker.filled("all but the first of @1", [first]) : undefined;
  if (!isLiteral(third, -1)) return undefined;
  if (isLiteral(second, 0)) return speaker.filled("all but the last of @1", [first]);
  return isLiteral(second, 1) ? speaker.filled("all but the two ends of @1", [first]) : undefined;
}

export function callAsNoun(speaker: Speaker, expr: Call): Phrase {
  const { name, args } = expr;
  if (speaker.names.isField(expr)) {
    return { text: `${speaker.within(Reach.atom, args[0]).text}.${name}`, reach: Reach.atom };
  }
  if (name in TOTALS) return total(speaker, expr);
  const short = idiom(speaker, expr);
  if (short) return short;
  for (const note of NOTES[name] ?? []) speaker.glossary.note(note);
  if (args.some((arg) => arg.kind === "arrow")) return withArrow(speaker, expr);
  const numbers = name === "at" || name === "slice" ? args.slice(1) : args;
  if (name in SIGNED_NOTES && numbers.some((arg) => speaker.names.facts(arg).signed)) {
    speaker.glossary.note(SIGNED_NOTES[name]);
  }
  const template = NOUNS[`${name}/${args.length}`];
  return template ? speaker.filled(template, args) : { text: printExpr(expr), reach: Reach.atom };
}
