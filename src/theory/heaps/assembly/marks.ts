// The sieve by marks: one byte stored for each split, for eight rests at a time.
import { Field, ROW } from "../layout";
import { addressOf, get, grundy, pointer } from "./values";

/** From the marks of one rest to those of the next: room for every value, and out of step with the cache's sets. */
const APART = 0x10000 + 0x840;

/** `seen` is a multiple of 2^16, so one XOR gives both a split's value and its address. All loads precede all stores. */
function markPart<T>(first: i32, part: i32, seen: usize): void {
  const base = seen ^ <usize>grundy<T>(part);
  const others = addressOf<T>(first - part);
  const a = <usize>load<T>(others) ^ base;
  const b = <usize>load<T>(others, sizeof<T>()) ^ base;
  const c = <usize>load<T>(others, 2 * sizeof<T>()) ^ base;
  const d = <usize>load<T>(others, 3 * sizeof<T>()) ^ base;
  const e = <usize>load<T>(others, 4 * sizeof<T>()) ^ base;
  const f = <usize>load<T>(others, 5 * sizeof<T>()) ^ base;
  const g = <usize>load<T>(others, 6 * sizeof<T>()) ^ base;
  const h = <usize>load<T>(others, 7 * sizeof<T>()) ^ base;
  store<u8>(a, 0x80);
  store<u8>(b, 0x80, APART);
  store<u8>(c, 0x80, 2 * APART);
  store<u8>(d, 0x80, 3 * APART);
  store<u8>(e, 0x80, 4 * APART);
  store<u8>(f, 0x80, 5 * APART);
  store<u8>(g, 0x80, 6 * APART);
  store<u8>(h, 0x80, 7 * APART);
}

/** Packs the marks of one rest into its word of each row, and clears them. */
function packMarks(seen: usize, word: usize): void {
  const zero = i32x4.splat(0);
  for (const end = seen + pointer(Field.Range); seen < end; seen += 32, word += ROW) {
    store<i32>(word, i8x16.bitmask(v128.load(seen)) | (i8x16.bitmask(v128.load(seen, 16)) << 16));
    v128.store(seen, zero);
    v128.store(seen, zero, 16);
  }
}

/** Marks the splits of the eight rests from `first` on with the parts listed from `list` up to `end`. */
function markParts<T>(first: i32, list: usize, end: usize, seen: usize): void {
  for (; list < end; list += 4) inline.always(markPart<T>(first, load<i32>(list), seen));
}

/** Where the ascending list from `list` up to `end` passes `most`. */
function endAt(list: usize, end: usize, most: i32): usize {
  while (end > list && load<i32>(end - 4) > most) end -= 4;
  return end;
}

function packRests(seen: usize, rows: usize): void {
  for (let rest: usize = 0; rest < 8; rest++) inline.always(packMarks(seen + rest * APART, rows + rest * 4));
}

/** Sieves eight rests of the posted block, from its rest `offset` on. `seen` is zeroed, and is left so. */
export function markFar<T>(offset: i32, seen: usize): void {
  const first = get(Field.PostedStart) + offset;
  const largest = first + 7 - get(Field.Near);
  const rare = pointer(Field.Rare) + 4 * pointer(Field.Probed);
  const samples = pointer(Field.Samples);
  markParts<T>(first, rare, endAt(rare, pointer(Field.Rare) + 4 * pointer(Field.PostedRare), largest), seen);
  markParts<T>(first, samples, endAt(samples, samples + 4 * pointer(Field.SampleCount), largest), seen);
  packRests(seen, pointer(Field.MarkRows) + <usize>offset * 4);
}

/**
 * For the eight rests from `first` on, marks the splits with a rare part that the sieve left: those with a part up to
 * `Near`, be it the rare one or the other. Only those with a part below 8 remain, as the other is not known yet.
 */
export function markNear<T>(first: i32): void {
  const seen = pointer(Field.Workspaces);
  const small = pointer(Field.NearRare);
  const rare = pointer(Field.Rare);
  const end = endAt(rare, rare + 4 * pointer(Field.RareCount), first - 1);
  markParts<T>(first, small, small + 4 * pointer(Field.NearRareCount), seen);
  markParts<T>(first, endAt(rare, end, first + 7 - get(Field.Near)), end, seen);
  packRests(seen, pointer(Field.NearRows));
}
