import { NAMES, type Winner } from "../../rules/players.js";
import type { TableRow } from "./row.js";

/** What a table shows for each position. */
export type Measure = "grundy" | "score" | "winner";

export const MEASURE_NAMES: Readonly<Record<Measure, string>> = {
  grundy: "Grundy value",
  score: "Alice's lead",
  winner: "winner",
};

export function outcomeOf(winner: Winner): string {
  return winner === "draw" ? "draw" : `${NAMES[winner]} wins`;
}

export function measureOf(rows: readonly TableRow[]): Measure {
  if (rows.some((row) => row.grundy !== undefined)) return "grundy";
  return rows.some((row) => row.score !== undefined) ? "score" : "winner";
}

/** The outcomes that occur, the rarest first. The rare positions are where a pattern shows. */
export function byRarity(rows: readonly TableRow[]): Winner[] {
  const counts = { alice: 0, bob: 0, draw: 0 };
  for (const { winner } of rows) counts[winner]++;
  return (["bob", "draw", "alice"] as const)
    .filter((winner) => counts[winner] > 0)
    .sort((a, b) => counts[a] - counts[b]);
}
