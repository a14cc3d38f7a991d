import type { TableRow } from "../io/table/row.js";
import type { AnyGame } from "../rules/game.js";
import type { Budget, Work } from "../rules/limits.js";
import { opponent, type Player } from "../rules/players.js";
import { formatWhole, opening } from "../rules/referee.js";
import { Notation } from "../theory/values/notation.js";
import { Thermographs } from "../theory/values/thermograph.js";
import { Uptimals } from "../theory/values/uptimal.js";
import { FormSearch } from "./form-search.js";
import { PartGraph, TheoryFails } from "./parts.js";
import { noValue, obstacle } from "./value.js";

export function requireValues(game: AnyGame): void {
  const reason = obstacle(game.rules);
  if (reason) throw noValue(reason, "this game");
}

/** Gives the rows of a table their canonical forms, from one store of forms. */
export function rowValuer(game: AnyGame, budget: Budget, first: Player): (position: unknown) => Work<TableRow> {
  const graph = new PartGraph(game.rules, budget);
  const search = new FormSearch(graph);
  const { forms } = search;
  const notation = new Notation(forms, new Uptimals(forms), new Thermographs(forms));
  const winners = { L: "alice", R: "bob", N: first, P: opponent(first) } as const;
  return function* (position) {
    try {
      const form = yield* search.value(graph.add(opening(game, position).parts));
      const value = yield* forms.run(() => notation.write(form));
      budget.reserve(value.length);
      return { position, winner: winners[yield* forms.run(() => forms.outcome(form))], value };
    } catch (error) {
      throw error instanceof TheoryFails ? noValue(error, `the position ${formatWhole(game, position)}`) : error;
    }
  };
}
