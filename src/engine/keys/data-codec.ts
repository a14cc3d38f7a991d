import { isConstant, isPlainObject, LARGE_DATA, MAX_DATA_DEPTH } from "../../rules/data.js";
import { KeyReader, KeyWriter } from "./bits.js";
import type { Memory } from "./memory.js";
import type { Codec } from "./shape-codec.js";
import { KeyTable } from "./table.js";

// A value is a token, `8 * payload + tag`, followed by the tokens of its contents.
const [SMALL, WORD, FLOAT, STRING, ARRAY, OBJECT, POOLED] = [0, 1, 2, 3, 4, 5, 6];
const WORDS: readonly unknown[] = [false, true, null, undefined];
const MALFORMED = -1;
const CACHED = 1024;

const float = new Float64Array(1);
const floatHalves = new Int32Array(float.buffer);

function remember<K, V>(cache: Map<K, V>, key: K, value: V): V {
  if (cache.size === CACHED) cache.clear();
  cache.set(key, value);
  return value;
}

/**
 * Keys for the plain data that `start` makes. A large piece is stored once, in a pool, and a key holds only its
 * number there. A constant piece is known by identity, so carrying a whole graph along costs a move nothing.
 */
export class DataCodec implements Codec {
  private readonly pool: KeyTable;
  private readonly poolKey = new KeyWriter();
  private readonly tokens: number[] = [];
  private top = 0;
  private readonly constantIds = new WeakMap<object, number>();
  private readonly constants = new Map<number, unknown>();
  private readonly stringIds = new Map<string, number>();
  /** Pooled strings and lists of field names, which nobody can change. */
  private readonly decoded = new Map<number, unknown>();
  /** By depth: the field names of the last object there. */
  private readonly recent: { readonly names: readonly string[]; readonly id: number }[] = [];

  constructor(memory: Memory) {
    this.pool = new KeyTable(memory);
  }

  write(state: unknown, key: KeyWriter): boolean {
    this.top = 0;
    if (state === undefined || this.push(state, 0) === MALFORMED) return false;
    this.flush(0, key);
    return true;
  }

  read(key: KeyReader): unknown {
    const token = key.integer();
    const payload = Math.floor(token / 8);
    switch (token - 8 * payload) {
      case SMALL:
        return payload;
      case WORD:
        return WORDS[payload];
      case FLOAT:
        floatHalves[0] = key.integer();
        floatHalves[1] = key.integer();
        return float[0];
      case STRING:
        return Array.from({ length: payload }, () => String.fromCharCode(key.integer())).join("");
      case ARRAY: {
        const items: unknown[] = [];
        while (items.length < payload) items.push(this.read(key));
        return items;
      }
      case OBJECT: {
        const names = this.decoded.get(payload) ?? remember(this.decoded, payload, this.readPooled(payload));
        const fields: Record<string, unknown> = {};
        for (const name of names as string[]) fields[name] = this.read(key);
        return fields;
      }
      default: {
        const known = this.constants.get(payload) ?? this.decoded.get(payload);
        if (known !== undefined && (typeof known === "string" || isConstant(known as object))) return known;
        const value = this.readPooled(payload);
        return typeof value === "string" ? remember(this.decoded, payload, value) : value;
      }
    }
  }

  private readPooled(id: number): unknown {
    return this.read(this.pool.open(id, new KeyReader()));
  }

  private emit(tag: number, payload: number): void {
    this.tokens[this.top++] = 8 * payload + tag;
  }

  private flush(from: number, key: KeyWriter): void {
    for (let at = from; at < this.top; at++) key.integer(this.tokens[at]);
    this.top = from;
  }

  /** Moves the tokens after `from` to the pool. */
  private toPool(from: number): number {
    this.poolKey.reset(0);
    this.flush(from, this.poolKey);
    return this.pool.intern(this.poolKey);
  }

  /** Appends the tokens of `value`, and gives how many values it holds. */
  private push(value: unknown, depth: number): number {
    if (typeof value === "number") return this.pushNumber(value);
    if (typeof value === "string") return this.pushString(value);
    if (typeof value === "object" && value !== null) return this.pushContainer(value, depth);
    if (!WORDS.includes(value)) return MALFORMED;
    this.emit(WORD, WORDS.indexOf(value));
    return 1;
  }

  private pushNumber(value: number): number {
    if ((value | 0) === value) this.emit(SMALL, value);
    else if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || Math.abs(value) === Infinity) {
      float[0] = value;
      this.emit(FLOAT, 0);
      for (const half of floatHalves) this.tokens[this.top++] = half;
    } else return MALFORMED;
    return 1;
  }

  private pushString(value: string): number {
    const large = value.length >= LARGE_DATA;
    let id = large ? this.stringIds.get(value) : undefined;
    if (id === undefined) {
      const from = this.top;
      this.emit(STRING, value.length);
      for (let index = 0; index < value.length; index++) this.tokens[this.top++] = value.charCodeAt(index);
      if (!large) return 1;
      id = remember(this.stringIds, value, this.toPool(from));
      remember(this.decoded, id, value);
    }
    this.emit(POOLED, id);
    return 1;
  }

  private pushContainer(value: object, depth: number): number {
    const known = depth > 0 ? this.constantIds.get(value) : undefined;
    if (known !== undefined) {
      this.emit(POOLED, known);
      return LARGE_DATA;
    }
    if (depth >= MAX_DATA_DEPTH) return MALFORMED;
    const from = this.top;
    if (Array.isArray(value)) this.emit(ARRAY, value.length);
    else if (isPlainObject(value)) this.emit(OBJECT, this.namesId(Object.keys(value), depth));
    else return MALFORMED;
    let size = 1;
    for (const item of Array.isArray(value) ? value : Object.values(value)) {
      const held = this.push(item, depth + 1);
      if (held === MALFORMED) return MALFORMED;
      size += held;
    }
    if (size < LARGE_DATA || depth === 0) return size;
    const id = this.toPool(from);
    this.emit(POOLED, id);
    if (isConstant(value)) {
      this.constantIds.set(value, id);
      this.constants.set(id, value);
    }
    return size;
  }

  // The order of the fields is part of the key, since rules can see it.
  private namesId(names: readonly string[], depth: number): number {
    const recent = this.recent[depth];
    if (recent?.names.length === names.length && names.every((name, at) => name === recent.names[at])) return recent.id;
    const from = this.top;
    this.push(names, 0);
    this.recent[depth] = { names, id: this.toPool(from) };
    return this.recent[depth].id;
  }
}
