import type { Work } from "../rules/limits.js";
import type { Player } from "../rules/players.js";
import { Forms } from "../theory/values/forms.js";
import type { Form } from "../theory/values/store.js";
import { sumOfForms, winnerOfSum } from "../theory/values/sums.js";
import { Thermographs } from "../theory/values/thermograph.js";
import { AGAIN, OptionStack, optionEnd, partsStart } from "./option-stack.js";
import { type PartGraph, STEP, TheoryFails } from "./parts.js";

// What is known of a part: the id of its form plus 1, or one of these.
const UNKNOWN = 0;
const OPEN = -1;
const REACHES = { cycle: -2, again: -3 } as const;

// A frame is the part, where Alice's options start, where Bob's start, and how far they have been read.
const FRAME = 4;

/**
 * The canonical form of a position, from those of its options, with parts valued apart and added (Conway).
 * That holds for normal play without a goal, an ending or a score, which the caller makes sure of, and without
 * cycles or extra turns, at which it throws `TheoryFails`.
 * A query that is dropped or throws leaves it usable. Run one query at a time.
 */
export class FormSearch {
  readonly forms: Forms;
  private readonly parts: PartGraph;
  private readonly thermographs: Thermographs;
  private readonly options: OptionStack;
  private known: Int32Array = new Int32Array(0);
  private frames: Int32Array = new Int32Array(0);
  private depth = 0;

  constructor(parts: PartGraph) {
    this.parts = parts;
    this.forms = new Forms(parts.budget);
    this.thermographs = new Thermographs(this.forms);
    this.options = new OptionStack(parts.memory);
  }

  /** The canonical form of the sum of the parts `ids`. */
  *value(ids: readonly number[]): Work<Form> {
    return yield* sumOfForms(this.forms, yield* this.summands(ids));
  }

  /** Who wins the sum of the parts `ids` when `mover` starts. It costs far less than the value of a long sum. */
  *winner(ids: readonly number[], mover: Player): Work<Player> {
    return yield* winnerOfSum(this.forms, this.thermographs, yield* this.summands(ids), mover);
  }

  /** Gives the memory of the forms back to the budget. The rest belongs to the graph. */
  dispose(): void {
    this.forms.dispose();
  }

  private *summands(ids: readonly number[]): Work<Form[]> {
    const summands: Form[] = [];
    for (const id of ids) summands.push(yield* this.solve(id));
    return summands;
  }

  private *solve(root: number): Work<Form> {
    const { parts, forms, options } = this;
    let left = UNKNOWN;
    try {
      this.known = parts.memory.grow(this.known, parts.size);
      if (this.known[root] <= 0) this.enter(root);
      for (let until = parts.effort + STEP; this.depth > 0; ) {
        const at = this.depth - FRAME;
        const next = this.firstUnknown(at);
        if (next === undefined) {
          const [start, middle] = [this.frames[at + 1], this.frames[at + 2]];
          const form = yield* forms.run(() =>
            forms.fromOptions(this.side(start, middle), this.side(middle, options.top)),
          );
          this.known[this.frames[at]] = form.id + 1;
          options.top = start;
          this.depth = at;
        } else this.enter(next);
        if (parts.effort < until) continue;
        until = parts.effort + STEP;
        parts.report();
        yield;
      }
      return this.formOf(root);
    } catch (error) {
      if (error instanceof TheoryFails) left = REACHES[error.obstacle];
      throw error;
    } finally {
      for (let at = 0; at < this.depth; at += FRAME) this.known[this.frames[at]] = left;
      this.depth = options.top = 0;
    }
  }

  private enter(part: number): void {
    const { parts, options } = this;
    if (this.known[part] !== UNKNOWN) throw new TheoryFails(this.known[part] === REACHES.again ? "again" : "cycle");
    const start = options.top;
    let flags = parts.expand(part, "alice", options);
    const middle = options.top;
    flags |= parts.expand(part, "bob", options);
    if (flags & AGAIN) throw new TheoryFails("again");
    this.known = parts.memory.grow(this.known, parts.size);
    this.frames = parts.memory.grow(this.frames, this.depth + FRAME);
    this.frames.set([part, start, middle, start], this.depth);
    this.depth += FRAME;
    this.known[part] = OPEN;
  }

  /** A part of an option of the frame `at` that has no form yet. */
  private firstUnknown(at: number): number | undefined {
    const { items, top } = this.options;
    for (let cursor = this.frames[at + 3]; cursor < top; cursor++) {
      if (items[cursor] < 0 || this.known[items[cursor]] > 0) continue;
      this.frames[at + 3] = cursor;
      return items[cursor];
    }
    return undefined;
  }

  private formOf(part: number): Form {
    return this.forms.withId(this.known[part] - 1);
  }

  private side(start: number, end: number): Form[] {
    const { items } = this.options;
    const values: Form[] = [];
    for (let at = start; at < end; at = optionEnd(items, at)) {
      let sum = this.forms.zero;
      for (let part = partsStart(items, at); part < optionEnd(items, at); part++) {
        sum = this.forms.add(sum, this.formOf(items[part]));
      }
      values.push(sum);
    }
    return values;
  }
}
