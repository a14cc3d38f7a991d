import type { Work } from "../../rules/limits.js";
import { OptionStack } from "../option-stack.js";
import { STEP } from "../parts.js";
import { DRAW, forMover, LOSS, type WholeGraph, WIN, WINNING_EDGE } from "../whole.js";
import { MinQueue } from "./min-queue.js";

/** A solved node. Two nodes have the same `component` exactly when play can go from each to the other. */
export interface SolvedNode {
  readonly outcome: number;
  /** How many turns are left when the winner hurries and the loser delays. */
  readonly turns: number;
  readonly component: number;
}

// A frame is a member's place, the next edge to follow, and the lowest place that it is known to reach.
const FRAME = 3;

/**
 * Retrograde analysis: a node is won if some move leads to a lost one, lost if all lead to won ones, and drawn if
 * that never settles it. Tarjan's algorithm finds the strongly connected components, and each is settled as it closes.
 */
export class Retrograde {
  sawCycle = false;
  private readonly graph: WholeGraph;
  private readonly edges: OptionStack;
  private outcomes: Uint8Array = new Uint8Array(0);
  private turns: Int32Array = new Int32Array(0);
  /** By node: 0 if not met; its place in `members` plus 1; once solved, its component, which is negative. */
  private marks: Int32Array = new Int32Array(0);
  /** The nodes of unclosed components, and where the edges of each begin. */
  private readonly members: OptionStack;
  private readonly starts: OptionStack;
  private readonly frames: OptionStack;

  constructor(graph: WholeGraph) {
    const { memory } = graph.parts;
    this.graph = graph;
    this.edges = new OptionStack(memory);
    this.members = new OptionStack(memory);
    this.starts = new OptionStack(memory);
    this.frames = new OptionStack(memory);
  }

  knows(node: number): boolean {
    return this.marks[node] < 0;
  }

  *solve(root: number): Work<SolvedNode> {
    const { parts } = this.graph;
    try {
      if (!this.knows(root)) this.enter(root);
      for (let until = parts.effort + STEP; this.frames.top > 0; parts.effort++) {
        const first = this.advance();
        if (first >= 0) {
          if (!this.settleAlone(first)) yield* this.settle(first);
          this.close(first);
        }
        if (parts.effort < until) continue;
        parts.report();
        yield;
        until = parts.effort + STEP;
      }
    } finally {
      for (let place = 0; place < this.members.top; place++) this.marks[this.members.items[place]] = 0;
      for (const stack of [this.edges, this.members, this.starts, this.frames]) stack.top = 0;
    }
    return { outcome: this.outcomes[root], turns: this.turns[root], component: this.marks[root] };
  }

  private enter(node: number): void {
    const { graph, edges, frames } = this;
    const start = edges.top;
    const outcome = graph.expand(node, edges);
    this.outcomes = graph.parts.memory.grow(this.outcomes, graph.size);
    this.turns = graph.parts.memory.grow(this.turns, graph.size);
    this.marks = graph.parts.memory.grow(this.marks, graph.size);
    this.outcomes[node] = outcome;
    this.turns[node] = 0;
    const place = this.members.top;
    this.members.push(node);
    this.starts.push(start);
    this.marks[node] = place + 1;
    frames.push(place);
    frames.push(start);
    frames.push(place);
  }

  private edgesEnd(place: number): number {
    return place + 1 < this.starts.top ? this.starts.items[place + 1] : this.edges.top;
  }

  /** Enters a node or leaves one. Gives the first member of a component that is now complete, or -1. */
  private advance(): number {
    const frames = this.frames.items;
    const at = this.frames.top - FRAME;
    const place = frames[at];
    for (const end = this.edgesEnd(place); frames[at + 1] < end; ) {
      const edge = this.edges.items[frames[at + 1]++];
      if (edge === WINNING_EDGE || this.marks[edge >> 1] < 0) continue;
      if (this.marks[edge >> 1] === 0) {
        this.enter(edge >> 1);
        return -1;
      }
      this.sawCycle = true;
      frames[at + 2] = Math.min(frames[at + 2], this.marks[edge >> 1] - 1);
    }
    this.frames.top = at;
    if (frames[at + 2] === place) return place;
    frames[at - 1] = Math.min(frames[at - 1], frames[at + 2]);
    return -1;
  }

  /** Gives a member the outcome that its edges out of the component make. Returns how many edges stay inside. */
  private settleByExits(place: number): number {
    const { outcomes, turns, marks } = this;
    const node = this.members.items[place];
    const end = this.edgesEnd(place);
    let inside = 0;
    let [quickestWin, longestLoss, draw] = [Infinity, 0, false];
    for (let at = this.starts.items[place]; at < end; at++) {
      const edge = this.edges.items[at];
      if (edge === WINNING_EDGE) quickestWin = 1;
      else if (marks[edge >> 1] > 0) inside++;
      else if (outcomes[edge >> 1] === DRAW) draw = true;
      else if (forMover(outcomes[edge >> 1], edge) === WIN) quickestWin = Math.min(quickestWin, turns[edge >> 1] + 1);
      else longestLoss = Math.max(longestLoss, turns[edge >> 1] + 1);
    }
    if (end > this.starts.items[place]) {
      outcomes[node] = quickestWin < Infinity ? WIN : draw ? DRAW : LOSS;
      turns[node] = quickestWin < Infinity ? quickestWin : longestLoss;
    }
    return inside;
  }

  private settleAlone(first: number): boolean {
    return first === this.members.top - 1 && this.settleByExits(first) === 0;
  }

  /** Works backwards through one component, nearest to the end first, so that `turns` is exact. */
  private *settle(first: number): Work<void> {
    const { memory } = this.graph.parts;
    const { outcomes, turns, marks } = this;
    const nodes = this.members.items.subarray(first, this.members.top);
    const count = nodes.length;
    const from = this.starts.items[first];
    const block = memory.allocate(Int32Array, 6 * count + this.edges.top - from);
    try {
      // For each member: its edges that may yet avoid a loss (-1 once it is settled), and its last incoming edge.
      const [open, lastIn] = [block.subarray(0, count), block.subarray(count, 2 * count)];
      const queue = new MinQueue(block.subarray(2 * count, 4 * count), block.subarray(4 * count, 6 * count));
      const earlierIn = block.subarray(6 * count);
      const edges = this.edges.items;
      lastIn.fill(-1);
      for (let member = 0; member < count; member++) {
        open[member] = this.settleByExits(first + member);
        if (outcomes[nodes[member]] === WIN) queue.push(member, turns[nodes[member]]);
        // Each edge inside is turned round in place: it now names its source, in the list of its target.
        for (let at = this.starts.items[first + member], end = this.edgesEnd(first + member); at < end; at++) {
          if (edges[at] === WINNING_EDGE || marks[edges[at] >> 1] < 0) continue;
          const target = marks[edges[at] >> 1] - 1 - first;
          edges[at] = (member << 1) | (edges[at] & 1);
          earlierIn[at - from] = lastIn[target];
          lastIn[target] = at;
        }
        if (member % STEP === STEP - 1) yield;
      }
      for (let popped = 1; queue.size > 0; popped++) {
        const member = queue.pop();
        if (open[member] < 0) continue;
        open[member] = -1;
        const length = turns[nodes[member]] + 1;
        for (let at = lastIn[member]; at >= 0; at = earlierIn[at - from]) {
          const source = edges[at] >> 1;
          const node = nodes[source];
          if (open[source] < 0) continue;
          if (forMover(outcomes[nodes[member]], edges[at]) === WIN) {
            if (outcomes[node] === WIN && turns[node] <= length) continue;
            outcomes[node] = WIN;
            turns[node] = length;
          } else if (--open[source] === 0 && outcomes[node] === LOSS) turns[node] = Math.max(turns[node], length);
          else continue;
          queue.push(source, turns[node]);
        }
        if (popped % STEP === 0) yield;
      }
      for (let member = 0; member < count; member++) if (open[member] >= 0) outcomes[nodes[member]] = DRAW;
    } finally {
      memory.free(block);
    }
  }

  private close(first: number): void {
    const { members, starts } = this;
    for (let place = first; place < members.top; place++) this.marks[members.items[place]] = ~members.items[first];
    this.edges.top = starts.items[first];
    members.top = first;
    starts.top = first;
  }
}
