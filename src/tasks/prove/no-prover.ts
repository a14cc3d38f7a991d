// What `#prover` is outside Node: Z3 needs Node's threads, and only Node's inspector shows a function's variables.
import type { Game } from "../../rules/game.js";
import type { Z3 } from "./session.js";

export async function startZ3(): Promise<Z3> {
  throw new Error("there is none on this platform");
}

export const variablesAround: Game["variablesAround"] = undefined;
