// A judge's input, as positions.
import { InputError, RulesError } from "../../rules/errors.js";
import { type AnyGame, hasValid } from "../../rules/game.js";
import { conform, misfitOf } from "../../rules/positions.js";
import { counted, inspect } from "../../rules/print.js";
import { admit } from "../../rules/referee.js";
import { hasPromises } from "../../rules/shapes.js";
import { isSingle, type JudgeOptions, type Judging, judgingOf } from "./layout.js";
import { JudgeReader } from "./reader.js";
import { ExactLayout } from "./strict.js";

export interface ReadOptions extends JudgeOptions {
  /** Accept only the exact layout and plain digits, as a setter's validator does. */
  readonly strict?: boolean | undefined;
}

/** With `asWritten`, multisets stay in the input's order. */
function readCase(game: AnyGame, judging: Judging, reader: JudgeReader, asWritten: boolean): unknown {
  reader.more();
  const start = reader.at;
  let position: unknown;
  try {
    position = judging.read ? judging.read(reader) : reader.position(game.position, judging);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `judge.read failed in case ${reader.caseNumber}: ${cause instanceof Error ? cause.message : cause}`;
    throw new RulesError(message, { rule: "judge", cause });
  }
  if (reader.at === start) throw new RulesError("judge.read must read something from its input", { rule: "judge" });
  if (!reader.keepsOrder && !judging.read && judging.format && !game.rules.goal && !hasValid(game)) return position;
  try {
    const admitted = admit(game, position);
    return asWritten ? conform(game.position, position) : admitted;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const offset = reader.offsetOf(position, misfitOf(game.position, position)?.path ?? []);
    return reader.fail(`in case ${reader.caseNumber}, ${error.message}`, offset ?? start);
  }
}

function* casesOf(game: AnyGame, input: string | Uint8Array, single: boolean, strict = false): Generator<unknown> {
  const judging = judgingOf(game);
  const { until } = judging;
  const asWritten = strict || judging.answer !== undefined;
  const reader = new JudgeReader(input, asWritten || hasPromises(game.position));
  const exact = strict ? new ExactLayout(game, reader, input) : undefined;
  if (!reader.more()) throw new InputError("the input is empty");
  const hasCount = !single && judging.counted && !reader.atNamedField(game.position);
  const cases = hasCount ? reader.count("the number of cases") : single ? 1 : Infinity;
  if (hasCount) exact?.count(cases);
  const hasEnd = until.length > 0 && !single;
  while (reader.caseNumber < cases && reader.more() && !(hasEnd && reader.atWords(until))) {
    reader.caseNumber++;
    const position = readCase(game, judging, reader, asWritten);
    exact?.position(position);
    yield position;
  }
  const read = counted(reader.caseNumber, "case");
  if (hasCount && reader.caseNumber < cases)
    reader.failCount(`the input ends after ${read}, but the number of cases is ${cases}`);
  if (reader.atWords(until)) for (const word of until) reader.skip(word);
  else if (hasEnd) reader.failCount(`the input ends after ${read}, without the closing ${inspect(until.join(" "))}`);
  if (!reader.more()) return exact?.end(hasEnd ? until : []);
  const start = reader.at;
  const first = inspect(reader.nextWord());
  const left = reader.wordsLeft() + 1;
  const what = left === 1 ? `${first} is` : `${counted(left, "value")}, from ${first} on, are`;
  reader.failCount(
    `${what} left over after ${read}${hasEnd ? ` and the closing ${inspect(until.join(" "))}` : ""}`,
    start,
  );
}

function isOneCase(game: AnyGame, input: string | Uint8Array): boolean {
  try {
    return [...casesOf(game, input, true)].length === 1;
  } catch {
    return false;
  }
}

/**
 * The positions of a judge's input, admitted. They are normalised, unless they are for the rules' `answer`. A fault is an
 * InputError once reading gets to it.
 */
export function* readCases(game: AnyGame, input: string | Uint8Array, options: ReadOptions = {}): Generator<unknown> {
  if (typeof input !== "string" && !(input instanceof Uint8Array)) {
    throw new InputError(`a judge's input must be a string or bytes, not ${inspect(input)}`);
  }
  try {
    // All of it is validated first, so that no search for an answer holds up a refusal.
    if (options.strict) for (const _ of casesOf(game, input, isSingle(game, options), true));
    yield* casesOf(game, input, isSingle(game, options));
  } catch (error) {
    if (!(error instanceof InputError) || isSingle(game, options) || !isOneCase(game, input)) throw error;
    throw new InputError(`${error.message}. If this is one case with no count before it, add --single.`);
  }
}
