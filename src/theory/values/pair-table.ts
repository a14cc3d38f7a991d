export const ABSENT = -1;

const SLOT = 3;

/** A map from two 32-bit integers to an id. It is a typed array, as a `Map` holds only 2^24 entries. */
export class PairTable {
  private readonly reserve: (bytes: number) => void;
  /** Each slot is the two keys and the id plus 1, so that 0 marks a free slot. */
  private slots = new Int32Array(SLOT * 64);
  private mask = 63;
  private size = 0;

  /** `reserve` is asked for memory before the table grows. */
  constructor(reserve: (bytes: number) => void) {
    this.reserve = reserve;
  }

  get(a: number, b: number): number {
    return this.slots[this.find(a, b) + 2] - 1;
  }

  set(a: number, b: number, id: number): void {
    if (this.size > this.mask * 0.7) this.grow();
    if (this.put(a, b, id + 1)) this.size++;
  }

  private put(a: number, b: number, entry: number): boolean {
    const { slots } = this;
    const at = this.find(a, b);
    const isNew = slots[at + 2] === 0;
    slots[at] = a;
    slots[at + 1] = b;
    slots[at + 2] = entry;
    return isNew;
  }

  private find(a: number, b: number): number {
    const { slots, mask } = this;
    const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ b ^ (a >>> 13), 0x85ebca6b);
    for (let slot = (mixed ^ (mixed >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * SLOT;
      if (slots[at + 2] === 0 || (slots[at] === a && slots[at + 1] === b)) return at;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.reserve(old.byteLength);
    this.slots = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let at = 0; at < old.length; at += SLOT) if (old[at + 2] !== 0) this.put(old[at], old[at + 1], old[at + 2]);
  }
}
