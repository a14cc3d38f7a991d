// The commonest state is a short list of small numbers. Its key is two words, made in registers: each holds half of
// the items, in a width that depends on the length alone.
import type { Shape } from "../../rules/shapes.js";
import { HEAD_BITS } from "./bits.js";
import { ascending } from "./shape-codec.js";

const LENGTH_BITS = 5;
const ITEM_BITS = 32 - LENGTH_BITS;
const WIDTHS = Uint8Array.from({ length: 2 ** LENGTH_BITS }, (_, length) => ITEM_BITS / Math.max(1, (length + 1) >> 1));

export class FlatCodec {
  private readonly head: number;
  /** A tuple's length, or -1. */
  private readonly length: number;
  private readonly sorts: boolean;

  private constructor(shape: Shape, head: number) {
    this.head = head;
    this.length = shape.kind === "tuple" ? shape.fields.length : -1;
    this.sorts = shape.kind === "multiset";
  }

  /** A codec whose keys start with `head`, if the shape is an array of numbers. */
  static of(shape: Shape, head: number): FlatCodec | undefined {
    const items = shape.kind === "tuple" ? shape.fields : "item" in shape ? [shape.item] : [];
    return items.length > 0 && items.every((item) => item.kind === "int") ? new FlatCodec(shape, head) : undefined;
  }

  /** Writes the key at `at`. False if the state does not fit, or is malformed. */
  write(state: unknown, words: Int32Array, at: number): boolean {
    if (!Array.isArray(state)) return false;
    const { length } = state;
    if (length >= 1 << LENGTH_BITS || (this.length >= 0 && length !== this.length)) return false;
    const items = this.sorts ? ascending(state) : state;
    const width = WIDTHS[length];
    let low = 0;
    let high = 0;
    let union = 0;
    for (let index = 1; index < length; index += 2) {
      const first = items[index - 1];
      const second = items[index];
      if (typeof first !== "number" || typeof second !== "number") return false;
      if ((first | 0) !== first || (second | 0) !== second) return false;
      union |= first | second;
      low = (low << width) | first;
      high = (high << width) | second;
    }
    if (length & 1) {
      const last = items[length - 1];
      if (typeof last !== "number" || (last | 0) !== last) return false;
      union |= last;
      low = (low << width) | last;
    }
    words[at] = (low << HEAD_BITS) | this.head;
    words[at + 1] = (high << LENGTH_BITS) | length;
    return union >> width === 0;
  }

  read(low: number, high: number): number[] {
    const length = high & ((1 << LENGTH_BITS) - 1);
    const width = WIDTHS[length];
    const items: number[] = [];
    for (let index = 0; index < length; index++) {
      const word = index & 1 ? high >>> LENGTH_BITS : low >>> HEAD_BITS;
      items.push((word >> (width * ((length - 1 - index) >> 1))) & ((1 << width) - 1));
    }
    return items;
  }
}
