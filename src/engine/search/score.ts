import { RulesError } from "../../rules/errors.js";
import { add, type Integer, negate } from "../../rules/integer.js";
import type { Work } from "../../rules/limits.js";
import { formatPartState } from "../../rules/referee.js";
import { AGAIN } from "../option-stack.js";
import type { WholeGraph } from "../whole.js";
import { DepthFirst, SOLVED } from "./depth-first.js";

const [UNSOLVED, SAFE, HUGE] = [0, 1, 2];

/** The mover's lead under best play, by minimax over the whole game. */
export class ScoreSearch extends DepthFirst {
  private readonly graph: WholeGraph;
  private kinds: Uint8Array = new Uint8Array(0);
  /** By node: the lead, or for one past 2^53 its place in `huge`. */
  private leads: Float64Array = new Float64Array(0);
  private readonly huge: bigint[] = [];

  constructor(graph: WholeGraph) {
    super(graph.parts);
    this.graph = graph;
  }

  *solve(node: number): Work<Integer> {
    this.makeRoom();
    if (this.kinds[node] === UNSOLVED) yield* this.search(node);
    return this.lead(node);
  }

  protected list(node: number): boolean {
    this.graph.expand(node, this.options);
    this.makeRoom();
    return false;
  }

  protected scan(node: number, start: number): number {
    const { items, points, top } = this.options;
    for (; this.cursor < top; this.cursor++) {
      if (this.kinds[items[this.cursor] >> 1] === UNSOLVED) return items[this.cursor] >> 1;
    }
    let best: Integer = start === top ? this.graph.payoff(node) : 0;
    for (let at = start; at < top; at++) {
      const after = this.lead(items[at] >> 1);
      const lead = add(points[at], items[at] & AGAIN ? after : negate(after));
      if (at === start || lead > best) best = lead;
    }
    this.kinds[node] = typeof best === "number" ? SAFE : HUGE;
    this.leads[node] = typeof best === "number" ? best : this.huge.push(best) - 1;
    return SOLVED;
  }

  protected override cycle(node: number): Error {
    const shown = this.graph.states(node).map((state) => formatPartState(this.parts.rules, state));
    const message = `play can go round in a cycle through ${shown.join(" + ")}, and a scored game that need not end has no lead`;
    return new RulesError(message, { rule: "moves" });
  }

  private lead(node: number): Integer {
    return this.kinds[node] === SAFE ? this.leads[node] : this.huge[this.leads[node]];
  }

  private makeRoom(): void {
    const { size } = this.graph;
    if (this.kinds.length < size) this.kinds = this.parts.memory.grow(this.kinds, size);
    if (this.leads.length < size) this.leads = this.parts.memory.grow(this.leads, size);
  }
}
