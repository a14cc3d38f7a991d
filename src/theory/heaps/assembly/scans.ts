// Looks for one value among the splits of one rest.
import { Field } from "../layout";
import { addressOf, get, grundy, item, pointer } from "./values";

/** Whether `rest` has a split of `value` with a part up to 8, or up to 16 where values are bytes. */
export function hasTinySplit<T>(rest: i32, value: i32): bool {
  const splits = v128.xor(v128.load(pointer(Field.MirrorEnd) - 16), v128.load(addressOf<T>(rest) - 16));
  return v128.any_true(v128.eq<T>(splits, v128.splat<T>(<T>value)));
}

/**
 * About the least part up to `last` whose split of `rest` has `value`, or 0 if there is none.
 * With the small parts mirrored, both sides of 64 bytes of splits lie in the same order.
 */
export function findSplit<T>(rest: i32, value: i32, last: i32): i32 {
  const wanted = v128.splat<T>(<T>value);
  const mirror = pointer(Field.MirrorEnd);
  const mirrored = min(last, get(Field.Mirrored)) & ~63;
  const end = mirror - <usize>mirrored * sizeof<T>();
  let parts = mirror;
  let others = addressOf<T>(rest);
  do {
    parts -= 64;
    others -= 64;
    const a = v128.eq<T>(v128.xor(v128.load(parts), v128.load(others)), wanted);
    const b = v128.eq<T>(v128.xor(v128.load(parts, 16), v128.load(others, 16)), wanted);
    const c = v128.eq<T>(v128.xor(v128.load(parts, 32), v128.load(others, 32)), wanted);
    const d = v128.eq<T>(v128.xor(v128.load(parts, 48), v128.load(others, 48)), wanted);
    if (v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)))) return <i32>((mirror - parts) / sizeof<T>());
  } while (parts !== end);
  for (let part = mirrored + 1; part <= last; part++) {
    if ((grundy<T>(part) ^ grundy<T>(rest - part)) === value) return part;
  }
  return 0;
}

/** Whether a split of `rest` with one of the probed rare heaps has `value`: for values that are no target of probes. */
export function hasProbedSplit<T>(rest: i32, value: i32): bool {
  const rare = pointer(Field.Rare);
  for (let index = 0, end = get(Field.Probed); index < end; index++) {
    const part = item(rare, index);
    if (part < rest && (grundy<T>(part) ^ grundy<T>(rest - part)) === value) return true;
  }
  return false;
}
