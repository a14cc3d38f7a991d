// A law in words: a sentence for each of its cases, and then the meaning of each letter that they use.
import { type Expr, isCall } from "../../lang/tree.js";
import type { Shape } from "../../rules/shapes.js";
import { casesOf, exclusiveCases } from "./words/cases.js";
import { isCondition, Names } from "./words/facts.js";
import { Glossary } from "./words/glossary.js";
import { bodyOf } from "./words/speaker.js";
import { Wording } from "./words/wording.js";

/** What is said where a condition is true, and where it is false. */
type Outcomes = readonly [yes: string, no: string];

const WINS: Outcomes = ["Alice wins", "Alice does not win"];
const DRAWS: Outcomes = ["it is a draw", "Bob wins"];

function verdict(wording: Wording, value: Expr, outcomes: Outcomes | undefined): string {
  if (!outcomes) return `Alice's lead is ${wording.noun(value).text}`;
  return value.kind === "literal" ? outcomes[value.value ? 0 : 1] : `${outcomes[0]} when ${wording.clause(value)}`;
}

/** With no `outcomes`, the law is Alice's lead. A sentence with no case may lack its capital. */
function sentencesOf(law: Expr, shape: Shape | undefined, outcomes: Outcomes | undefined): string[] {
  const outer = new Wording(new Glossary(law), new Names(shape));
  const sentences: string[] = [];
  let [wording, body, counter] = [outer, law, ""];
  if (isCall(law, "recur") && law.args[1]?.kind === "arrow" && (outcomes || !isCondition(law))) {
    const [start] = law.args;
    [wording, body, counter] = [outer.inside(law), bodyOf(law), outer.nameOf(law.args[1].params[0])];
    if (start.kind !== "name" || start.name !== counter)
      sentences.push(`Start with ${outer.side(start)} as ${counter}.`);
  }
  const cases = casesOf(body, outcomes !== undefined);
  const exclusive = exclusiveCases(cases);
  for (const [index, { test, value }] of cases.entries()) {
    const opening = index === 0 || index < exclusive ? "If" : "Otherwise, if";
    const condition = test ? `${opening} ${wording.test(test)}, ` : index > 0 ? "Otherwise " : "";
    const said =
      counter && isCall(value, "again")
        ? `the answer is the same as with ${wording.side(value.args[0])} in place of ${counter}`
        : verdict(wording, value, outcomes);
    sentences.push(`${condition}${said}.`);
  }
  return [...sentences, ...outer.glossary.sentences()];
}

/**
 * `law` in words. A numeric law is Alice's lead. `shape` tells which fields are lists and which may be negative;
 * without it, none is taken to be negative, so `n % 2 == 1` reads "n is odd".
 */
export function inWords(law: Expr, numeric: boolean, shape?: Shape): string {
  if (law.kind === "literal" && !numeric) return `Alice ${law.value ? "always" : "never"} wins.`;
  return sentencesOf(law, shape, numeric ? undefined : WINS).join(" ");
}

/** The same for a law that says when a position that Alice does not win is drawn. */
export function drawInWords(law: Expr, shape?: Shape): string {
  const text = sentencesOf(law, shape, DRAWS).join(" ");
  const isPlain = DRAWS.some((outcome) => text.startsWith(outcome));
  return isPlain ? `Where Alice does not win, ${text}` : `Suppose that Alice does not win. ${text}`;
}
