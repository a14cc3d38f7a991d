import type { Work } from "../../rules/limits.js";
import { OptionStack } from "../option-stack.js";
import { type PartGraph, STEP, TheoryFails } from "../parts.js";

/** From `scan`: the node has its value. */
export const SOLVED = -1;

// A frame is the node, where its options start, and how far they have been read.
const FRAME = 3;
const UNLISTED = -1;
const DROPPED = -2;
/** Past this many numbers on the stack, a node with many options drops them, and lists them again on return. */
const MAX_STACKED = 1 << 20;
const MANY_OPTIONS = 64;

/** A search of a loop-free graph on a stack of its own, so depth costs memory and never the call stack. */
export abstract class DepthFirst {
  protected readonly parts: PartGraph;
  protected readonly options: OptionStack;
  /** The first option of the current node that `scan` has not finished with. */
  protected cursor = 0;
  private frames: Int32Array = new Int32Array(0);
  private depth = 0;
  /** By node: whether it is on the stack. */
  private open: Uint8Array = new Uint8Array(0);

  constructor(parts: PartGraph) {
    this.parts = parts;
    this.options = new OptionStack(parts.memory, parts.rules.kind === "scored");
  }

  /** Pushes the node's options. True if that was enough to store its value. */
  protected abstract list(node: number): boolean;

  /** Reads the options from `cursor` on. Gives a node that must be solved first, or stores the value. */
  protected abstract scan(node: number, start: number): number;

  /** Called for each node from which an obstacle to the theory can be reached. */
  protected abandon(_node: number, _failure: TheoryFails): void {}

  protected cycle(_node: number): Error {
    return new TheoryFails("cycle");
  }

  /** Solves `root`. If it is dropped or throws, what was solved stays, and the search can be used again. */
  protected *search(root: number): Work<void> {
    try {
      this.enter(root);
      while (!this.advance()) {
        this.parts.report();
        yield;
      }
    } catch (error) {
      if (error instanceof TheoryFails) {
        for (let at = 0; at < this.depth; at += FRAME) this.abandon(this.frames[at], error);
      }
      throw error;
    } finally {
      for (let at = 0; at < this.depth; at += FRAME) this.open[this.frames[at]] = 0;
      this.depth = 0;
      this.options.top = 0;
    }
  }

  private enter(node: number): void {
    const { memory } = this.parts;
    if (node >= this.open.length) this.open = memory.grow(this.open, node + 1);
    if (this.open[node] === 1) throw this.cycle(node);
    if (this.depth + FRAME > this.frames.length) this.frames = memory.grow(this.frames, this.depth + FRAME);
    this.open[node] = 1;
    this.frames[this.depth] = node;
    this.frames[this.depth + 1] = this.options.top;
    this.frames[this.depth + 2] = UNLISTED;
    this.depth += FRAME;
  }

  /** One step of work. True once the root is solved. */
  private advance(): boolean {
    const { parts, options } = this;
    const until = parts.effort + STEP;
    for (let visits = 0; visits < STEP && parts.effort < until; visits++) {
      const at = this.depth - FRAME;
      const node = this.frames[at];
      const start = this.frames[at + 1];
      const read = this.frames[at + 2];
      this.cursor = read < 0 ? start : read;
      const next = read < 0 && this.list(node) ? SOLVED : this.scan(node, start);
      if (next === SOLVED) {
        this.open[node] = 0;
        options.top = start;
        this.depth = at;
        if (at === 0) return true;
        continue;
      }
      const drop = read === UNLISTED && start > MAX_STACKED && options.top - start > MANY_OPTIONS;
      if (drop) options.top = start;
      this.frames[at + 2] = drop ? DROPPED : this.cursor;
      this.enter(next);
    }
    return false;
  }
}
