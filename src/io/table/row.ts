import type { Integer } from "../../rules/integer.js";
import type { Winner } from "../../rules/players.js";

export interface TableRow {
  readonly position: unknown;
  readonly winner: Winner;
  readonly grundy?: Integer;
  /** Alice's lead. */
  readonly score?: Integer;
  /** With `values`: the canonical form. */
  readonly value?: string;
}
