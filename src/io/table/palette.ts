import { interpolateRgb, piecewise, quantize } from "d3-interpolate";
import type { Winner } from "../../rules/players.js";
import { type Measure, measureOf, outcomeOf } from "./measure.js";
import type { TableRow } from "./row.js";

// Outcomes differ in lightness as well as in hue, so a plot reads in grey too.
const OUTCOMES: Readonly<Record<Winner, string>> = { alice: "#f6d9a0", bob: "#16213e", draw: "#3f9c9a" };
const NO_VALUE = "#c9ccd4";
const LOW_TO_HIGH = ["#fff7e2", "#fad085", "#ee965c"];
const BEHIND_TO_AHEAD = ["#16213e", "#608cc4", "#f6f6f2", "#f8c470", "#db7926"];
const SHADES = 48;

export interface Palette {
  readonly measure: Measure;
  colour(row: TableRow): string;
  /** The colours that stand for one thing each. */
  readonly swatches: readonly { readonly colour: string; readonly label: string }[];
  /** The range of the values that are shaded, and the colour at a fraction of it. */
  readonly ramp: { readonly low: number; readonly high: number; at(fraction: number): string } | undefined;
}

/** A colour for text on `colour`. Green, the middle channel, makes most of a colour's lightness. */
export function inkOn(colour: string): string {
  const green = colour.startsWith("#") ? Number.parseInt(colour.slice(3, 5), 16) : Number(colour.split(",")[1]);
  return green > 110 ? "#16213e" : "#ffffff";
}

/** Colours for a heat map. Grundy value 0 is dark among light shades, so the lost positions leap out. */
export function paletteOf(rows: readonly TableRow[]): Palette {
  const measure = measureOf(rows);
  const largest = rows.reduce((most, row) => Math.max(most, Math.abs(Number(row.grundy ?? row.score ?? 0))), 1);
  const [low, stops] = measure === "score" ? [-largest, BEHIND_TO_AHEAD] : [1, LOW_TO_HIGH];
  const shades = quantize(piecewise(interpolateRgb, stops), SHADES + 1);
  const at = (fraction: number): string => shades[Math.round(fraction * SHADES)];
  const swatch = (row: TableRow): readonly [colour: string, label: string] | undefined => {
    const outcome = outcomeOf(row.winner);
    if (measure === "winner") return [OUTCOMES[row.winner], outcome];
    if (row.grundy === 0) return [OUTCOMES.bob, `0: ${outcome}`];
    if ((row.grundy ?? row.score) !== undefined) return undefined;
    return [
      row.winner === "alice" ? NO_VALUE : row.winner === "bob" ? "#5a5f73" : OUTCOMES.draw,
      `${outcome}, no value`,
    ];
  };
  const used = new Map<string, string>();
  for (const row of rows) {
    const found = swatch(row);
    if (found) used.set(...found);
  }
  return {
    measure,
    colour: (row) => swatch(row)?.[0] ?? at((Number(row.grundy ?? row.score) - low) / (largest - low || 1)),
    swatches: [...used].map(([colour, label]) => ({ colour, label })).sort((a, b) => a.label.localeCompare(b.label)),
    ramp: measure === "winner" ? undefined : { low, high: largest, at },
  };
}
