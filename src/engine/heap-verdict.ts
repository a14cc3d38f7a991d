// Verdicts on heap games from their Grundy values, for heaps of any size once a period is proved.

import type { HeapRules } from "../rules/game.js";
import { type Integer, subtract } from "../rules/integer.js";
import type { Budget } from "../rules/limits.js";
import { type Move, move, split } from "../rules/options.js";
import { NAMES, opponent, type Player } from "../rules/players.js";
import { shorten } from "../rules/print.js";
import type { State } from "../rules/referee.js";
import type { Verdict } from "../rules/solution.js";
import { type HeapMove, heapMoves, legalMove, movesToValue } from "../theory/heaps/moves.js";
import { theoremOf } from "../theory/heaps/period.js";
import { HeapValues } from "../theory/heaps/values.js";

/** A reason lists the values of at most this many heaps. */
const HEAPS_SHOWN = 12;

/** Answers for one heap game. The values are kept from one verdict to the next. */
export class HeapSolver {
  private readonly heap: HeapRules;
  private readonly budget: Budget;
  private readonly values: HeapValues;

  constructor(heap: HeapRules, budget: Budget) {
    this.heap = heap;
    this.budget = budget;
    this.values = new HeapValues(heap, budget);
  }

  /**
   * By the Sprague-Grundy theorem, the mover wins exactly when the XOR of the heaps' values is not 0.
   * A move leads to the whole next state. `reach` takes a heap, an array of heaps, `{ parts }` or a split.
   */
  async verdict(state: State, player: Player): Promise<Verdict> {
    const heaps = state.parts as readonly Integer[];
    let largest: Integer = 0;
    for (const size of heaps) if (size > largest) largest = size;
    if (!this.values.covers(largest)) await this.values.extend(largest);
    const grundy = heaps.reduce<number>((xor, size) => xor ^ this.values.at(size), 0);
    return {
      winner: grundy === 0 ? opponent(player) : player,
      grundy,
      reason: () => this.reason(heaps, largest, grundy, player),
      moves: () => this.winningMoves(state, grundy),
      resist: () => this.smallestMove(state),
      reach: (to) => this.reach(state, to),
    };
  }

  dispose(): void {
    this.values.dispose();
  }

  private async *winningMoves(state: State, grundy: number): AsyncGenerator<Move<unknown>> {
    if (grundy === 0) return;
    const tried = new Set<Integer>();
    for (const [index, size] of (state.parts as readonly Integer[]).entries()) {
      if (tried.has(size)) continue;
      tried.add(size);
      for (const into of movesToValue(this.heap, this.values, size, this.values.at(size) ^ grundy)) {
        if (into) yield this.played(state, index, into);
        else if (this.budget.due) await this.budget.pause();
      }
    }
  }

  /** The move that takes least, which tends to make play last longest. */
  private smallestMove(state: State): Move<unknown> | undefined {
    for (const [index, size] of (state.parts as readonly Integer[]).entries()) {
      for (const into of heapMoves(this.heap, size)) return this.played(state, index, into);
    }
    return undefined;
  }

  private reach(state: State, to: unknown): Move<unknown> | undefined {
    const given = typeof to === "object" && to !== null && "parts" in to ? to.parts : to;
    // An empty heap is as good as none, so it may be typed or left out.
    const surplus = new Map<Integer, number>();
    const tally = (heaps: readonly Integer[], sign: number): void => {
      for (const size of heaps) if (size !== 0) surplus.set(size, (surplus.get(size) ?? 0) + sign);
    };
    tally((Array.isArray(given) ? given : [given]) as Integer[], 1);
    tally(state.parts as readonly Integer[], -1);
    const repeated = (sign: number): Integer[] =>
      [...surplus].flatMap(([size, count]) => Array<Integer>(Math.max(sign * count, 0)).fill(size));
    const gone = repeated(-1);
    const into = gone.length === 1 ? legalMove(this.heap, gone[0], repeated(1)) : undefined;
    return into && this.played(state, state.parts.indexOf(gone[0]), into);
  }

  private played({ parts, apart }: State, index: number, into: HeapMove): Move<unknown> {
    const from = parts[index] as Integer;
    const label =
      this.heap.kind === "subtract" ? `take ${subtract(from, into[0])} from ${from}` : `${from} to ${into.join(" + ")}`;
    // Not `split(...all)`: a sum may have more heaps than a call may have arguments.
    const whole = apart || into.length > 1 ? { ...split(), parts: parts.toSpliced(index, 1, ...into) } : into[0];
    return move<unknown>(whole, { label });
  }

  private reason(heaps: readonly Integer[], largest: Integer, grundy: number, player: Player): string {
    const { values } = this;
    const [mover, other] = [NAMES[player], NAMES[opponent(player)]];
    const lines: string[] = [];
    if (values.period !== null && largest >= values.count) {
      const from = values.preperiod === 0 ? "" : ` from heap ${values.preperiod} on`;
      lines.push(`The Grundy values have period ${values.period}${from}, proved by ${theoremOf(this.heap)}.`);
    }
    const shown = heaps.slice(0, HEAPS_SHOWN);
    const more = heaps.length > shown.length ? ["…"] : [];
    const terms = [...shown.map((size) => `G(${shorten(String(size), 40)})`), ...more].join(" xor ");
    const worked = [...shown.map((size) => values.at(size)), ...more].join(" xor ");
    if (heaps.length === 1) lines.push(`The heap's Grundy value is ${terms} = ${grundy}.`);
    if (heaps.length > 1) lines.push(`The heaps' Grundy values give ${terms} = ${worked} = ${grundy}.`);
    if (grundy !== 0) lines.push(`That is not 0, so ${mover} can move to a position of value 0, which ${other} loses.`);
    else if (!this.smallestMove({ parts: heaps, apart: true })) lines.push(`${mover} has no move.`);
    else lines.push(`Every move of ${mover}'s leaves a value that is not 0, and ${other} can bring it back to 0.`);
    return lines.join("\n");
  }
}
