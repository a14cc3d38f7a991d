import { NAMES, type Winner } from "../../rules/players.js";
import { type Measure, measureOf } from "./measure.js";
import type { TableRow } from "./row.js";

type Rgb = readonly [number, number, number];

// Outcomes differ in lightness as well as in hue, so a plot reads in grey too.
const OUTCOMES: Readonly<Record<Winner, string>> = { alice: "#f6d9a0", bob: "#16213e", draw: "#3f9c9a" };
const NO_VALUE = "#c9ccd4";
const LOW_TO_HIGH: readonly Rgb[] = [
  [255, 247, 226],
  [250, 208, 133],
  [238, 150, 92],
];
const BEHIND_TO_AHEAD: readonly Rgb[] = [
  [22, 33, 62],
  [96, 140, 196],
  [246, 246, 242],
  [248, 196, 112],
  [219, 121, 38],
];
const SHADES = 48;

export interface Palette {
  readonly measure: Measure;
  colour(row: TableRow): string;
  /** The colours that stand for one thing each. */
  readonly swatches: readonly { readonly colour: string; readonly label: string }[];
  /** The range of the values that are shaded, and the colour at a fraction of it. */
  readonly ramp: { readonly low: number; readonly high: number; at(fraction: number): string } | undefined;
}

function shade(stops: readonly Rgb[], fraction: number): string {
  const place = (Math.round(fraction * SHADES) / SHADES) * (stops.length - 1);
  const index = Math.min(Math.floor(place), stops.length - 2);
  const mixed = stops[index].map((from, channel) =>
    Math.round(from + (stops[index + 1][channel] - from) * (place - index)),
  );
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** Colours for a heat map. Grundy value 0 is dark among light shades, so the lost positions leap out. */
export function paletteOf(rows: readonly TableRow[]): Palette {
  const measure = measureOf(rows);
  const largest = rows.reduce((most, row) => Math.max(most, Math.abs(Number(row.grundy ?? row.score ?? 0))), 1);
  const [low, stops] = measure === "score" ? [-largest, BEHIND_TO_AHEAD] : [1, LOW_TO_HIGH];
  const shades = Array.from({ length: SHADES + 1 }, (_, step) => shade(stops, step / SHADES));
  const at = (fraction: number): string => shades[Math.round(fraction * SHADES)];
  const swatch = (row: TableRow): readonly [colour: string, label: string] | undefined => {
    const outcome = row.winner === "draw" ? "draw" : `${NAMES[row.winner]} wins`;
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
