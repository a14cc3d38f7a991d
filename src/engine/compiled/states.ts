// A state as the rules have it, to the fields that compiled code takes, and back.
import { type Kind, partKinds } from "../../lang/reader/kinds.js";
import { isConstant, isPlainObject } from "../../rules/data.js";

/** The state is not of the kind that the rules were compiled for. */
export class Misfit extends Error {}

const FITS = {
  int: Number.isSafeInteger,
  real: (value: unknown): boolean => typeof value === "number",
  bool: (value: unknown): boolean => typeof value === "boolean",
  letter: (value: unknown): boolean => typeof value === "string" && value.length === 1,
  text: (value: unknown): boolean => typeof value === "string",
};
const ZEROS = { int: 0, real: 0, bool: false, letter: " ", text: "" };
/** What is inside a missing value. */
const ABSENT = Symbol("absent");

function demand(fits: boolean): void {
  if (!fits) throw new Misfit();
}

function partsOf(value: unknown, kind: Kind & { is: "struct" | "maybe" }): readonly unknown[] {
  if (value === ABSENT) return partKinds(kind).map(() => ABSENT);
  if (kind.is === "maybe") {
    demand(value === undefined ? kind.undefined : value !== null || kind.null);
    return [
      ...(kind.undefined ? [value !== undefined] : []),
      ...(kind.null ? [value !== undefined && value !== null] : []),
      value ?? ABSENT,
    ];
  }
  demand(typeof value === "object" && value !== null && Array.isArray(value) === !kind.names);
  const parts = kind.names?.map((name) => (value as Record<string, unknown>)[name]) ?? (value as unknown[]);
  demand((kind.names ? Object.keys(value as object) : parts).length === kind.items.length);
  return parts;
}

function wholeOf(parts: readonly unknown[], kind: Kind & { is: "struct" | "maybe" }): unknown {
  if (kind.is === "struct")
    return kind.names ? Object.fromEntries(kind.names.map((name, at) => [name, parts[at]])) : parts;
  return kind.undefined && !parts[0]
    ? undefined
    : kind.null && !parts[parts.length - 2]
      ? null
      : parts[parts.length - 1];
}

const known = new WeakMap<Kind, States>();

export class States {
  private readonly kind: Kind;
  /** Large data that no move changes is converted once. */
  private readonly compiled = new WeakMap<object, unknown>();
  private readonly original = new WeakMap<object, unknown>();

  private constructor(kind: Kind) {
    this.kind = kind;
  }

  static of(kind: Kind): States {
    if (!known.has(kind)) known.set(kind, new States(kind));
    return known.get(kind) as States;
  }

  /** Throws a `Misfit`. */
  fieldsOf(value: unknown, kind = this.kind): unknown[] {
    if (kind.is !== "struct" && kind.is !== "maybe") return kind.is === "never" ? [] : [this.packed(value, kind)];
    const [kinds, fields] = [partKinds(kind), [] as unknown[]];
    for (const [at, part] of partsOf(value, kind).entries()) fields.push(...this.fieldsOf(part, kinds[at]));
    return fields;
  }

  stateOf(fields: readonly unknown[]): unknown {
    const rest = fields.toReversed();
    const take = (kind: Kind): unknown =>
      kind.is === "struct" || kind.is === "maybe"
        ? wholeOf(partKinds(kind).map(take), kind)
        : kind.is === "never"
          ? undefined
          : this.unpacked(rest.pop(), kind);
    return take(this.kind);
  }

  private packed(value: unknown, kind: Kind): unknown {
    if (kind.is === "scalar") {
      demand(value === ABSENT || FITS[kind.type.kind as "int"](value));
      return value === ABSENT ? ZEROS[kind.type.kind as "int"] : value;
    }
    if (kind.is === "struct" || kind.is === "maybe") {
      const kinds = partKinds(kind);
      return partsOf(value, kind).map((part, at) => this.packed(part, kinds[at]));
    }
    if (kind.is !== "list" && kind.is !== "map") {
      demand(value === ABSENT || (kind.is === "player" && (value === "alice" || value === "bob")));
      return kind.is === "player" ? value === "alice" : 0;
    }
    if (value === ABSENT) return kind.is === "list" ? [] : new Map();
    demand(
      typeof value === "object" && value !== null && (kind.is === "list" ? Array.isArray(value) : isPlainObject(value)),
    );
    const data = value as object;
    const isShared = isConstant(data);
    if (isShared && this.compiled.has(data)) return this.compiled.get(data);
    const item = kind.item.kind;
    const made =
      kind.is === "list"
        ? this.packedList(data as unknown[], item)
        : new Map(
            Object.entries(data).map(([key, own]) => [
              this.packed(FITS.text(this.zero(kind.key.kind)) ? key : Number(key), kind.key.kind),
              this.packed(own, item),
            ]),
          );
    if (isShared) {
      this.compiled.set(data, made);
      this.original.set(made, data);
    }
    return made;
  }

  /** `map` may give an array of another inner form than `push` does, and code that meets both is slower. */
  private packedList(items: readonly unknown[], kind: Kind): unknown[] {
    const made: unknown[] = [];
    for (const item of items) made.push(this.packed(item, kind));
    return made;
  }

  private zero(kind: Kind): unknown {
    return this.packed(ABSENT, kind);
  }

  private unpacked(value: unknown, kind: Kind): unknown {
    if (typeof value !== "object") return kind.is === "player" ? (value ? "alice" : "bob") : value;
    const known = this.original.get(value as object);
    if (known) return known;
    if (kind.is === "list") return (value as unknown[]).map((item) => this.unpacked(item, kind.item.kind));
    if (kind.is === "map")
      return Object.fromEntries(
        [...(value as Map<unknown, unknown>)].map(([key, item]) => [key, this.unpacked(item, kind.item.kind)]),
      );
    const whole = kind as Kind & { is: "struct" | "maybe" };
    return wholeOf(
      partKinds(whole).map((part, at) => this.unpacked((value as unknown[])[at], part)),
      whole,
    );
  }
}
