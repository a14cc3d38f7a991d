import type { Integer } from "../rules/integer.js";
import type { Work } from "../rules/limits.js";
import { cannotList } from "../rules/listing.js";
import type { Player } from "../rules/players.js";
import { ended, type PartTurn, type State, stateKey, turnKey, turns } from "../rules/referee.js";
import type { Adviser, Assessment } from "./adviser.js";
import type { SolveResult, ValuedMove } from "./answer.js";
import { answerMove, equalParts } from "./answer-move.js";
import type { Result } from "./result.js";
import type { Solver } from "./solver.js";
import { grundyOf } from "./verdicts.js";

const MAX_MOVES = 100_000;
const MAX_CHARACTERS = 10_000_000;

type ResultAfter = Result & { readonly grundy?: Integer | undefined };

function* searched(solver: Solver, state: State, player: Player, turn: PartTurn): Work<ResultAfter> {
  const sum = turn.wins ? undefined : yield* solver.nimSumAfter(state, turn);
  return { ...(yield* solver.after(state, player, turn)), grundy: sum?.nearGoal === 0 ? sum.xor : undefined };
}

async function recalled(adviser: Adviser, player: Player, turn: PartTurn): Promise<ResultAfter | undefined> {
  const result = await adviser.tryTurn(player, turn);
  return result && { ...result, grundy: await grundyOf(turn.to, result.verdict) };
}

/** Every move, in the order of the rules, with the result of best play after it. */
export async function allMoves(
  adviser: Adviser,
  state: State,
  player: Player,
  known: Assessment,
): Promise<Pick<SolveResult, "allMoves" | "allMovesCut">> {
  const { game, budget } = adviser;
  const listed = known.verdict
    ? adviser.listTurns(state, player)
    : ended(game, state, player)
      ? []
      : turns(game, state, player);
  if (!listed) throw cannotList(state, "Leave out --all-moves.");
  const valued: ValuedMove[] = [];
  const seen = new Set<string>();
  let characters = 0;
  for (const turn of listed) {
    const key = turnKey(turn);
    if (seen.has(key)) continue;
    seen.add(key);
    if (valued.length === MAX_MOVES || characters > MAX_CHARACTERS) return { allMoves: valued, allMovesCut: true };
    characters += stateKey(turn.to).length;
    const withoutSearch = known.verdict && (await recalled(adviser, player, turn));
    const { winner, grundy, score } =
      withoutSearch ?? (await budget.run(searched(await adviser.solver(), state, player, turn)));
    valued.push({
      ...answerMove(game, player, turn),
      ...equalParts(state, turn),
      winner,
      ...(grundy !== undefined && { grundy }),
      ...(score !== undefined && { score }),
    });
  }
  return { allMoves: valued };
}
