// The table of Grundy values, as unsigned integers of type T. Raw pointers only: threads share this memory.
import { Field, VALUES } from "../layout";

export function addressOf<T>(heap: i32): usize {
  return <usize>VALUES + <usize>heap * sizeof<T>();
}

export function grundy<T>(heap: i32): i32 {
  return <i32>load<T>(<usize>heap * sizeof<T>(), VALUES);
}

export function setGrundy<T>(heap: i32, value: i32): void {
  store<T>(<usize>heap * sizeof<T>(), <T>value, VALUES);
}

/** Item `index` of an array of 32-bit integers. */
export function item(array: usize, index: i32): i32 {
  return load<i32>(array + <usize>index * 4);
}

export function setItem(array: usize, index: i32, value: i32): void {
  store<i32>(array + <usize>index * 4, value);
}

export function get(field: Field): i32 {
  return load<i32>(<usize>field * 4);
}

export function set(field: Field, value: i32): void {
  store<i32>(<usize>field * 4, value);
}

/** A field that holds an address. */
export function pointer(field: Field): usize {
  return <usize>get(field);
}

/** Whether `value` is common among the splits of `rest`: only a split with a rare part can have it. */
export function isCommon(value: i32, rest: i32): bool {
  return ((popcnt(value & get(Field.Mask)) ^ (get(Field.CommonParity) >> (rest & 1))) & 1) === 0;
}
