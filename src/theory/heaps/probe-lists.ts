// Writes the lists of parts whose splits the sieve by bit planes, in assembly/probes.ts, tries.
import type { Scratch } from "./scratch.js";
import type { ValueStore } from "./store.js";

/** Rare heaps are probed this many at a time for all targets of a word, which keeps their planes in the first cache. */
const TILE = 160;

/** The address of a list of probes for `parts`: the ends of eight groups by the part modulo 8, then the groups. */
function writeList(store: ValueStore, scratch: Scratch, parts: ArrayLike<number>): number {
  const list = scratch.integers(8 + parts.length);
  const { values } = store;
  const next = [8, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let index = 0; index < parts.length; index++) next[((parts[index] - 1) & 7) + 1]++;
  for (let group = 0; group < 8; group++) {
    next[group + 1] += next[group];
    list[group] = list.byteOffset + 4 * next[group + 1];
  }
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    list[next[(part - 1) & 7]++] = values[part] | (((part + 7) >> 3) << 16);
  }
  return list.byteOffset;
}

/**
 * The address of the table of `Field.ProbeLists`. Each of the `common` targets probes all the `rare` heaps,
 * and target t probes `samples[t]`.
 */
export function writeProbes(
  store: ValueStore,
  scratch: Scratch,
  rare: Int32Array,
  common: readonly number[],
  samples: readonly (readonly number[])[],
): number {
  const tileCount = Math.ceil(rare.length / TILE);
  const edge = (tile: number): number => Math.floor((tile * rare.length) / tileCount);
  const tiles = Array.from({ length: tileCount }, (_, tile) =>
    writeList(store, scratch, rare.subarray(edge(tile), edge(tile + 1))),
  );
  const pairs: number[] = [];
  const ends = [0];
  for (let first = 0; first < samples.length; first += 32) {
    const inWord = common.filter((target) => target >> 5 === first >> 5);
    for (const tile of tiles) for (const target of inWord) pairs.push(tile, target);
    for (const [index, parts] of samples.slice(first, first + 32).entries()) {
      if (parts.length > 0) pairs.push(writeList(store, scratch, parts), first + index);
    }
    ends.push(pairs.length);
  }
  const address = scratch.copy(pairs);
  return scratch.copy(ends.map((end) => address + 4 * end));
}
