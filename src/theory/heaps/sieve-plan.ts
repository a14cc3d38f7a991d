// Plans the sieve of an octal game, and lays it out in scratch space. A plan is good until that space moves.
import { BLOCK, Field, ROW, WORKSPACE } from "./layout.js";
import { writeProbes } from "./probe-lists.js";
import { MARK_COST, PartPicker, PROBE_COST, rebalanced, recentShares, SCAN_COST, spreadParts } from "./samples.js";
import { Scratch } from "./scratch.js";
import { isCommon, type SparseSpace, type ValueCounts } from "./sparse-space.js";
import type { ValueStore } from "./store.js";

/** The planes may take this much memory, and a probe can name a part up to this size. */
const PLANE_BYTES = 2 ** 21;
const LONGEST_WINDOW = 2 ** 19 - 8;
/** Samples are probed among at least this many heaps. */
const SAMPLE_WINDOW = 2 ** 14;
/** The nanoseconds that picking and listing a sample costs, once a plan. */
const PICK_COST = 150;
const FEWEST_SAMPLES = 16;
const MOST_PROBED_SAMPLES = 4096;

/** With fewer rare heaps there is too little to sieve for helpers to gain anything. */
const RARE_TO_SHARE = 256;

export interface SieveSetup {
  readonly valueCounts: ValueCounts;
  /** The largest take that may leave two heaps. */
  readonly largestSplit: number;
  readonly threads: number;
}

/** The values from which on the mex is so seldom reached that probes for them do not pay. */
function targetCount(shares: Float64Array): number {
  let targets = shares.length;
  for (let reached = shares[targets - 1]; reached * MARK_COST <= PROBE_COST; reached += shares[targets - 1]) targets--;
  return targets;
}

/** The plan for the heaps from `store.count` up to its capacity. Making it writes the kernels' fields. */
export class SievePlan {
  /** About what a heap costs, in nanoseconds. */
  cost = 0;
  /** Whether helpers may sieve the next block while the current one is finished. */
  readonly shared: boolean;
  private readonly store: ValueStore;
  private readonly scratch: Scratch;
  private readonly space: SparseSpace;
  private readonly near: number;
  /** The first heap, and the first rest of the first block. */
  private readonly first: number;
  private readonly start: number;
  /** How many samples are probed for each rare target, or else marked for all. */
  private probedSamples: number[] = [];
  private markedSamples = 0;
  /** What the scans for each rare value cost for a heap, once the plan is closed. */
  private effort = new Float64Array();

  constructor(store: ValueStore, { valueCounts, largestSplit, threads }: SieveSetup, previous: SievePlan | undefined) {
    this.store = store;
    this.scratch = new Scratch(store);
    this.space = valueCounts.sparsest(store.values, store.range);
    this.shared = threads > 1 && this.space.rareCount >= RARE_TO_SHARE;
    // The sieve can use only the values that are known when it starts: one block back, or two when it runs ahead.
    this.near = this.shared ? 1024 : 512;
    this.first = store.count;
    this.start = (store.count - largestSplit) & ~7;
    this.layOutBlocks(threads);
    const rare = this.layOutRare(valueCounts.rareHeaps(store.values, this.space));
    const window = this.planProbes(rare, previous);
    if (window === 0) this.planMarkedSamples(previous);
    this.cost += 60 + MARK_COST * (this.space.rareCount - store.get(Field.Probed) + this.markedSamples);
    store.kernels.prepare(Math.max(this.start - window, 1), store.count);
  }

  /** Reads what the next plan can learn from this one, before its scratch space is used for something else. */
  close(): void {
    const { store } = this;
    const scanned = new Float64Array(store.memory.buffer, store.get(Field.Effort) >>> 0, store.range);
    const costOfSplit = (SCAN_COST * store.width) / Math.max(store.count - this.first, 1);
    this.effort = scanned.map((splits) => splits * costOfSplit);
  }

  private layOutBlocks(threads: number): void {
    const { store, scratch } = this;
    store.set(Field.Near, this.near);
    store.set(Field.Ahead, this.shared ? 1 : 0);
    store.set(Field.Marked, this.start);
    store.set(Field.Start, this.start - BLOCK);
    for (const off of [Field.Pending, Field.PlaneStride, Field.Probed, Field.Targets, Field.SampleCount])
      store.set(off, 0);
    for (const rows of [Field.ProbeRows, Field.MarkRows, Field.NearRows, Field.Found]) {
      store.set(rows, scratch.take(Math.ceil(store.range / 32) * ROW));
    }
    store.set(Field.Workspaces, scratch.take(threads * WORKSPACE, 2 ** 16));
    store.set(Field.Effort, scratch.take(8 * store.range));
    // Only a rare heap is scanned to its middle, so where those are few a short mirror will do.
    const mirrored = Math.min(store.count - 1, store.capacity >> 1, 2 ** 15 + 64 * this.space.rareCount);
    store.set(Field.Mirrored, mirrored);
    store.set(Field.MirrorEnd, scratch.take(mirrored * store.width) + mirrored * store.width);
  }

  /** Lists the rare heaps, with room for more, and returns those that are not near. */
  private layOutRare(heaps: Int32Array): Int32Array {
    const { store, space, scratch } = this;
    const near = heaps.subarray(0, this.near).filter((heap) => heap <= this.near);
    const marked = near.filter((heap) => heap >= 8);
    store.set(Field.NearRare, scratch.copy(marked));
    store.set(Field.NearRareCount, marked.length);
    const far = heaps.subarray(near.length);
    const list = scratch.integers(Math.ceil(1.5 * far.length) + 1024);
    list.set(far);
    store.set(Field.Mask, space.mask);
    store.set(Field.CommonParity, space.commonParity);
    store.set(Field.Rare, list.byteOffset);
    store.set(Field.RareRoom, list.length);
    store.set(Field.RareCount, far.length);
    return far;
  }

  /** Plans the planes and their probes if they beat marks, and returns how many heaps back they reach, or 0. */
  private planProbes(rare: Int32Array, previous: SievePlan | undefined): number {
    const { store, space } = this;
    const shares = recentShares(store.values, store.range);
    const targets = Array.from({ length: targetCount(shares) }, (_, value) => value);
    const common = targets.filter((value) => isCommon(space, value, 0) || isCommon(space, value, 1));
    const reach = Math.min(LONGEST_WINDOW, (8 * PLANE_BYTES) / store.range);
    if (reach < SAMPLE_WINDOW || common.length * PROBE_COST > MARK_COST) return 0;

    const probed = rare.filter((heap) => heap <= reach);
    const last = Math.min(Math.max(probed.at(-1) ?? 0, SAMPLE_WINDOW), store.count - 1);
    const picker = new PartPicker(store.values, this.near + 1, last, shares);
    const sampleCost = PROBE_COST + PICK_COST / (store.capacity - store.count);
    this.probedSamples = targets.map((target) => {
      if (isCommon(space, target, 0) && isCommon(space, target, 1)) return 0;
      const count = previous?.probedSamples[target];
      const wanted = count ? rebalanced(count, sampleCost, previous.effort[target]) : targets.length;
      return Math.min(Math.max(wanted, FEWEST_SAMPLES), MOST_PROBED_SAMPLES);
    });
    const samples = this.probedSamples.map((count, target) => (count > 0 ? picker.pick(target, count) : []));
    store.set(Field.ProbeLists, writeProbes(store, this.scratch, probed, common, samples));
    store.set(Field.Probed, probed.length);
    store.set(Field.Targets, targets.length);
    this.cost += PROBE_COST * samples.reduce((sum, parts) => sum + parts.length, common.length * probed.length);
    return this.layOutPlanes(8 * Math.ceil(last / 8));
  }

  private layOutPlanes(window: number): number {
    const { store } = this;
    // Room for the blocks under way, and an odd number of cache lines, so that each plane starts in another set.
    const stride = 64 * (Math.ceil(window / 512 + 4) | 1);
    const planes = this.scratch.take(store.range * stride + Math.ceil((store.capacity - this.start) / 8));
    store.set(Field.Planes, planes - (this.start - window) / 8);
    store.set(Field.PlaneStride, stride);
    return window;
  }

  private planMarkedSamples(previous: SievePlan | undefined): void {
    const { store, near } = this;
    const scans = previous?.effort.reduce((sum, cost) => sum + cost, 0) ?? 0;
    const wanted = previous?.markedSamples ? rebalanced(previous.markedSamples, MARK_COST, scans) : 2 * store.range;
    const span = (store.count >> 1) - near;
    this.markedSamples = Math.min(Math.max(Math.round(wanted), FEWEST_SAMPLES), span);
    store.set(Field.Samples, this.scratch.copy(spreadParts(near + 1, span, this.markedSamples)));
    store.set(Field.SampleCount, this.markedSamples);
  }
}
