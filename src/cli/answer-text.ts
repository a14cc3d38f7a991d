// The result of `solve`, for people.
import type { AnswerMove, Method, SolveResult, ValuedMove } from "../engine/answer.js";
import { NAMES, type Winner } from "../rules/players.js";
import { isHuge } from "../rules/positions.js";
import { counted } from "../rules/print.js";
import { moveLines, moveRows, moveWords, oneLine, positionLines, type Screen, saysResult } from "./moves-text.js";

const METHODS: Partial<Record<Method, string>> = {
  solution: "the game's own solution",
  law: "the claimed law, which is tested, not proved",
};

export function verdictOf(winner: Winner): string {
  return winner === "draw" ? "Draw." : `${NAMES[winner]} wins.`;
}

function valueWords({ winner, score, grundy }: Pick<ValuedMove, "winner" | "score" | "grundy">): string {
  const verdict = winner === "draw" ? "Draw" : `${NAMES[winner]} wins`;
  if (score !== undefined) return `${verdict}, Alice's lead ${score}`;
  return grundy === undefined ? verdict : `${verdict}, Grundy value ${grundy}`;
}

function bestMovesLines(screen: Screen, { moves, movesCut, position, winner, score }: SolveResult): string[] {
  const kind = score === undefined && winner !== "draw" ? "winning" : "best";
  const obstacle = isHuge(position)
    ? "The numbers are too large for the rules to look"
    : "The moves are too many to look through";
  if (moves.length === 0) return movesCut ? [`${obstacle} for a ${kind} move.`] : [];
  const title = `${kind === "best" ? "Best" : "Winning"} ${moves.length === 1 && !movesCut ? "move" : "moves"}`;
  const entries = moves.map((move) => ({ move, from: position }));
  return [`${title}${movesCut ? `, cut after ${moves.length} (see --moves)` : ""}:`, ...moveLines(screen, entries)];
}

function refutationLines({ refutations, position, winner }: SolveResult): string[] {
  if (!refutations || winner === "draw") return [];
  const entries = refutations.map(({ move, reply }) => {
    const leaves = reply && !saysResult(reply) ? `, leaving ${oneLine(reply.text)}` : "";
    const after = reply
      ? `${NAMES[winner]}: ${moveWords(reply)}${leaves}`
      : move.again
        ? "still lost"
        : `${NAMES[winner]} has won`;
    return { move, from: position, after };
  });
  return [`${entries.length === 1 ? "The only move" : "Each move"}, and its answer:`, ...moveRows(entries)];
}

function allMovesLines(screen: Screen, { allMoves, allMovesCut, position, first }: SolveResult): string[] {
  if (!allMoves) return [];
  if (allMoves.length === 0 && !allMovesCut) return [`All moves: ${NAMES[first]} has none.`];
  const entries = allMoves.map((move) => ({ move, from: position, after: valueWords(move) }));
  const title = `All moves${allMovesCut ? `, cut after ${counted(allMoves.length, "move")}` : ""}:`;
  return [title, ...moveLines(screen, entries)];
}

function lineLines(screen: Screen, { line, lineEnd, position, score }: SolveResult): string[] {
  if (!line) return [];
  let lead = 0n;
  const entries = line.map((move, index) => {
    lead += BigInt(move.points ?? 0) * (move.player === "alice" ? 1n : -1n);
    return {
      move,
      from: index === 0 ? position : line[index - 1].to,
      before: [`${index + 1}.`, `${NAMES[move.player]}:`],
      after: score === undefined ? undefined : `Alice's lead ${lead}`,
    };
  });
  return ["A best line of play:", ...moveLines(screen, entries), `  ${lineEnd}`];
}

export function answerText(screen: Screen, result: SolveResult): string {
  const { style } = screen;
  const { winner, score, grundy, first, reason, method, position, text } = result;
  const verdict = style.bold(verdictOf(winner));
  const facts = [
    ...(first === "bob" ? ["Bob moves first."] : []),
    `Method: ${METHODS[method] ?? method}.`,
    ...(grundy === undefined ? [] : [`Grundy value: ${grundy}.`]),
  ];
  return [
    score === undefined ? verdict : `${verdict} Alice's lead is ${score}.`,
    reason,
    ...positionLines(screen, { to: position, text }),
    ...bestMovesLines(screen, result),
    ...refutationLines(result),
    ...allMovesLines(screen, result),
    ...lineLines(screen, result),
    style.dim(facts.join(" ")),
  ].join("\n");
}

/** The result on one line, for --batch. */
export function answerLine(result: SolveResult): string {
  const { moves, movesCut, allMoves, allMovesCut, line, lineCut, status } = result;
  const list = <M extends AnswerMove>(
    title: string,
    items: readonly M[] = [],
    cut = false,
    words: (move: M) => string = moveWords,
  ): string => (items.length === 0 ? "" : ` ${title}: ${items.map(words).join("; ")}${cut ? "; and so on" : ""}.`);
  return [
    `${oneLine(result.text)}: ${valueWords(result)}${status ? " (tested)" : ""}.`,
    list("Moves", moves, movesCut),
    list("All moves", allMoves, allMovesCut, (move) => `${moveWords(move)} (${valueWords(move)})`),
    list("Line", line, lineCut),
  ].join("");
}
