import type { ValueStore } from "./store.js";

/** Hands out the space behind the values, zeroed. */
export class Scratch {
  private readonly store: ValueStore;
  private next: number;

  constructor(store: ValueStore) {
    this.store = store;
    this.next = store.scratch;
  }

  /** The address of `bytes` new bytes. */
  take(bytes: number, alignment = 64): number {
    return this.integers(Math.ceil(bytes / 4), alignment).byteOffset;
  }

  /** `length` new integers. The array is good until more space is taken. */
  integers(length: number, alignment = 4): Int32Array {
    const address = Math.ceil(this.next / alignment) * alignment;
    this.next = address + 4 * length;
    return this.store.integers(address, length).fill(0);
  }

  /** The address of a copy of `items`. */
  copy(items: ArrayLike<number>): number {
    const copy = this.integers(items.length);
    copy.set(items);
    return copy.byteOffset;
  }
}
