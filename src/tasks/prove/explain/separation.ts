// Why no move joins two lost positions: which part of their condition each move breaks.
import type { Induction } from "../induction/induction.js";
import { holdsAt } from "../induction/samples.js";
import { type Split, within } from "../induction/splits.js";
import { at, changedOptions, type Model, type Option, some } from "../model.js";
import type { Session } from "../session.js";
import { minus, negated } from "../terms/arithmetic.js";
import { and, conjuncts, not } from "../terms/logic.js";
import { isInt, isOver, type SmtTerm, subterms } from "../terms/term.js";
import { inWords } from "../terms/words.js";
import { armsOf } from "./cases.js";

const MAX_OPTIONS = 8;
const MAX_WORDS = 70;

export function either(words: readonly string[]): string {
  const all = [...new Set(words)];
  return all.length > 1 ? `${all.slice(0, -1).join(", ")} or ${all.at(-1)}` : all[0];
}

/** By how much each option changes `term`, in words; undefined if that depends on a loop or a test. */
function changesOf(model: Model, options: readonly Option[], term: SmtTerm): string | undefined {
  const changes = options.map(({ to }) => minus(at(model, term, to), term));
  const isPlain = (change: SmtTerm): boolean =>
    isOver(change, model.variables) && subterms(change).every(({ op }) => /^(int|sum|variable)$/.test(op));
  if (!changes.every(isPlain)) return undefined;
  const falls = changes.every((change) => inWords(change).startsWith("-"));
  return `${falls ? "lowers" : "changes"} ${inWords(term)} by ${either(changes.map((change) => inWords(falls ? negated(change) : change)))}`;
}

/** Where the lost positions are those at which one number has one value. */
function ofEquation(model: Model, options: readonly Option[], { args: [left, right] }: SmtTerm): string {
  const isRemainder = left.op === "remainder" && isInt(right);
  const key = isRemainder ? left.args[0] : isInt(right) ? left : minus(left, right);
  const changes = changesOf(model, options, key);
  if (changes)
    return `a move ${changes}, ${isRemainder ? `which is no multiple of ${inWords(left.args[1])}` : "never by 0"}`;
  const read = model.layout.variables.filter((term) => subterms(key).includes(term));
  const changesOne =
    read.every((term) => options.some(({ to }) => at(model, term, to) !== term)) &&
    options.every(({ to }) => read.filter((term) => at(model, term, to) !== term).length === 1);
  const watched = inWords(isRemainder ? left : key);
  return read.length > 1 && changesOne
    ? `a move changes just one of ${either(read.map(inWords)).replace(" or ", " and ")}, and with it ${watched}`
    : `no move from there leaves ${watched} as it was`;
}

/** For an impartial game without extra turns. `show` gives a move in words. */
export async function whyApart(
  { problem: { model, claim }, invariant, context, extended }: Induction,
  split: Split,
  session: Session,
  show: (option: Option) => string,
): Promise<string[]> {
  const lost = split.values.apply(not(claim.value as SmtTerm));
  const options = changedOptions(model.sides.alice.options, split.values);
  const arms = armsOf(not(lost));
  const isKept = (test: SmtTerm): boolean => options.every(({ to }) => at(model, test, to) === test);
  if (
    !extended &&
    options.length > 0 &&
    arms?.every(([test, arm]) => isKept(test) && not(arm).op === "==" && inWords(test).length <= MAX_WORDS)
  )
    return arms.map(([test, arm]) => `where ${inWords(test)}, ${ofEquation(model, options, not(arm))}`);
  const parts = conjuncts(lost.op === "not" && lost.args[0].op === "or" ? and(...lost.args[0].args.map(not)) : lost);
  if (extended || options.length === 0 || parts.some((part) => inWords(part).length > MAX_WORDS)) return [];
  if (parts.length === 1 && parts[0].op === "==" && model.layout.arrangements.length === 1)
    return [ofEquation(model, options, parts[0])];
  if (parts.length === 1 || options.length > MAX_OPTIONS) return [];
  const lines: string[] = [];
  for (const option of options) {
    const keeps = (part: SmtTerm): SmtTerm =>
      within(
        split,
        and(
          invariant.covered,
          lost,
          some([option], ({ to }) => at(model, part, to)),
        ),
      );
    const broken = parts.find((part) => context.samples.points.every((point) => !holdsAt(model, keeps(part), point)));
    if (!broken || (await session.askBriefly(keeps(broken), [])).kind !== "unsat") return [];
    lines.push(`a move to ${show(option)} breaks ${inWords(broken)}`);
  }
  return lines;
}
