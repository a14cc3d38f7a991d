import type { Budget } from "../../rules/limits.js";
import { createMemory, growMemory, MOST_PAGES, PAGE } from "../wasm.js";
import { type Field, VALUES } from "./layout.js";
import { instantiate, type KernelExports, kernelModule } from "./wasm.js";

export type Width = 1 | 2 | 4;
export type ValueArray = Uint8Array | Uint16Array | Uint32Array;

const ARRAYS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };
/** Heaps are 32-bit signed integers in the kernels. */
const MOST_HEAPS = 2_100_000_000;
/** Kept free for scratch space, with a twentieth of the rest for the planes, which grow by a bit a heap. */
const SCRATCH_BYTES = 2 ** 23;

/** G(0), G(1), … in WebAssembly memory, as narrow as they fit, with the kernels' scratch space behind them. */
export class ValueStore {
  readonly memory: WebAssembly.Memory;
  readonly module: WebAssembly.Module;
  readonly kernels: KernelExports;
  /** How many values are known. G(0) is 0 in every heap game. */
  count = 1;
  /** How many values there is room for. */
  capacity = 1;
  width: Width = 1;
  /** A power of two above every value, and so above the XOR of any two. */
  range = 1;
  /** Who pays for the memory. */
  private readonly budget: Budget;
  private reserved = 0;
  private view: ValueArray = new Uint8Array();

  constructor(budget: Budget, shared: boolean) {
    this.budget = budget;
    this.memory = createMemory(shared);
    this.module = kernelModule(shared);
    this.kernels = instantiate(this.module, this.memory);
  }

  /** The known values. The array is good until the store next changes. */
  get values(): ValueArray {
    if (this.view.length !== this.count || this.view.BYTES_PER_ELEMENT !== this.width) {
      this.view = new ARRAYS[this.width](this.memory.buffer, VALUES, this.count);
    }
    return this.view;
  }

  /** The fields of layout.ts. The array is good until the memory next grows. */
  get fields(): Int32Array {
    return new Int32Array(this.memory.buffer, 0, VALUES / 4);
  }

  get(field: Field): number {
    return this.fields[field];
  }

  set(field: Field, value: number): void {
    this.fields[field] = value;
  }

  /** The most values of the present width that the budget and the address space can hold. */
  get limit(): number {
    const bytes = Math.min(this.budget.bytesLeft + this.reserved, PAGE * MOST_PAGES);
    const scratch = Math.min(bytes / 2, SCRATCH_BYTES + bytes / 20);
    return Math.min(Math.floor((bytes - scratch) / this.width), MOST_HEAPS);
  }

  /** Where scratch space starts. It moves when the capacity or the width grows. */
  get scratch(): number {
    return Math.ceil((VALUES + this.capacity * this.width) / 64 + 1) * 64;
  }

  /** Makes room for `count` values. It takes half as much again, so that the scratch space seldom moves. */
  makeRoom(count: number): void {
    if (count <= this.capacity) return;
    this.capacity = Math.max(count, Math.min(Math.ceil(1.5 * this.count) + 1500, this.limit));
    this.reach(this.scratch);
  }

  /** Makes the memory reach the address `end`. */
  reach(end: number): void {
    const pages = Math.ceil(end / PAGE);
    if (pages * PAGE <= this.reserved) return;
    this.budget.reserve(pages * PAGE - this.reserved);
    this.reserved = pages * PAGE;
    const refusal = "the system has no more memory for the Grundy values. Try a smaller heap.";
    growMemory(this.memory, pages - this.memory.buffer.byteLength / PAGE, refusal);
    this.view = new Uint8Array();
  }

  /** `length` integers of memory from `address` on, which is made to reach that far. */
  integers(address: number, length: number): Int32Array {
    this.reach(address + 4 * length);
    return new Int32Array(this.memory.buffer, address, length);
  }

  /** Doubles the range, and widens the values in place if they might no longer fit. */
  doubleRange(): void {
    if (2 * this.range > 256 ** this.width) {
      const width = (2 * this.width) as Width;
      this.reach(VALUES + this.count * width);
      this.capacity = this.count;
      const narrow = this.values;
      this.width = width;
      const wide = this.values;
      for (let heap = this.count - 1; heap >= 0; heap--) wide[heap] = narrow[heap];
    }
    this.range *= 2;
  }

  /** Replaces the values by `count` saved ones, which `read` writes into the bytes that it is given. */
  async restore(count: number, width: Width, read: (bytes: Uint8Array) => Promise<void>): Promise<void> {
    this.width = width;
    this.makeRoom(count);
    await read(new Uint8Array(this.memory.buffer, VALUES, count * width));
    this.count = count;
    const { values } = this;
    let bits = 0;
    for (let heap = 0; heap < count; heap++) bits |= values[heap];
    this.range = 2 ** (32 - Math.clz32(bits));
  }

  dispose(): void {
    this.budget.release(this.reserved);
    this.reserved = 0;
  }
}
