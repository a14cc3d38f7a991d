import type { Integer } from "./integer.js";

export type Player = "alice" | "bob";
export type Winner = Player | "draw";

export const NAMES: Readonly<Record<Winner, string>> = { alice: "Alice", bob: "Bob", draw: "Draw" };

export function opponent(player: Player): Player {
  return player === "alice" ? "bob" : "alice";
}

/** Who wins a scored game in which Alice leads by `score`. */
export function leader(score: Integer): Winner {
  return score > 0 ? "alice" : score < 0 ? "bob" : "draw";
}
