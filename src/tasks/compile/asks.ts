// Source that puts the rules' `judge.answer` on top of a search or a law.
import type { Type } from "../../lang/form/form.js";
import { type Asking, answerOf, LINES } from "../../lang/reader/answer.js";
import { type External, scriptName } from "../../lang/reader/script.js";
import type { AnyGame } from "../../rules/game.js";
import { namesOf } from "../../rules/shapes.js";

export interface AnswerSource {
  /** It defines `caseAnswer`, which takes the position's names. */
  readonly source: string;
  readonly externals: Readonly<Record<string, External>>;
  readonly entries: Readonly<Record<string, readonly Type[]>>;
}

/**
 * The script must define `resultAt(position, aliceFirst)`: Alice's lead, or a number that is above 0 if she wins and 0
 * for a draw. `more` names its functions for further asks.
 */
export function answerSource(
  game: AnyGame,
  more: Asking["functions"],
  asking: Omit<Asking, "functions">,
): AnswerSource {
  const names = namesOf(game.position).map(({ name }, at) => scriptName(name, `9${at}`));
  const { position } = asking;
  const source = `const askWins = (position, aliceFirst) => resultAt(position, aliceFirst) > 0;

const askWinner = (position, aliceFirst) => {
  const result = resultAt(position, aliceFirst);
  return result > 0 ? "alice" : result < 0 ? "bob" : "draw";
};

${LINES}

// The output for one case.
function caseAnswer(${names}) {
  return answer(${game.position.kind === "tuple" ? `[${names}]` : names[0]});
}`;
  const functions = {
    wins: "askWins",
    winner: "askWinner",
    ...more,
  };
  const types = game.position.kind !== "tuple" ? [position] : position.kind === "tuple" ? position.fields : [];
  return { source, externals: { answer: answerOf(game, { ...asking, functions }) }, entries: { caseAnswer: types } };
}
