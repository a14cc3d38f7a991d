// Tells whether rules that are written out move as a subtraction or an octal game does.
import type { AnyGame, HeapRules } from "../../rules/game.js";
import { isAdmissible, opening, turns } from "../../rules/referee.js";

/** Every heap up to this is looked at, and so are those around each number of the rules up to the second. */
const SMALL_HEAPS = 64;
const LARGEST_TAKE = 2000;
const LONGEST_OCTAL = 30;

/** The heaps that each move leaves, without the empty ones; undefined if a move is of another kind. */
function movesOf(game: AnyGame, heap: number): number[][] | undefined {
  const moves: number[][] = [];
  for (const { to, next } of turns(game, opening(game, heap), "alice")) {
    const parts = (to.parts as number[]).filter((part) => part !== 0).sort((a, b) => a - b);
    const isPlain = next === "bob" && parts.length <= 2 && parts.every((part) => Number.isInteger(part) && part > 0);
    if (!isPlain || moves.push(parts) > heap * LONGEST_OCTAL) return undefined;
  }
  return moves;
}

/** How many different moves an octal digit allows where `left` stones remain. */
function countFor(digit: number, left: number): number {
  return left <= 0 ? Number(left === 0) & digit : ((digit >> 1) & 1) + (digit >> 2) * Math.floor(left / 2);
}

/**
 * The heap game that `game`, or its part, agrees with on the heaps that were looked at. That is no promise for other
 * heaps, so its law is only a guess. `constants` are the numbers in the rules, in increasing order.
 */
export function guessHeapRules(whole: AnyGame, constants: readonly number[]): HeapRules | undefined {
  const game = whole.part ?? whole;
  const { misere, goal, ending, start } = game.rules;
  if (game.kind !== "impartial" || game.position.kind !== "int" || misere || goal || ending || start) return undefined;
  const large = constants.filter((number) => number <= LARGEST_TAKE).flatMap((number) => [number, 2 * number + 2]);
  const heaps = [...Array(SMALL_HEAPS + 1).keys(), ...large].sort((a, b) => a - b);
  const digits: number[] = [];
  const counts = new Map<number, number>();
  for (const heap of heaps.filter((own) => own >= 0 && isAdmissible(game, own))) {
    const moves = movesOf(game, heap);
    if (!moves) return undefined;
    for (const parts of moves) {
      const take = parts.reduce((left, part) => left - part, heap);
      if (take <= 0 || 2 * take > heaps[heaps.length - 1]) return undefined;
      digits[take] |= 1 << parts.length;
    }
    counts.set(heap, new Set(moves.map(String)).size);
  }
  const all = Array.from(digits, (digit) => digit ?? 0);
  const expected = (heap: number): number => all.reduce((sum, digit, take) => sum + countFor(digit, heap - take), 0);
  if (all.length === 0 || [...counts].some(([heap, count]) => count !== expected(heap))) return undefined;
  if (all.every((digit) => digit % 3 === 0 && digit <= 3))
    return { kind: "subtract", takes: [...all.keys()].filter((take) => all[take]) };
  return all.length <= LONGEST_OCTAL ? { kind: "octal", digits: all } : undefined;
}
