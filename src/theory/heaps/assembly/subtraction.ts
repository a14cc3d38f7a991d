// Subtraction games. A long run of takes is a window that slides along the values, so its length costs nothing.
import { grundy, item, setGrundy, setItem } from "./values";

/** For each value, how often it stands in the windows. */
let counts: usize = 0;
/** A bit for each value in the windows, and above those a bit for each word of them that is full. */
let present: usize = 0;
let full: usize = 0;
/** Every value below this one is in a window. */
let lowest = 0;

function enter(value: i32): void {
  setItem(counts, value, item(counts, value) + 1);
  const word = item(present, value >> 5) | (1 << value);
  setItem(present, value >> 5, word);
  if (word === -1) setItem(full, value >> 10, item(full, value >> 10) | (1 << (value >> 5)));
}

function leave(value: i32): void {
  const count = item(counts, value) - 1;
  setItem(counts, value, count);
  if (count > 0) return;
  lowest = min(lowest, value);
  setItem(present, value >> 5, item(present, value >> 5) & ~(1 << value));
  setItem(full, value >> 10, item(full, value >> 10) & ~(1 << (value >> 5)));
}

/** The least value from `least` on that is in no window. */
function nextAbsent(least: i32): i32 {
  const here = ~item(present, least >> 5) & (-1 << least);
  if (here !== 0) return (least & ~31) + ctz(here);
  const next = (least >> 5) + 1;
  let group = next >> 5;
  let open = ~item(full, group) & (-1 << next);
  while (open === 0) open = ~item(full, ++group);
  const word = (group << 5) + ctz(open);
  return (word << 5) + ctz(~item(present, word));
}

/**
 * Works out G(from) to G(to - 1), and returns where it stopped: early if a value reaches `range`.
 * `takes` holds the lone takes, ascending, and `runs` the first and last take of each run.
 * `scratch` is four arrays of `range + 1` integers: zeroed if they are `fresh`, or else as the last call left them.
 */
export function fillSubtraction<T>(
  from: i32,
  to: i32,
  range: i32,
  takes: usize,
  takeCount: i32,
  runs: usize,
  runCount: i32,
  scratch: usize,
  fresh: bool,
): i32 {
  const size = <usize>(range + 1) * 4;
  const seenAt = scratch;
  counts = scratch + size;
  present = counts + size;
  full = present + size;
  for (let run = 0; fresh && run < runCount; run++) {
    const last = min(item(runs, 2 * run + 1), from - 1);
    for (let take = item(runs, 2 * run); take <= last; take++) enter(grundy<T>(from - 1 - take));
  }
  let legal = 0;
  lowest = 0;
  for (let heap = from; heap < to; heap++) {
    for (let run = 0; run < runCount; run++) {
      const newest = heap - item(runs, 2 * run);
      if (newest < 0) break;
      enter(grundy<T>(newest));
      const dropped = heap - item(runs, 2 * run + 1) - 1;
      if (dropped >= 0) leave(grundy<T>(dropped));
    }
    while (legal < takeCount && item(takes, legal) <= heap) legal++;
    for (let index = 0; index < legal; index++) setItem(seenAt, grundy<T>(heap - item(takes, index)), heap);
    lowest = nextAbsent(lowest);
    let mex = lowest;
    while (item(seenAt, mex) === heap) mex = nextAbsent(mex + 1);
    if (mex === range) return heap;
    setGrundy<T>(heap, mex);
  }
  return to;
}
