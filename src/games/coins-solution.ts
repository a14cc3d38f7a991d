import { type Integer, type Move, move, nameOf, narrow, opponent, type Player, type Verdict } from "whowins";

type Coins = readonly [x: Integer, y: Integer];

const TAKES = [2, 3, 5];

function take([x, y]: Coins, player: Player, count: number): Move<Coins> {
  const less = (coins: Integer): Integer => narrow(BigInt(coins) - BigInt(count));
  return move<Coins>(player === "alice" ? [less(x), y] : [x, less(y)], { label: `take ${count}` });
}

/** How many moves a player can make with `coins`: every move takes at least 2, and taking 2 is always allowed. */
function movesIn(coins: Integer): Integer {
  return typeof coins === "number" ? Math.floor(coins / 2) : narrow(coins / 2n);
}

function explain(player: Player, own: Integer, other: Integer): string {
  const [mover, rival] = player === "alice" ? ["she", "he"] : ["he", "she"];
  const result = own > other ? `so ${rival} runs out first` : `and ${mover} needs more than ${rival} has`;
  const counts = `${nameOf(player)} has ${own} move${own === 1 ? "" : "s"}, ${nameOf(opponent(player))} has ${other}`;
  return `Taking 2 at a time lasts longest: ${counts}, ${result}.`;
}

/** Neither side can touch the other's coins, so the mover wins exactly when they have more moves in hand. */
export function solution(coins: Coins, player: Player): Verdict<readonly [number, number]> {
  const side = player === "alice" ? 0 : 1;
  const [own, other] = [movesIn(coins[side]), movesIn(coins[1 - side])];
  const options = (): Move<Coins>[] =>
    TAKES.filter((count) => count <= coins[side]).map((count) => take(coins, player, count));
  return {
    winner: own > other ? player : opponent(player),
    reason: () => explain(player, own, other),
    moves: () => options().filter(({ to }) => movesIn((to as Coins)[side]) >= other),
    resist: () => options()[0],
    bestLine: true,
    reach: (next) => options().find(({ to }) => (to as Coins).every((left, at) => left === next[at])),
  };
}
