// A key is a string of bits that ends itself, so two different states never share one.

/** Bit 0 of a key is the table's, and the next two are a tag. */
export const HEAD_BITS = 3;
const WIDTH_BITS = 5;
/** In place of a width: what follows is not a plain small number. */
const ESCAPE = 31;
const SMALL = 2 ** 30;

export class KeyWriter {
  words: Int32Array = new Int32Array(16);
  /** How many of `words` are full. */
  count = 0;
  /** The word that is being filled. */
  last = 0;
  private used = HEAD_BITS;

  /** Starts a key with `tag`. */
  reset(tag: number): void {
    this.count = 0;
    this.last = tag << 1;
    this.used = HEAD_BITS;
  }

  /** `value` must fit in `width` bits, at most 31. */
  bits(value: number, width: number): void {
    this.last |= value << this.used;
    this.used += width;
    if (this.used < 32) return;
    if (this.count === this.words.length) this.makeRoom();
    this.words[this.count++] = this.last;
    this.used -= 32;
    this.last = value >> (width - this.used);
  }

  /** A whole number from 0 to 2^30 - 1. */
  natural(value: number): void {
    const width = 32 - Math.clz32(value);
    if (width > 26) {
      this.bits(width, WIDTH_BITS);
      this.bits(value, width);
    } else this.bits(width | (value << WIDTH_BITS), width + WIDTH_BITS);
  }

  /** False, with the key spoilt, unless `value` is a safe integer. */
  integer(value: unknown): boolean {
    if (typeof value !== "number") return false;
    if ((value & (SMALL - 1)) === value) {
      this.natural(value);
      return true;
    }
    if (!Number.isSafeInteger(value)) return false;
    this.bits(value < 0 ? ESCAPE | (1 << WIDTH_BITS) : ESCAPE, WIDTH_BITS + 1);
    this.natural(Math.floor(Math.abs(value) / SMALL));
    this.natural(Math.abs(value) % SMALL);
    return true;
  }

  /** The first `length` items, all in the width of the widest. */
  integers(items: ArrayLike<unknown>, length: number): boolean {
    let union = 0;
    for (let index = 0; index < length; index++) {
      const item = items[index];
      union |= typeof item === "number" && (item | 0) === item ? item : -1;
    }
    const width = Math.min(32 - Math.clz32(union), ESCAPE);
    this.bits(width, WIDTH_BITS);
    for (let index = 0; index < length; index++) {
      if (width < ESCAPE) this.bits(items[index] as number, width);
      else if (!this.integer(items[index])) return false;
    }
    return true;
  }

  private makeRoom(): void {
    const words = new Int32Array(2 * this.count);
    words.set(this.words);
    this.words = words;
  }
}

export class KeyReader {
  private words: Int32Array = new Int32Array(0);
  private at = 0;
  private used = 0;
  /** The tag that the key was started with. */
  tag = 0;

  open(words: Int32Array, at: number): this {
    this.words = words;
    this.at = at;
    this.used = HEAD_BITS;
    this.tag = (words[at] >> 1) & 3;
    return this;
  }

  bits(width: number): number {
    if (width === 0) return 0;
    let value = this.words[this.at] >>> this.used;
    const first = 32 - this.used;
    this.used += width;
    if (this.used >= 32) {
      this.used -= 32;
      this.at++;
      if (this.used > 0) value |= this.words[this.at] << first;
    }
    return value & (-1 >>> (32 - width));
  }

  integer(): number {
    const width = this.bits(WIDTH_BITS);
    if (width !== ESCAPE) return this.bits(width);
    const sign = this.bits(1) === 1 ? -1 : 1;
    return sign * (this.integer() * SMALL + this.integer());
  }

  integers(length: number): number[] {
    const width = this.bits(WIDTH_BITS);
    const items: number[] = [];
    for (let index = 0; index < length; index++) items.push(width === ESCAPE ? this.integer() : this.bits(width));
    return items;
  }
}
