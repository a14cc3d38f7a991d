import type { Shape } from "../../rules/shapes.js";
import { KeyReader, KeyWriter } from "./bits.js";
import { DataCodec } from "./data-codec.js";
import { FlatCodec } from "./flat.js";
import type { Memory } from "./memory.js";
import { type Codec, shapeCodec } from "./shape-codec.js";
import { KeyTable } from "./table.js";

/** In place of an id: the state is malformed. */
export const MALFORMED = -1;
/** In place of an id: it will be written by `flush`. */
export const PENDING = -2;
/** The most look-ups that can be put off. */
export const BATCH = 128;

const PAGE_BITS = 4;
const PAGE = 2 ** PAGE_BITS;
const RECENT_PAGES = 256;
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
  private readonly batch = new Int32Array(2 * BATCH);
  // Where a state is one number, neighbours share a page of ids, and only pages are hashed.
  private readonly pageIds: KeyTable | undefined;
  private pages: Int32Array = new Int32Array(0);
  /** Pairs of a page plus 1 and its place among `pages`. The parts of a split lie in different pages. */
  private readonly recentPages = new Int32Array(2 * RECENT_PAGES);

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

  isWellFormed(state: unknown): boolean {
    this.key.reset(PART);
    return this.codec.write(state, this.key);
  }

  id(state: unknown): number {
    if (this.pageIds && typeof state === "number" && (state | 0) === state) return this.numberId(this.pageIds, state);
    if (this.flat?.write(state, this.flatKey, 0)) return this.table.internShort(this.flatKey[0], this.flatKey[1]);
    return this.isWellFormed(state) ? this.table.intern(this.key) : MALFORMED;
  }

  /** Makes `state` number `index` of the batch, if it is a short list of small numbers. */
  batchFlat(state: unknown, index: number): boolean {
    return this.flat?.write(state, this.batch, 2 * index) === true;
  }

  /** Like `id` for a state that `batchFlat` has refused. It may put the look-up off, as number `index` of the batch. */
  idLater(state: unknown, index: number): number {
    const { key, batch } = this;
    if (this.pageIds) return this.id(state);
    if (!this.isWellFormed(state)) return MALFORMED;
    if (key.count > 1) return this.table.intern(key);
    batch[2 * index] = key.count === 0 ? key.last : key.words[0];
    batch[2 * index + 1] = key.count === 0 ? 0 : key.last;
    return PENDING;
  }

  /** Writes the ids of the first `count` states of the batch, from `first` on. */
  flush(count: number, ids: Int32Array, first: number): void {
    this.table.internBatch(this.batch, count, ids, first);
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
    const { recentPages } = this;
    const page = n >>> PAGE_BITS;
    const recent = 2 * (page & (RECENT_PAGES - 1));
    if (recentPages[recent] !== page + 1) {
      const index = pageIds.internShort(page << 1, 0);
      this.pages = this.memory.grow(this.pages, (index + 1) * PAGE);
      recentPages[recent] = page + 1;
      recentPages[recent + 1] = index;
    }
    const at = recentPages[recent + 1] * PAGE + (n & (PAGE - 1));
    if (this.pages[at] === 0) this.pages[at] = 1 + this.appendNumber(n);
    return this.pages[at] - 1;
  }

  private appendNumber(n: number): number {
    const { key } = this;
    this.isWellFormed(n);
    return key.count === 0 ? this.table.append(key.last, 0) : this.table.append(key.words[0], key.last);
  }
}
