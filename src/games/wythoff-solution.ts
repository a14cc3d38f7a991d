import { type Integer, type Move, move, nameOf, narrow, opponent, type Player, type Verdict } from "whowins";

type Piles = readonly [x: Integer, y: Integer];

/** The whole part of the square root, by Newton's method from above. */
function root(n: bigint): bigint {
  let guess = 1n << BigInt(2 * n.toString(16).length);
  while (guess * guess > n) guess = (guess + n / guess) / 2n;
  return guess;
}

/** floor(k * phi), exactly. The golden ratio as a double already fails at k = 102,334,155. */
function timesPhi(k: bigint): bigint {
  return (k + root(5n * k * k)) / 2n;
}

/** Every number is in exactly one lost pair. This is the other number of that pair. */
function partner(n: bigint): bigint {
  const overPhi = timesPhi(n) - n;
  return timesPhi(overPhi + 1n) === n ? n + overPhi + 1n : overPhi;
}

/** The move that leaves `x` and `y`, if it is legal. */
function moveTo(piles: Piles, x: bigint, y: bigint): Move<Piles> | undefined {
  const [fromX, fromY] = [BigInt(piles[0]) - x, BigInt(piles[1]) - y];
  const straight = fromX === 0n || fromY === 0n || fromX === fromY;
  if (!straight || fromX + fromY <= 0n || x < 0n || y < 0n) return undefined;
  const label = fromX === fromY ? `take ${fromX} from both` : `take ${fromX + fromY} from ${fromX > 0n ? "x" : "y"}`;
  return move<Piles>([narrow(x), narrow(y)], { label });
}

/** No formula is known for the Grundy values, so they are given only for piles up to this size. */
const LARGEST_VALUED = 1000;
/** A value is at most x + y, so a bitset of values has this many words. */
const WORDS = (LARGEST_VALUED >> 4) + 1;
const values: number[][] = [];
const lines: Int32Array[] = [];
const diagonals: Int32Array[] = [];

/** By mex, with a bitset of the values met on each row or column, and on each diagonal. */
function grundy(larger: number, smaller: number): number {
  for (let x = values.length; x <= larger; x++) {
    lines[x] = new Int32Array(WORDS);
    diagonals[x] = new Int32Array(WORDS);
    values[x] = Array.from({ length: x + 1 }, (_, y) => {
      const [row, column, diagonal] = [lines[x], lines[y], diagonals[x - y]];
      for (let word = 0; ; word++) {
        const free = ~(row[word] | column[word] | diagonal[word]);
        if (free === 0) continue;
        const mex = free & -free;
        row[word] |= mex;
        column[word] |= mex;
        diagonal[word] |= mex;
        return 32 * word + 31 - Math.clz32(mex);
      }
    });
  }
  return values[larger][smaller];
}

/** Wythoff's theorem: the lost positions are (floor(k * phi), floor(k * phi) + k) and their mirror images. */
export function solution(piles: Piles, player: Player): Verdict<readonly [number, number]> {
  const [x, y] = piles.map(BigInt);
  const [smaller, larger] = x < y ? [x, y] : [y, x];
  const gap = larger - smaller;
  const target = timesPhi(gap);
  const lost = smaller === target;
  const result = lost ? "and so it is" : `but it is ${smaller}, so ${nameOf(player)} can move to a lost pair`;
  return {
    winner: lost ? opponent(player) : player,
    grundy: () => (lost ? 0 : larger <= LARGEST_VALUED ? grundy(Number(larger), Number(smaller)) : undefined),
    reason: () =>
      `Piles that differ by ${gap} are lost for the mover when the smaller is floor(${gap} * phi) = ${target}, ${result}.`,
    moves: () =>
      [
        [x - smaller + target, y - smaller + target],
        [partner(y), y],
        [x, partner(x)],
      ]
        .sort((a, b) => Number(a[0] + a[1] - b[0] - b[1]))
        .flatMap(([nextX, nextY]) => moveTo(piles, nextX, nextY) ?? []),
    resist: () => (x < y ? moveTo(piles, x, y - 1n) : moveTo(piles, x - 1n, y)),
    reach: (next) => moveTo(piles, BigInt(next[0]), BigInt(next[1])),
  };
}
