// Octal games by definition: for the first heaps, for games without splits, and for values past 16 bits.
import { Field } from "../layout";
import { get, grundy, item, setGrundy, setItem } from "./values";

function markOptions<T>(heap: i32, seenAt: usize): void {
  const unequal = get(Field.Unequal);
  for (let take = min(get(Field.LargestTake), heap); take >= 0; take--) {
    const digit = get(Field.Digits + take);
    const rest = heap - take;
    if (digit & (rest === 0 ? 1 : 2)) setItem(seenAt, grundy<T>(rest), heap);
    if (!(digit & 4)) continue;
    for (let part = (rest - unequal) >> 1; part > 0; part--) {
      setItem(seenAt, grundy<T>(part) ^ grundy<T>(rest - part), heap);
    }
  }
}

/**
 * Works out G(from) to G(to - 1), and returns where it stopped: early if a value reaches the range.
 * `seenAt` is a zeroed array of one more integer than the range.
 */
export function fillByDefinition<T>(from: i32, to: i32, seenAt: usize): i32 {
  for (let heap = from; heap < to; heap++) {
    markOptions<T>(heap, seenAt);
    let mex = 0;
    while (item(seenAt, mex) === heap) mex++;
    if (mex === get(Field.Range)) return heap;
    setGrundy<T>(heap, mex);
  }
  return to;
}
