import type { Level } from "./fit.js";
import type { Stage } from "./synthesis.js";

// Each takes about five times as long as the one before. Costlier laws are allowed only once cheaper ones have had their
// chance among more terms.
const LEVELS: readonly Level[] = [
  { terms: 600, itemTerms: 40, maxFeatureCost: 10, limit: 22, effort: 3 },
  { terms: 4000, itemTerms: 200, maxFeatureCost: 13, limit: 38, effort: 12 },
  { terms: 20_000, itemTerms: 800, maxFeatureCost: 17, limit: 54, effort: 30 },
  { terms: 100_000, itemTerms: 3000, maxFeatureCost: 22, limit: 64, effort: 60 },
];
const LEAF_LIMIT = 30;
/** The search for a first look at a game. */
export const FIRST_WORK = 100_000;

const STAGES: readonly Stage[] = [
  { ...LEVELS[0], work: 300_000, rounds: 5, maxRules: 0 },
  {
    ...LEVELS[1],
    work: 400_000,
    rounds: 5,
    maxRules: 1,
    leaves: { ...LEVELS[0], limit: LEAF_LIMIT, effort: 6 },
  },
  {
    ...LEVELS[2],
    work: 800_000,
    rounds: 4,
    maxRules: 2,
    leaves: { ...LEVELS[1], limit: LEAF_LIMIT },
    isLastResort: true,
  },
  { ...LEVELS[3], work: 1_500_000, rounds: 3, maxRules: 3, isLastResort: true },
];

/** The stages of a search, without end. Past the last, each has a new sample and tries more ways to join conditions. */
export function stageAt(depth: number): Stage {
  const beyond = Math.max(0, depth - STAGES.length + 1);
  const stage = STAGES[depth - beyond];
  return { ...stage, work: stage.work * (1 + beyond), effort: stage.effort * (1 + beyond) };
}
