import { callEnding, callPayoff } from "../rules/guard.js";
import { opponent, type Player, type Winner } from "../rules/players.js";
import { AGAIN, flagsOf, GOAL, OptionStack, optionEnd, partsStart } from "./option-stack.js";
import { type PartGraph, STEP } from "./parts.js";

/** How a node ends for its mover. 0 stands for not known. */
export const WIN = 1;
export const LOSS = 2;
export const DRAW = 3;

/** The edge of a move that wins at once. Any other edge is twice its node, plus `AGAIN`. */
export const WINNING_EDGE = -1;

/** What the outcome of the node after `edge` means for the player who moved. */
export function forMover(outcome: number, edge: number): number {
  return outcome === DRAW || edge & AGAIN ? outcome : WIN + LOSS - outcome;
}

export function winnerOf(outcome: number, mover: Player): Winner {
  return outcome === DRAW ? "draw" : outcome === WIN ? mover : opponent(mover);
}

const [UNASKED, LIVE, DEAD] = [0, 1, 2];

/**
 * The game as one graph, for play that no theory of sums covers. A node is all the parts together and, unless the
 * game is impartial, the mover.
 */
export class WholeGraph {
  readonly parts: PartGraph;
  /** How many low bits of a node name the mover. */
  private readonly moverBits: number;
  private readonly scratch: OptionStack;
  /** The options of the parts of sums, which recur: a count of numbers, then the options. */
  private readonly kept: OptionStack;
  /** By a part's node: its place in `kept`, plus 1. */
  private keptAt: Int32Array = new Int32Array(0);
  private liveness: Uint8Array = new Uint8Array(0);

  constructor(parts: PartGraph) {
    const scored = parts.rules.kind === "scored";
    this.parts = parts;
    this.moverBits = parts.rules.kind === "impartial" ? 0 : 1;
    this.scratch = new OptionStack(parts.memory, scored);
    this.kept = new OptionStack(parts.memory, scored);
  }

  /** All nodes are below this. */
  get size(): number {
    return this.parts.size << this.moverBits;
  }

  node(ids: readonly number[], player: Player): number {
    const id = ids.length === 1 ? ids[0] : this.join([], ids, 0, ids.length);
    return (id << this.moverBits) | (player === "bob" ? this.moverBits : 0);
  }

  /** The states of a node's parts. */
  states(node: number): unknown[] {
    const id = node >> this.moverBits;
    return (this.parts.ids.partsOf(id) ?? [id]).map((part) => this.parts.state(part));
  }

  /** What the mover gains at a node of a scored game that has no edge. */
  payoff(node: number): number {
    const { rules } = this.parts;
    if (!rules.payoff) return 0;
    const points = callPayoff(rules, this.parts.state(node >> 1), node & 1 ? "bob" : "alice");
    return node & 1 ? 0 - points : points;
  }

  /** Pushes a node's edges. Where play is over it pushes none, and gives the outcome; otherwise it gives 0. */
  expand(node: number, edges: OptionStack): number {
    const { parts, scratch } = this;
    const { rules } = parts;
    const id = node >> this.moverBits;
    const mover = node & this.moverBits;
    const player = mover === 1 ? "bob" : "alice";
    const start = edges.top;
    const winner = rules.ending && callEnding(rules, parts.state(id), player);
    if (winner) return winner === "draw" ? DRAW : winner === player ? WIN : LOSS;
    const ids = parts.ids.partsOf(id);
    if (ids === undefined) {
      scratch.top = 0;
      parts.expand(id, player, scratch);
      this.pushEdges(undefined, mover, scratch, 0, scratch.top, edges);
    } else {
      for (const [index, part] of ids.entries()) {
        if (index > 0 && part === ids[index - 1]) continue;
        const at = this.keep(part, mover);
        this.pushEdges(ids.toSpliced(index, 1), mover, this.kept, at, at + this.kept.items[at - 1], edges);
        if (ids.length * (edges.top - start) > STEP) parts.budget.check();
      }
      parts.effort += 1 + (edges.top - start) * (1 + (ids.length >> 3));
    }
    return edges.top > start ? 0 : rules.misere ? WIN : LOSS;
  }

  private keep(part: number, mover: number): number {
    const { parts, kept } = this;
    const node = (part << this.moverBits) | mover;
    this.keptAt = parts.memory.grow(this.keptAt, node + 1);
    if (this.keptAt[node] === 0) {
      kept.push(0);
      const at = kept.top;
      parts.expand(part, mover === 1 ? "bob" : "alice", kept);
      kept.items[at - 1] = kept.top - at;
      this.keptAt[node] = at;
    }
    return this.keptAt[node];
  }

  private pushEdges(
    rest: number[] | undefined,
    mover: number,
    options: OptionStack,
    from: number,
    to: number,
    edges: OptionStack,
  ): void {
    const { items, points } = options;
    for (let at = from; at < to; at = optionEnd(items, at)) {
      const flags = flagsOf(items[at]);
      if (flags & GOAL) {
        edges.push(WINNING_EDGE);
        continue;
      }
      const alone = rest === undefined && items[at] >= 0;
      const id = alone ? items[at] : this.join(rest ?? [], items, partsStart(items, at), optionEnd(items, at));
      const next = flags & AGAIN ? mover : mover ^ this.moverBits;
      edges.push((((id << this.moverBits) | next) << 1) | flags, at < points.length ? points[at] : 0);
    }
  }

  /** The id of the ascending `rest` with some more parts. A part in which nobody can move changes no game. */
  private join(rest: readonly number[], more: ArrayLike<number>, from: number, to: number): number {
    if (rest.length === 0 && to - from === 1) return more[from];
    const ids = rest.slice();
    for (let at = from; at < to; at++) {
      const id = more[at];
      if (!this.isLive(id)) continue;
      let place = ids.length;
      for (; place > 0 && ids[place - 1] > id; place--) ids[place] = ids[place - 1];
      ids[place] = id;
    }
    return ids.length === 1 ? ids[0] : this.parts.ids.sumId(ids);
  }

  private isLive(id: number): boolean {
    if (id >= this.liveness.length) this.liveness = this.parts.memory.grow(this.liveness, id + 1);
    if (this.liveness[id] === UNASKED) this.liveness[id] = this.parts.isLive(id) ? LIVE : DEAD;
    return this.liveness[id] === LIVE;
  }
}
