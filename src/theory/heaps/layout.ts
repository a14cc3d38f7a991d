// The layout of the kernels' memory. Both TypeScript and AssemblyScript compile this file.
// A rest is what a take leaves of a heap, before it is split in two parts. The sieve finds the values of the splits of
// many rests at once, by marks or by probes. sparse-space.ts says what rare and common mean.

/** The address of G(0). Before it lie the fields, and after the values comes scratch space. */
export const VALUES = 4096;

/** Heaps are sieved this many at a time: 512 bits, less the byte that is lost in shifting them. */
export const BLOCK = 504;
/** The bytes of one row of the sieve: a word of 32 values for each heap of a block, and for the largest take beyond. */
export const ROW = 2496;
/** Each thread marks options in this much memory, which starts at a multiple of 2^16. */
export const WORKSPACE = 9 << 16;

/** 32-bit fields at the start of memory, by index. Scratch space is given by its address. */
export enum Field {
  // The game.
  Width,
  Range,
  /** 1 where the two parts of a split must differ. */
  Unequal,
  LargestTake,
  SingleCount,
  SplitCount,

  // The sparse space.
  Mask,
  /** Bit r is the parity that `value & Mask` has for the common values among the splits of a rest of parity r. */
  CommonParity,
  /** The rare heaps above `Near`, ascending. */
  Rare,
  RareRoom,

  // The plan of the sieve.
  /** Splits with a part up to this size come too late for a block's sieve, and are marked eight rests at a time. */
  Near,
  /** The rare heaps from 8 up to `Near`. */
  NearRare,
  NearRareCount,
  NearRows,
  /** G(Mirrored) down to G(1) stand before `MirrorEnd`. */
  Mirrored,
  MirrorEnd,
  /** The first `Probed` rare heaps are sieved by probes, for the values below `Targets`; the others by marks. */
  Probed,
  Targets,
  /** For each word of targets, where its pairs of a list of probes and a target begin; then where the last end. */
  ProbeLists,
  /** The address of the bit of heap 0 in plane 0, and the bytes from one plane to the next, or 0 without planes. */
  Planes,
  PlaneStride,
  /** Parts that are marked, rare or not, to find rare values. */
  Samples,
  SampleCount,
  /** For each rare value, how many splits were scanned to find it, as a 64-bit float. */
  Effort,
  ProbeRows,
  MarkRows,
  /** The options found for the heaps of the current block. */
  Found,
  Workspaces,
  /** 1 if the next block is sieved while the current one is finished. */
  Ahead,

  // Written by the main thread as it goes, so on a cache line of their own.
  /** The first heap of the current block, and the first rest whose near splits are not marked. */
  Start = 32,
  Marked,
  RareCount,
  /** 1 while a block is posted and not yet collected. */
  Pending,

  // The posted block.
  PostedStart = 48,
  PostedRare,
  FirstTicket,
  ProbeTasks,
  MarkTasks,

  // Atomic: tasks are posted, claimed and done by ticket.
  Posted = 64,
  Claimed,
  Done,
  Sleepers,
  MainAsleep,
  /** 1 once the helpers are to end, and 1 if one has failed. */
  Dismissed,
  Failed,

  // Arrays of up to 128 items.
  Digits = 128,
  /** The takes that may leave one heap, and those that may leave two. */
  Singles = 256,
  Splits = 384,
}
