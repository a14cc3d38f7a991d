// Chooses cases of every kind, half of them lost.
import { type CaseFinder, type CaseKind, type Found, isLost } from "./finder.js";

const LEAST_SHARE = 0.4;
export const FEW_CASES = 3;

/** The kinds that each outcome gets, in turn. A lookalike is made from a large lost case, so those come first. */
export const KINDS: readonly CaseKind[] = [
  "largest",
  "near miss",
  "random",
  "lookalike",
  "edge",
  "near miss",
  "lookalike",
  "random",
];
/** A kind that fails this many times in a row is given up. */
const MOST_FAILURES = 2;

export function isBalanced(lost: number, count: number): boolean {
  return Math.min(lost, count - lost) >= LEAST_SHARE * count;
}

/** The cases of one outcome. */
class Side {
  readonly cases: Found[] = [];
  exhausted = false;
  private readonly lost: boolean;
  private readonly finder: CaseFinder;
  private readonly failures = new Map<CaseKind, number>();
  private turn: number;

  constructor(finder: CaseFinder, lost: boolean, firstTurn: number) {
    this.turn = firstTurn;
    this.finder = finder;
    this.lost = lost;
  }

  async grow(): Promise<void> {
    let found: Found | undefined;
    for (let tried = 0; !found && tried < KINDS.length; tried++) {
      const kind = KINDS[this.turn++ % KINDS.length];
      const failures = this.failures.get(kind) ?? 0;
      if (failures === MOST_FAILURES) continue;
      found = await this.finder.find(kind, this.lost);
      this.failures.set(kind, found ? 0 : failures + 1);
    }
    found ??= await this.finder.sweep(this.lost);
    if (found) this.cases.push(found);
    else this.exhausted = true;
  }

  /** `count` cases, with repeats if there are too few. */
  filled(count: number): Found[] {
    return Array.from({ length: count }, (_, at) => this.cases[at % this.cases.length]);
  }
}

/**
 * Half of each outcome; or, where one is scarce, as few of it as keeps it at 40%, so that few are repeated.
 * The `smallest` positions are all among them, as far as that leaves room for the balance.
 */
export async function choose(finder: CaseFinder, count: number, smallest: number): Promise<Found[]> {
  const [{ random }, { budget }] = [finder.space, finder.adviser];
  // A stress test asks for a case or two with each seed, and must not get the same landmarks every time.
  const few = count <= FEW_CASES;
  const [lost, other] = [true, false].map((side) => new Side(finder, side, few ? random.below(KINDS.length) : 0));
  const [first, second] = random.below(2) === 0 ? [lost, other] : [other, lost];
  const least = Math.min(Math.ceil(LEAST_SHARE * count), count >> 1);
  for await (const found of few ? [] : finder.landmarks(Math.min(smallest, count >> 1, count - least - 2))) {
    (isLost(found) ? lost : other).cases.push(found);
  }
  const claimed = ({ cases, exhausted }: Side): number =>
    exhausted && cases.length > 0 ? Math.max(cases.length, least) : cases.length;
  while (claimed(lost) + claimed(other) < count && !(lost.exhausted && other.exhausted)) {
    budget.report(claimed(lost) + claimed(other), "cases", count);
    const behind = first.cases.length <= second.cases.length;
    await (second.exhausted || (behind && !first.exhausted) ? first : second).grow();
  }
  if (claimed(lost) + claimed(other) === 0) return [];
  const [low, high] = [
    Math.min(claimed(lost), count - claimed(other)),
    Math.max(claimed(lost), count - claimed(other)),
  ];
  const even = Math.max(low, Math.min(high, count >> 1));
  const losses = lost.cases.length === 0 ? 0 : other.cases.length === 0 ? count : even;
  return [...lost.filled(losses), ...other.filled(count - losses)];
}
