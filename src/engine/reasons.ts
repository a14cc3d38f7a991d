// Why a searched position has its result, in words.

import type { AnyGame } from "../rules/game.js";
import { negate } from "../rules/integer.js";
import { NAMES, opponent, type Player, type Winner } from "../rules/players.js";
import { counted, shorten } from "../rules/print.js";
import { ended, formatPartState, type State, turns } from "../rules/referee.js";
import { runsOf } from "../theory/heaps/runs.js";
import type { Outcome } from "../theory/values/forms.js";
import type { Adviser, Assessment } from "./adviser.js";
import { payoffInWords } from "./result.js";
import type { Solver } from "./solver.js";

const PARTS_SHOWN = 12;
const OPTIONS_READ = 2000;
const VALUE_STEPS = 10;

/** Ascending numbers, with runs drawn together: `0 to 4, 7`. */
function listValues(values: readonly number[]): string {
  const runs = Array.from(runsOf(values, 4), ([first, last]) => (first === last ? first : `${first} to ${last}`));
  return shorten(runs.join(", "), 80);
}

/** The Grundy values of all options, if they are known and few enough to read. */
function optionValues(game: AnyGame, solver: Solver, state: State, player: Player): number[] | undefined {
  const values = new Set<number>();
  let read = 0;
  for (const turn of turns(game, state, player)) {
    const sum = ++read > OPTIONS_READ ? undefined : solver.knownNimSum(turn.into);
    if (!sum) return undefined;
    if (sum.nearGoal === 0) values.add(sum.xor);
  }
  return [...values].sort((a, b) => a - b);
}

function byGrundy(game: AnyGame, solver: Solver, state: State, player: Player): string | undefined {
  const [mover, other] = [NAMES[player], NAMES[opponent(player)]];
  const name = (part: unknown): string => shorten(formatPartState(game.rules, part), 40);
  const sums = state.parts.map((part) => solver.knownNimSum([part]));
  const near = sums.findIndex((sum) => sum?.nearGoal);
  if (near >= 0) return `${name(state.parts[near])} is one move from the goal, so ${mover} wins at once.`;
  if (sums.includes(undefined)) return undefined;
  const values = sums.map((sum) => sum?.xor ?? 0);
  const xor = values.reduce((a, b) => a ^ b, 0);
  const aside = game.rules.goal
    ? "A move that lets the other side reach the goal loses at once, so the values leave such moves out.\n"
    : "";
  const conclusion =
    xor === 0
      ? `Every move makes it more than 0, and ${other} can always bring it back.`
      : `It is not 0, so ${mover} can move to a value of 0, which is lost for ${other}.`;
  if (values.length === 1) {
    const options = optionValues(game, solver, state, player);
    if (options?.length === 0) return `Every move lets ${other} reach the goal.`;
    const mex = options ? `, the least value that no option has (they have ${listValues(options)})` : "";
    return `${aside}The Grundy value is ${xor}${mex}.\n${conclusion}`;
  }
  const more = values.length - PARTS_SHOWN;
  const each = state.parts.slice(0, PARTS_SHOWN).map((part, index) => `${name(part)} has ${values[index]}`);
  const sum = [...values.slice(0, PARTS_SHOWN), ...(more > 0 ? ["…"] : [])].join(" ^ ");
  return `${aside}Grundy values: ${each.join(", ")}${more > 0 ? `, and ${counted(more, "more part")}` : ""}.\nTheir XOR is ${sum} = ${xor}. ${conclusion}`;
}

const COMPARED_WITH_ZERO: Readonly<Record<Outcome, string>> = {
  L: "It is above 0, so Alice wins whoever starts.",
  R: "It is below 0, so Bob wins whoever starts.",
  P: "So whoever starts loses.",
  N: "It is confused with 0, so whoever starts wins.",
};

/** The values of the parts, added up. The winner needs no sum, so one that is costly to work out is left unsaid. */
export async function formsReason(adviser: Adviser, { parts }: State, player: Player, winner: Winner): Promise<string> {
  const solver = await adviser.solver();
  const each: string[] = [];
  for (const part of parts.length > 1 ? parts.slice(0, PARTS_SHOWN) : []) {
    const facts = await adviser.attempt(solver.valueOf([part]), VALUE_STEPS);
    if (facts) each.push(`${shorten(formatPartState(adviser.game.rules, part), 40)} is ${shorten(facts.value, 60)}`);
  }
  const values = each.length > 0 ? `Values: ${each.join(", ")}${each.length < parts.length ? ", …" : ""}.\n` : "";
  const sum = await adviser.attempt(solver.valueOf(parts), VALUE_STEPS);
  const whole = values ? "Their sum" : "The value";
  if (!sum) return `${values}${whole}, compared with 0, shows that ${NAMES[winner]} wins when ${NAMES[player]} starts.`;
  return `${values}${whole} is ${shorten(sum.value, 80)}. ${COMPARED_WITH_ZERO[sum.outcome]}`;
}

function leadInWords({ score = 0 }: Assessment): string {
  if (score === 0) return "With best play on both sides, the scores end level.";
  const [ahead, by] = score > 0 ? ["Alice", score] : ["Bob", negate(score)];
  return `With best play on both sides, ${ahead} ends ${counted(by, "point")} ahead.`;
}

export function searchReason(game: AnyGame, solver: Solver, state: State, player: Player, known: Assessment): string {
  const { winner, method } = known;
  const [mover, other] = [NAMES[player], NAMES[opponent(player)]];
  if (ended(game, state, player)) return "Play is already over, by the rules' ending.";
  const stuck = turns(game, state, player).next().done;
  if (game.kind === "scored") {
    if (!stuck) return leadInWords(known);
    return known.score === 0
      ? `${mover} has no move, so nobody scores.`
      : `${mover} has no move.${payoffInWords(Number(known.score))}`;
  }
  if (stuck) return `${mover} has no move, and who cannot move ${game.rules.misere ? "wins" : "loses"}.`;
  const grundy = byGrundy(game, solver, state, player);
  if (grundy) return grundy;
  const endless = method === "retrograde analysis";
  if (winner === "draw") {
    const how = game.rules.ending
      ? endless
        ? "ends in a draw or goes on for ever"
        : "ends in a draw"
      : "goes on for ever";
    return `Neither side can force a win, and each can avoid losing, so best play ${how}.`;
  }
  const despite = endless ? `\nPlay can go round in cycles, but ${NAMES[winner]} can force it to end.` : "";
  const searched = `Search of ${game.rules.misere ? "misère play" : "the game"} shows that`;
  if (winner === player)
    return `${searched} ${mover} has a move after which every defence by ${other} fails.${despite}`;
  return `${searched} whatever ${mover} does, ${other} has a winning answer.${despite}`;
}
