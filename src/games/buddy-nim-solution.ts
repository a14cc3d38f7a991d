import { abridge, type Integer, type Move, move, narrow, type Player, type Verdict } from "whowins";

/** Ascending, so the empty piles come first. */
type Piles = readonly Integer[];
type Tables = readonly [a: Piles, b: Piles];
/** The same, as the rules see it: without bigints. */
type Position = readonly [readonly number[], readonly number[]];
/** The non-empty piles of two tables that have no twin on the other. */
type Unmatched = readonly [own: Piles, other: Piles];

function tablesMatch([a, b]: Tables): boolean {
  for (let i = a.length - 1, j = b.length - 1; ; i--, j--) {
    const pile = i < 0 ? 0 : a[i];
    if (pile !== (j < 0 ? 0 : b[j])) return false;
    if (pile === 0) return true;
  }
}

function unmatched(own: Piles, other: Piles): Unmatched {
  const onlyOwn: Integer[] = [];
  const onlyOther: Integer[] = [];
  for (let i = 0, j = 0; i < own.length || j < other.length; ) {
    if (own[i] === other[j]) [i, j] = [i + 1, j + 1];
    else if (j === other.length || own[i] < other[j]) onlyOwn.push(own[i++]);
    else onlyOther.push(other[j++]);
  }
  return [onlyOwn.filter((pile) => pile > 0), onlyOther.filter((pile) => pile > 0)];
}

/** The pile and what is left of it, if one take turns the first table into the second. */
function matchingTake([own, other]: Unmatched): [pile: Integer, left: Integer] | undefined {
  const left = other[0] ?? 0;
  return own.length === 1 && other.length <= 1 && left < own[0] ? [own[0], left] : undefined;
}

function total(piles: Piles): bigint {
  return piles.reduce<bigint>((sum, pile) => sum + BigInt(pile), 0n);
}

function oneLess(pile: Integer): Integer {
  return narrow(BigInt(pile) - 1n);
}

/** Who takes, and whether Charlie first swaps the seats. */
type Seat = "bob" | "kept" | "swapped";

function take([a, b]: Tables, seat: Seat, pile: Integer, left: Integer): Move<Tables> {
  const piles = seat === "kept" ? a : b;
  const rest = piles.with(piles.indexOf(pile), left);
  const to: Tables = seat === "bob" ? [a, rest] : [rest, seat === "kept" ? b : a];
  const seats = seat === "bob" ? "" : `Charlie ${seat === "kept" ? "keeps" : "swaps"} the seats; `;
  return move(to, { label: `${seats}take ${BigInt(pile) - BigInt(left)} from the pile of ${pile}` });
}

/** The move from `tables` to `next`, if there is one. */
function reach(tables: Tables, next: Tables, player: Player): Move<Tables> | undefined {
  const [a, b] = tables;
  for (const seat of player === "bob" ? (["bob"] as const) : (["kept", "swapped"] as const)) {
    const [own, other] = seat === "kept" ? [a, b] : [b, a];
    const [ownNext, otherNext] = seat === "bob" ? [next[1], next[0]] : next;
    if (own.length !== ownNext.length || other.length !== otherNext.length) continue;
    const found = tablesMatch([other, otherNext]) && matchingTake(unmatched(own, ownNext));
    if (found) return take(tables, seat, ...found);
  }
  return undefined;
}

/** A move of Alice's that wins whenever the tables differ. */
function strategy([a, b]: Tables): [seat: Seat, pile: Integer, left: Integer] {
  const [largestA, largestB] = [a.at(-1) ?? 0, b.at(-1) ?? 0];
  const lead = total(a) - total(b);
  if (lead === 0n) return largestA >= largestB ? ["kept", largestA, 0] : ["swapped", largestB, 0];
  return lead > 0n ? ["kept", largestA, oneLess(largestA)] : ["swapped", largestB, oneLess(largestB)];
}

/** The unmatched piles once `pile` is taken off the first table. */
function without([own, other]: Unmatched, pile: Integer): Unmatched {
  if (pile === 0) return [own, other];
  return own.includes(pile) ? [own.toSpliced(own.indexOf(pile), 1), other] : [own, [...other, pile]];
}

/** What Alice may leave of `pile` so that Bob cannot then match her table, the most first. */
function* safeLeftovers(difference: Unmatched, pile: Integer): Generator<Integer> {
  // Her take and his mend at most four unmatched piles.
  const mendable = difference[0].length + difference[1].length <= 4;
  const [hers, his] = mendable ? without(difference, pile) : [[], []];
  // If he has one spare pile and she none, he can match whatever is below it. Otherwise at most three leftovers lose.
  const least = hers.length === 0 && his.length === 1 ? his[0] : 0;
  for (let left = oneLess(pile); left >= least; left = oneLess(left)) {
    if (!mendable || !matchingTake(without([his, hers], left))) yield left;
  }
}

function* alicesWins(tables: Tables): Generator<Move<Tables>> {
  const first = strategy(tables);
  yield take(tables, ...first);
  for (const seat of ["kept", "swapped"] as const) {
    const [own, other] = seat === "kept" ? tables : [tables[1], tables[0]];
    const difference = unmatched(own, other);
    for (const pile of new Set(own.toReversed())) {
      for (const left of safeLeftovers(difference, pile)) {
        if (seat !== first[0] || pile !== first[1] || left !== first[2]) yield take(tables, seat, pile, left);
      }
    }
  }
}

function takeOne(tables: Tables, seat: "bob" | "kept"): Move<Tables> | undefined {
  const pile = tables[seat === "bob" ? 1 : 0].at(-1) ?? 0;
  return pile > 0 ? take(tables, seat, pile, oneLess(pile)) : undefined;
}

function describeDifference([a, b]: Tables): string {
  const only = unmatched(a, b).flatMap((piles, at) =>
    piles.length > 0 ? [`only table ${"ab"[at]} has ${abridge(piles, ", ", String, 8)}`] : [],
  );
  return `The tables differ: ${only.join("; ")}.`;
}

function whyAliceWins(tables: Tables): string {
  const [a, b] = tables.map(total);
  const plan =
    a === b
      ? `Both hold ${a} stones, so Alice takes all of the largest pile, ${strategy(tables)[1]}. ` +
        "Bob must take as many to keep up, which never makes the tables match."
      : `They hold ${a} and ${b} stones, so Alice sits at the larger and takes one stone a turn. Bob runs out first.`;
  return `${describeDifference(tables)}\n${plan}`;
}

function whyBobWins(tables: Tables): string {
  const piles = tables[0].filter((pile) => pile > 0);
  if (piles.length === 0) return "Neither table has a stone, so Alice cannot move.";
  return `Both tables hold the same non-empty piles (${abridge(piles, ", ")}), so Bob mirrors each of Alice's moves.`;
}

function withBobToMove(tables: Tables): Verdict<Position> {
  const found = matchingTake(unmatched(tables[1], tables[0]));
  const why = (): string => {
    if (found) return `${describeDifference(tables)}\nBob makes them match, and then mirrors each of Alice's moves.`;
    if (total(tables[1]) === 0n) return "Bob's table has no stone, so he cannot move.";
    const state = tablesMatch(tables) ? "The tables match, but Bob must move." : describeDifference(tables);
    return `${state}\nNo take of his leaves them matching, and Alice wins whenever they differ on her turn.`;
  };
  return {
    winner: found ? "bob" : "alice",
    reason: why,
    moves: () => (found ? [take(tables, "bob", ...found)] : []),
    resist: () => takeOne(tables, "bob"),
    reach: (next) => reach(tables, next, "bob"),
  };
}

/** With Alice to move, Bob wins exactly when both tables hold the same non-empty piles. */
export function solution(tables: Tables, player: Player): Verdict<Position> {
  if (player === "bob") return withBobToMove(tables);
  const match = tablesMatch(tables);
  return {
    winner: match ? "bob" : "alice",
    reason: () => (match ? whyBobWins(tables) : whyAliceWins(tables)),
    moves: () => (match ? [] : alicesWins(tables)),
    resist: () => takeOne(tables, "kept"),
    reach: (next) => reach(tables, next, "alice"),
  };
}
