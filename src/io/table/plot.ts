// A table as an SVG picture: a scatter plot for one number, a heat map for two.
import { InputError } from "../../rules/errors.js";
import type { Winner } from "../../rules/players.js";
import { shorten } from "../../rules/print.js";
import { INK, markup, pixels, svgFile, textElement } from "../svg.js";
import { byRarity, MEASURE_NAMES, outcomeOf } from "./measure.js";
import { type Palette, paletteOf } from "./palette.js";
import { type Axis, coordinate } from "./region.js";
import type { TableRow } from "./row.js";
import { heightsOf, offset, type Scale, ticksOf } from "./scale.js";

const [LEFT, TOP, RIGHT, BOTTOM] = [84, 52, 190, 60];
const MAP_SIDE = 620;
const [SCATTER_WIDTH, SCATTER_HEIGHT] = [860, 380];
const MARKS: Readonly<Record<Winner, string>> = { alice: "#db7926", bob: "#16213e", draw: "#3f9c9a" };

const MIDDLE = { "text-anchor": "middle" };

const label = (...given: Parameters<typeof textElement>): string => markup(textElement(...given));

function picture(title: string, x: Scale, y: Scale, body: readonly string[]): string {
  const [width, height] = [LEFT + x.size + RIGHT, TOP + y.size + BOTTOM];
  const brief = (value: number): string => (Math.abs(value) < 1e7 ? String(value) : value.toExponential(1));
  const marks = [
    ...ticksOf(x, 8).flatMap((value) => [
      `<path d="M${pixels(offset(x, value))} ${y.size}v5" stroke="${INK}"/>`,
      label(offset(x, value), y.size + 20, brief(value), MIDDLE),
    ]),
    ...ticksOf(y, 8).flatMap((value) => [
      `<path d="M0 ${pixels(y.size - offset(y, value))}h-5" stroke="${INK}"/>`,
      label(-9, y.size - offset(y, value) + 4, y.words?.[value] ?? brief(value), { "text-anchor": "end" }),
    ]),
  ];
  return svgFile(width, height, [
    `<g transform="translate(${LEFT} ${TOP})">`,
    label(0, -20, shorten(title, 80), { "font-size": 17 }),
    ...body,
    `<rect x="-.5" y="-.5" width="${x.size + 1}" height="${y.size + 1}" fill="none" stroke="${INK}"/>`,
    ...marks,
    label(x.size / 2, y.size + 44, x.name, MIDDLE),
    label(-y.size / 2, -64, y.name, { ...MIDDLE, transform: "rotate(-90)" }),
    "</g>",
  ]);
}

function heatLegend({ measure, swatches, ramp }: Palette): string[] {
  const x = MAP_SIDE + 22;
  const legend = swatches.flatMap(({ colour, label: text }, index) => [
    `<rect x="${x}" y="${24 * index}" width="14" height="14" fill="${colour}" stroke="${INK}" stroke-width=".5"/>`,
    label(x + 21, 24 * index + 12, text),
  ]);
  if (!ramp) return legend;
  const [top, steps] = [24 * swatches.length + 34, 40];
  legend.push(label(x, top - 12, MEASURE_NAMES[measure]));
  for (let step = 0; step <= steps; step++) {
    legend.push(`<rect x="${x}" y="${top + 5 * step}" width="14" height="5" fill="${ramp.at(1 - step / steps)}"/>`);
  }
  const ends = [label(x + 21, top + 10, String(ramp.high)), label(x + 21, top + 5 * steps + 5, String(ramp.low))];
  return [...legend, ...ends, ...(ramp.low < 0 ? [label(x + 21, top + 2.5 * steps + 7, "0")] : [])];
}

function heatMap(title: string, rows: readonly TableRow[], across: Axis, up: Axis): string {
  const palette = paletteOf(rows);
  const rarity = byRarity(rows);
  const [columns, lines] = [across, up].map(({ low, high }) => Math.min(high - low + 1, MAP_SIDE));
  const bin = (axis: Axis, bins: number, row: TableRow): number =>
    Math.floor(((coordinate(axis, row.position) - axis.low) * bins) / (axis.high - axis.low + 1));
  // Where several positions share a pixel, the rarer outcome is the one shown.
  const cells = new Array<TableRow | undefined>(columns * lines).fill(undefined);
  for (const row of rows) {
    const at = (lines - 1 - bin(up, lines, row)) * columns + bin(across, columns, row);
    if (!cells[at] || rarity.indexOf(row.winner) < rarity.indexOf(cells[at].winner)) cells[at] = row;
  }
  const colours = cells.map((row) => row && palette.colour(row));
  const runs = new Map<string, string[]>();
  for (let at = 0, end = 1; at < colours.length; at = end++) {
    const colour = colours[at];
    while (end % columns !== 0 && colours[end] === colour) end++;
    if (colour && !runs.has(colour)) runs.set(colour, []);
    if (colour) runs.get(colour)?.push(`M${at % columns} ${Math.floor(at / columns)}h${end - at}v1h${at - end}z`);
  }
  // Sparse outcomes on a fine map are drawn last and a little larger, or they would be lost among their neighbours.
  const isSparse = (colour: string): boolean =>
    columns * lines > 10_000 &&
    palette.swatches.some((swatch) => swatch.colour === colour) &&
    colours.filter((other) => other === colour).length < colours.length / 100;
  const paths = [...runs].map(([colour, run]) => ({ colour, run, sparse: isSparse(colour) }));
  const body = paths
    .sort((a, b) => Number(a.sparse) - Number(b.sparse))
    .map(
      ({ colour, run, sparse }) =>
        `<path fill="${colour}"${sparse ? ` stroke="${colour}" stroke-width=".7"` : ""} d="${run.join("")}"/>`,
    );
  const group = `<g shape-rendering="crispEdges" transform="scale(${MAP_SIDE / columns} ${MAP_SIDE / lines})">`;
  const scale = (axis: Axis): Scale => ({ ...axis, size: MAP_SIDE });
  return picture(title, scale(across), scale(up), [group, ...body, "</g>", ...heatLegend(palette)]);
}

/** Dots of one outcome. Alice's are round, and the others square. */
function dots(winner: Winner, points: Iterable<string>, size: number): string {
  const path = [...points].map((point) => `M${point}h.01`).join("");
  return `<path d="${path}" stroke="${MARKS[winner]}" stroke-width="${size}" stroke-linecap="${winner === "alice" ? "round" : "square"}"/>`;
}

function scatter(title: string, rows: readonly TableRow[], across: Axis): string {
  const x: Scale = { ...across, size: SCATTER_WIDTH };
  const { scale: y, height } = heightsOf(rows, SCATTER_HEIGHT);
  const size = Math.max(1.5, Math.min(8, 90 / Math.sqrt(rows.length)));
  const body = byRarity(rows)
    .toReversed()
    .flatMap((winner, index) => {
      const points = new Set<string>();
      for (const row of rows) {
        if (row.winner !== winner) continue;
        points.add(
          `${Math.round(offset(x, coordinate(across, row.position)))} ${Math.round(y.size - offset(y, height(row)))}`,
        );
      }
      return [
        dots(winner, points, size),
        dots(winner, [`${x.size + 28} ${24 * index + 7}`], 9),
        label(x.size + 42, 24 * index + 12, outcomeOf(winner)),
      ];
    });
  return picture(title, x, y, body);
}

export function requirePlottable(axes: readonly Axis[]): void {
  if (axes.length === 1 || axes.length === 2) return;
  throw new InputError(
    "--plot needs a position of one number or two. Pin other fields with --fix, or try --part for a sum.",
  );
}

export function plotSvg(title: string, rows: readonly TableRow[], axes: readonly Axis[]): string {
  requirePlottable(axes);
  if (rows.length === 0) throw new InputError("there is no position to plot. Try a larger --to.");
  return axes.length === 1 ? scatter(title, rows, axes[0]) : heatMap(title, rows, axes[0], axes[1]);
}
