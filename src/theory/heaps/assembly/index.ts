// What the kernels export. `width` is the size of a stored value in bytes.
import { Field } from "../layout";
import { fillByDefinition } from "./definition";
import { fillBySieve, prepareSieve } from "./octal";
import { fillSubtraction } from "./subtraction";
import { get } from "./values";

// Exported only to keep it from being inlined, which costs its loop registers.
export { probe } from "./probes";
export { finishTasks, help } from "./tasks";

export function definition(from: i32, to: i32, scratch: usize): i32 {
  if (get(Field.Width) === 1) return fillByDefinition<u8>(from, to, scratch);
  if (get(Field.Width) === 2) return fillByDefinition<u16>(from, to, scratch);
  return fillByDefinition<u32>(from, to, scratch);
}

export function prepare(oldest: i32, count: i32): void {
  if (get(Field.Width) === 1) prepareSieve<u8>(oldest, count);
  else prepareSieve<u16>(oldest, count);
}

export function sieve(from: i32, to: i32): i32 {
  return get(Field.Width) === 1 ? fillBySieve<u8>(from, to) : fillBySieve<u16>(from, to);
}

export function subtraction(
  width: i32,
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
  if (width === 1) return fillSubtraction<u8>(from, to, range, takes, takeCount, runs, runCount, scratch, fresh);
  if (width === 2) return fillSubtraction<u16>(from, to, range, takes, takeCount, runs, runCount, scratch, fresh);
  return fillSubtraction<u32>(from, to, range, takes, takeCount, runs, runCount, scratch, fresh);
}
