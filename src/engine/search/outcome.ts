import type { Work } from "../../rules/limits.js";
import { DRAW, forMover, LOSS, type WholeGraph, WIN, WINNING_EDGE } from "../whole.js";
import { DepthFirst, SOLVED } from "./depth-first.js";

/** Who wins, by a search that leaves a node at its first winning move. It throws TheoryFails at a cycle. */
export class OutcomeSearch extends DepthFirst {
  private readonly graph: WholeGraph;
  private outcomes: Uint8Array = new Uint8Array(0);

  constructor(graph: WholeGraph) {
    super(graph.parts);
    this.graph = graph;
  }

  *solve(node: number): Work<number> {
    this.makeRoom();
    if (this.outcomes[node] === 0) yield* this.search(node);
    return this.outcomes[node];
  }

  protected list(node: number): boolean {
    const start = this.options.top;
    let outcome = this.graph.expand(node, this.options);
    this.makeRoom();
    const { items, top } = this.options;
    // A win that is known already saves the search of every option before it.
    for (let at = start; at < top && outcome === 0; at++) {
      const edge = items[at];
      if (edge === WINNING_EDGE || forMover(this.outcomes[edge >> 1], edge) === WIN) outcome = WIN;
    }
    this.outcomes[node] = outcome;
    return outcome !== 0;
  }

  protected scan(node: number, start: number): number {
    const { outcomes } = this;
    const { items, top } = this.options;
    let best = LOSS;
    for (; this.cursor < top && best !== WIN; this.cursor++) {
      const edge = items[this.cursor];
      if (outcomes[edge >> 1] === 0) return edge >> 1;
      if (forMover(outcomes[edge >> 1], edge) === WIN) best = WIN;
    }
    for (let at = start; at < top && best === LOSS; at++) if (outcomes[items[at] >> 1] === DRAW) best = DRAW;
    outcomes[node] = best;
    return SOLVED;
  }

  private makeRoom(): void {
    if (this.outcomes.length < this.graph.size) this.outcomes = this.parts.memory.grow(this.outcomes, this.graph.size);
  }
}
