// The test of a law far beyond search: it must agree with itself one move later. The positions come in a fixed order,
// and the smallest failure is given, so that what is learnt from it does not depend on the machine.
import { extentOf } from "../../explore/extent.js";
import type { Answer, Oracle } from "../../explore/oracle.js";
import { Reach } from "../../explore/reach.js";
import { Sampler } from "../../explore/sampler.js";
import type { Law } from "../../lang/law.js";
import type { AnyGame } from "../../rules/game.js";
import type { Work } from "../../rules/limits.js";
import { Random } from "../../rules/random.js";
import type { Extent } from "../../rules/size.js";
import { type Contradiction, consistency } from "../check/consistency.js";
import { landmarksOf } from "../check/law-claim.js";
import { recurs } from "./recursion.js";
import { FARTHEST } from "./sources.js";
import type { Guess } from "./survey.js";
import type { Challenge } from "./tester.js";

export interface Coverage {
  tested: number;
  largest: number;
}

export interface ChallengeOptions {
  /** The laws give Grundy values. */
  readonly grundy?: boolean;
  /** The laws are for draws, and this one says when Alice wins. */
  readonly wins?: Guess;
  /** Told what each survivor was tested on. */
  passed?(law: Law, coverage: Coverage): void;
  failed?(law: Law, position: unknown): void;
}

/** Work is counted in moves of a position without lists: for a whole test, for one extent's turn, and for one position. */
const WORK = { all: 120_000, turn: 200, position: 4000, draw: 30 };
/** Only for rules that are slow in a way that cannot be counted. */
const SECONDS_A_POSITION = 0.2;
const LONGEST = 40;
const GROWTH = 4;
/** A recursion may take thousands of steps past this. */
const FARTHEST_RECURSION = 1e6;

/** Within `reach`, ever larger numbers for lists of several lengths, in order of the numbers. */
function extentsOf({ extents }: Reach): Extent[] {
  const lengths = extents.filter((_, at) => at < 4 || at % 2 === 0);
  const all: Extent[] = [];
  for (let to = GROWTH ** 2; to < GROWTH * FARTHEST; to *= GROWTH) {
    const within = lengths.filter((own) => to === GROWTH ** 2 || to < GROWTH * own.to);
    all.push(...within.map((own) => ({ to: Math.min(to, own.to, FARTHEST), length: own.length })));
  }
  return all;
}

/** Holds laws about `game` against themselves. `oracle` tells whether play may be endless. */
export function beyondSearch(
  game: AnyGame,
  oracle: Oracle,
  { grundy, wins, passed, failed }: ChallengeOptions,
): Challenge {
  let extents: Extent[] | undefined;
  // Each extent has a seed of its own, so its positions do not depend on which others are within reach.
  const samplerFor = ({ to, length }: Extent, landmarks: number[]): Sampler =>
    new Sampler(game, new Random(to + length), { landmarks });

  function* explored(): Work<Extent[]> {
    const reach = new Reach(new Sampler(game, new Random(1)), { to: FARTHEST, length: LONGEST });
    yield* reach.explore();
    return extentsOf(reach);
  }

  return function* (law, guess) {
    extents ??= yield* explored();
    const coverage = { tested: 0, largest: 0 };
    const landmarks = landmarksOf(law);
    const farthest = recurs(law.expr) ? FARTHEST_RECURSION : FARTHEST;
    let open = extents.filter(({ to }) => to <= farthest);
    const samplers = open.map((extent) => samplerFor(extent, landmarks));
    const seen = new Set<string>();
    let [work, asked, isPartial] = [0, 0, false];
    let found: Contradiction | undefined;
    const claim = (position: unknown): Answer | undefined => {
      const value = guess(position);
      asked++;
      isPartial ||= value === undefined;
      if (value === undefined || Number.isNaN(value)) return undefined;
      if (grundy || game.kind === "scored") return value;
      return (wins ?? guess)(position) ? "alice" : value ? "draw" : "bob";
    };
    const options = {
      grundy,
      namesDraws: wins !== undefined,
      mayDraw: oracle.draws > 0 || oracle.sawCycle,
      maxSeconds: SECONDS_A_POSITION,
    };

    function* turn(sampler: Sampler, extent: Extent): Work<Contradiction | undefined> {
      const weight = 1 + extent.length / 4;
      const maxMoves = Math.ceil(WORK.position / weight);
      let next: unknown;
      for (const end = work + WORK.turn; work < end; work += WORK.draw * weight) {
        const position = next ?? sampler.position(extent);
        const wasDrawn = next === undefined;
        next = undefined;
        if (position === undefined || seen.size === seen.add(JSON.stringify(position)).size) continue;
        asked = 0;
        const result = consistency(game, claim, position, { ...options, maxMoves });
        yield;
        if (result.kind === "contradiction") return result;
        work += weight * (result.kind === "skipped" ? Math.max(asked, maxMoves / 4) : asked);
        if (result.kind === "skipped") continue;
        coverage.tested++;
        coverage.largest = Math.max(coverage.largest, extentOf(game.position, position).to);
        // The position that a won one rests on has the rarer outcome, so it is examined next.
        if (wasDrawn && result.decisive.length === 1 && sampler.allows(result.decisive[0])) [next] = result.decisive;
        if (next !== undefined) work -= WORK.draw * weight;
      }
      return undefined;
    }

    for (let at = 0; open.length > 0 && (work < WORK.all || at > 0) && !isPartial; at = (at + 1) % open.length || 0) {
      const contradiction = yield* turn(samplers[at], open[at]);
      // From here on only smaller positions are tried.
      if (contradiction) [found, open, at] = [contradiction, open.slice(0, at), -1];
    }
    if (found) failed?.(law, found.position);
    if (found) return [found.position, ...found.options.slice(0, 8)];
    // A law that has no value somewhere is wrong there.
    if (isPartial) return [];
    passed?.(law, coverage);
    return undefined;
  };
}
