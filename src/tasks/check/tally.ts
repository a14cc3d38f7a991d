import { extentOf, wider } from "../../explore/extent.js";
import type { Answer } from "../../explore/oracle.js";
import { leader, type Winner } from "../../rules/players.js";
import type { Shape } from "../../rules/shapes.js";
import type { Extent } from "../../rules/size.js";

const MAX_SEEN = 4_000_000;

function hash(value: unknown, state: number): number {
  if (typeof value === "number") {
    const mixed = Math.imul(state ^ value ^ Math.imul(value / 2 ** 32, 0x85ebca6b), 0x9e3779b1);
    return mixed ^ (mixed >>> 15);
  }
  const items = typeof value === "string" ? Array.from(value, (letter) => letter.charCodeAt(0)) : (value as unknown[]);
  return items.reduce<number>((running, item) => hash(item, running), hash(items.length, state + 1));
}

/** The positions met so far, by hash. A new one may be taken for old, but never the reverse, so none counts twice. */
export class Seen {
  private readonly hashes = new Set<number>();

  /** Whether `position` is new. Past a few million, none is. */
  add(position: unknown): boolean {
    const { size } = this.hashes;
    return size < MAX_SEEN && this.hashes.add(hash(position, 1) >> 2).size > size;
  }
}

export function outcomeOf(answer: Answer): Winner {
  return typeof answer === "string" ? answer : leader(answer);
}

/** What a check has covered. */
export class Tally {
  tested = 0;
  skipped = 0;
  extent: Extent = { to: 0, length: 0 };
  readonly outcomes: Record<Winner, number> = { alice: 0, bob: 0, draw: 0 };

  add(shape: Shape, position: unknown, outcome: Winner): void {
    this.tested++;
    this.outcomes[outcome]++;
    this.extent = wider(this.extent, extentOf(shape, position));
  }
}
