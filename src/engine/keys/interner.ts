import type { Shape } from "../../rules/shapes.js";
import { KeyReader, KeyWriter } from "./bits.js";
import { DataCodec } from "./data-codec.js";
import { FlatCodec } from "./flat.js";
import type { Memory } from "./memory.js";
import { type Codec, shapeCodec } from "./shape-codec.js";
import { BATCH, KeyTable } from "./table.js";

/** In place of an id: the state is malformed. */
export const MALFORMED = -1;
/** In place of an id: it will be written by `flush`. */
export const PENDING = 0;

const PAGE_BITS = 4;
const [PART, SUM, FLAT] = [0, 1, 2];

/** Ids for states and for sums of them, from one series. */
export class Interner {
  private readonly memory: Memory;
  private readonly codec: Codec;
  private readonly flat: FlatCodec | undefined;
  private readonly flatKey = new Int32Array(2);
  private readonly table: KeyTable;
  private readonly key = new KeyWriter();
  private readonly reader = new KeyReader();
  private readonly batch = new Int32Array(3 * BATCH);
  private pending = 0;
  // Where a state is one number, neighbours share a page of ids, and only pages are hashed.
  private readonly pageIds: KeyTable | undefined;
  private pages: Int32Array = new Int32Array(0);
  private lastPage = -1;
  private lastPageStart = 0;

  /** Without a shape, a state is any plain data. */
  constructor(memory: Memory, shape: Shape | undefined) {
    this.memory = memory;
    this.codec = shape ? shapeCodec(shape) : new DataCodec(memory);
    this.flat = shape && FlatCodec.of(shape, FLAT << 1);
    this.table = new KeyTable(memory);
    this.pageIds = shape?.kind === "int" ? new KeyTable(memory) : undefined;
  }

  get size(): number {
    return this.table.size;
  }

  get full(): boolean {
    return this.pending === BATCH;
  }

  isWellFormed(state: unknown): boolean {
    this.key.reset(PART);
    return this.codec.write(state, this.key);
  }

  id(state: unknown): number {
    if (this.pageIds && typeof state === "number" && (state | 0) === state) return this.numberId(this.pageIds, state);
    if (this.flat?.write(state, this.flatKey, 0)) return this.table.internShort(this.flatKey[0], this.flatKey[1]);
    return this.isWellFormed(state) ? this.table.intern(this.key) : MALFORMED;
  }

  /** Like `id`, but it may put the look-up off. Then `flush` writes the id at `place`. */
  idLater(state: unknown, place: number): number {
    const { key, batch } = this;
    const at = 3 * this.pending;
    if (!this.flat?.write(state, batch, at)) {
      if (this.pageIds) return this.id(state);
      if (!this.isWellFormed(state)) return MALFORMED;
      if (key.count > 1) return this.table.intern(key);
      batch[at] = key.count === 0 ? key.last : key.words[0];
      batch[at + 1] = key.count === 0 ? 0 : key.last;
    }
    this.pending++;
    batch[at + 2] = place;
    return PENDING;
  }

  flush(ids: Int32Array): void {
    const count = this.pending;
    this.pending = 0;
    if (count > 0) this.table.internBatch(this.batch, count, ids);
  }

  /** Forgets the look-ups that were put off. */
  drop(): void {
    this.pending = 0;
  }

  /** Whether `state` is still the state of `id`. */
  holds(id: number, state: unknown): boolean {
    const { flatKey, table } = this;
    if (this.flat?.write(state, flatKey, 0))
      return table.word(id, 0) === flatKey[0] && table.word(id, 1) === flatKey[1];
    return this.isWellFormed(state) && this.table.matches(id, this.key);
  }

  /** A fresh copy of a state. */
  state(id: number): unknown {
    const { flat, table } = this;
    const key = table.open(id, this.reader);
    return flat && key.tag === FLAT ? flat.read(table.word(id, 0), table.word(id, 1)) : this.codec.read(key);
  }

  /** `ids` is ascending. */
  sumId(ids: readonly number[]): number {
    this.key.reset(SUM);
    this.key.natural(ids.length);
    this.key.integers(ids, ids.length);
    return this.table.intern(this.key);
  }

  /** The parts of an id that `sumId` gave; undefined for a state's own id. */
  partsOf(id: number): number[] | undefined {
    const key = this.table.open(id, this.reader);
    return key.tag === SUM ? key.integers(key.integer()) : undefined;
  }

  /** About how many bits the key has. */
  bits(id: number): number {
    return this.table.bits(id);
  }

  /** A rough size of a state, to choose which to search first. */
  weight(id: number): number {
    if (this.table.open(id, this.reader).tag !== FLAT) return this.bits(id);
    return (this.state(id) as number[]).reduce((bits, item) => bits + 33 - Math.clz32(item), 0);
  }

  private numberId(pageIds: KeyTable, n: number): number {
    const page = n >>> PAGE_BITS;
    if (page !== this.lastPage) {
      const start = pageIds.internShort(page << 1, 0) * 2 ** PAGE_BITS;
      this.pages = this.memory.grow(this.pages, start + 2 ** PAGE_BITS);
      this.lastPage = page;
      this.lastPageStart = start;
    }
    const at = this.lastPageStart + (n & (2 ** PAGE_BITS - 1));
    if (this.pages[at] === 0) {
      const { key } = this;
      this.isWellFormed(n);
      this.pages[at] =
        1 + (key.count === 0 ? this.table.append(key.last, 0) : this.table.append(key.words[0], key.last));
    }
    return this.pages[at] - 1;
  }
}
