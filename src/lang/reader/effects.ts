import { nextSerial, type Variable } from "../form/form.js";
import type { Slot } from "./kinds.js";

/** What a stretch of code reads and changes. */
export class Effects {
  /** What was made after this is the stretch's own. */
  readonly start = nextSerial();
  /** Mutable variables. */
  readonly reads = new Set<Variable>();
  readonly writes = new Set<Variable>();
  /** When the oldest list or map that it changes was made; 0 if that is not known. */
  oldest = Infinity;
  /** The items of the lists and maps that it changes. */
  readonly touched = new Set<Slot>();
  /** Whether it yields to code that is not known here. */
  pauses = false;

  get changesData(): boolean {
    return this.oldest < this.start;
  }

  /** Whether the code around it could tell that it ran. */
  get visible(): boolean {
    return this.changesData || [...this.writes].some(({ serial }) => serial < this.start);
  }

  add(inner: Effects): void {
    for (const variable of inner.reads) this.reads.add(variable);
    for (const variable of inner.writes) this.writes.add(variable);
    for (const slot of inner.touched) this.touched.add(slot);
    this.oldest = Math.min(this.oldest, inner.oldest);
    this.pauses ||= inner.pauses;
  }

  /** Takes in what the caller of a function can see of it. */
  addCall(called: Effects): void {
    for (const variable of called.reads) this.reads.add(variable);
    for (const variable of called.writes) if (variable.serial < called.start) this.writes.add(variable);
    if (!called.changesData) return;
    for (const slot of called.touched) this.touched.add(slot);
    this.oldest = Math.min(this.oldest, called.oldest);
  }
}
