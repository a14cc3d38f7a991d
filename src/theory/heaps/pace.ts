const SLICE_MS = 25;

/** Follows how fast values come, to size the slices of work between pauses and to estimate the time left. */
export class Pace {
  /** How many heaps to ask for next. */
  slice = 256;
  /** The milliseconds spent when each count was reached, thinned to counts at least 5% apart. */
  private readonly marks: { readonly count: number; readonly ms: number }[] = [];
  private count = 0;
  private ms = 0;

  /** Notes that the heaps from `from` up to `to` took `ms`. */
  record(from: number, to: number, ms: number): void {
    if (from > 1.05 * (this.marks.at(-1)?.count ?? 0)) this.marks.push({ count: from, ms: this.ms });
    this.count = to;
    this.ms += ms;
    if (ms > 2 * SLICE_MS) this.slice = Math.ceil(this.slice / 2);
    else if (ms < SLICE_MS && to - from >= this.slice / 2) this.slice *= 2;
  }

  /** The cost of a heap is taken to grow as a power of its size: from 0, in a sparse space, up to 1, by definition. */
  secondsUntil(total: number): number | undefined {
    const { count, ms, marks } = this;
    const middle = marks.findLast((mark) => mark.count <= 0.7 * count) ?? marks[0];
    const early = marks.findLast((mark) => mark.count <= 0.35 * count);
    if (!middle || count === middle.count) return undefined;
    const cost = (ms - middle.ms) / (count - middle.count);
    let power = 0;
    if (early && early !== middle) {
      const before = (middle.ms - early.ms) / (middle.count - early.count);
      const growth = (count + middle.count) / (middle.count + early.count);
      power = Math.min(Math.max(Math.log(cost / before) / Math.log(growth) || 0, 0), 1);
    }
    const costNow = cost * ((2 * count) / (count + middle.count)) ** power;
    return (costNow * count * ((total / count) ** (power + 1) - 1)) / (power + 1) / 1000;
  }
}
