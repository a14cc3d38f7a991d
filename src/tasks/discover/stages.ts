import type { Stage } from "./synthesis.js";

// Each takes about five times as long as the one before. Costlier laws are allowed only once cheaper ones have had their
// chance among more terms.
const STAGES: readonly Stage[] = [
  { seconds: 0.3, terms: 600, itemTerms: 40, maxFeatureCost: 10, limit: 22, effort: 3, rounds: 5, maxRules: 0 },
  { seconds: 0.4, terms: 4000, itemTerms: 200, maxFeatureCost: 13, limit: 38, effort: 12, rounds: 5, maxRules: 1 },
  { seconds: 0.8, terms: 20_000, itemTerms: 800, maxFeatureCost: 17, limit: 54, effort: 30, rounds: 4, maxRules: 2 },
  { seconds: 1.5, terms: 100_000, itemTerms: 3000, maxFeatureCost: 22, limit: 64, effort: 60, rounds: 3, maxRules: 3 },
];

/** The stages of a search, without end. Past the last, each has a new sample and tries more ways to join conditions. */
export function stageAt(depth: number): Stage {
  const beyond = Math.max(0, depth - STAGES.length + 1);
  const stage = STAGES[depth - beyond];
  return { ...stage, seconds: stage.seconds * (1 + beyond), effort: stage.effort * (1 + beyond) };
}
