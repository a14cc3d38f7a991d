import { toJson } from "../../rules/print.js";
import type { Shape } from "../../rules/shapes.js";
import type { TableRow } from "./row.js";

function cell(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint" || value === undefined) return String(value ?? "");
  const text = typeof value === "string" ? value : toJson(value);
  // A spreadsheet runs text that starts with one of these as a formula, even in quotes. An apostrophe stops it.
  const safe = /^\s*[=+\-@'\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\s]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** A canonical form that is an integer is a number to a spreadsheet too, and needs no apostrophe. */
function plain(value: unknown): unknown {
  return typeof value === "string" && /^-\d+$/.test(value) ? BigInt(value) : value;
}

/** The lines of a table as CSV: a column for each field of a tuple, then the winner and the value. */
export function* csvLines(shape: Shape, rows: readonly TableRow[]): Generator<string> {
  const values = (["grundy", "score", "value"] as const).filter((name) => rows.some((row) => row[name] !== undefined));
  yield [...(shape.kind === "tuple" ? shape.names : ["position"]), "winner", ...values].join(",");
  for (const row of rows) {
    const fields = shape.kind === "tuple" ? (row.position as unknown[]) : [row.position];
    yield [...fields, row.winner, ...values.map((name) => plain(row[name]))].map(cell).join(",");
  }
}
