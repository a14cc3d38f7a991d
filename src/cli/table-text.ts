// A table as text, laid out so that a pattern shows.

import type { TableResult } from "../engine/table.js";
import { byRarity, MEASURE_NAMES, measureOf } from "../io/table/measure.js";
import { type Axis, coordinate } from "../io/table/region.js";
import type { TableRow } from "../io/table/row.js";
import type { AnyGame } from "../rules/game.js";
import { NAMES, type Winner } from "../rules/players.js";
import { counted } from "../rules/print.js";
import { formatWhole } from "../rules/referee.js";
import type { Style } from "./terminal.js";

const LETTERS: Readonly<Record<Winner, string>> = { alice: "A", bob: "B", draw: "D" };

const FORMS_LEGEND = "Canonical forms   positive values favour Alice";
const FEWEST_COLUMNS = 5;
/** Forms up to this long are laid out like numbers, however wide the grid. */
const SHORT_FORM = 4;

export interface Page {
  readonly style: Style;
  readonly width: number;
}

interface Cells {
  readonly legend: string;
  readonly width: number;
  show(row: TableRow | undefined, width: number): string;
}

function paint(style: Style, winner: Winner, text: string): string {
  return winner === "alice" ? text : style.bold(winner === "bob" ? style.cyan(text) : style.yellow(text));
}

function outcomeName(winner: Winner): string {
  return winner === "draw" ? "a draw" : `${NAMES[winner]} wins`;
}

/** Values where there are any. Otherwise letters, with a dot for the commonest outcome so that the rest stands out. */
function cellsOf(rows: readonly TableRow[], style: Style): Cells {
  const measure = measureOf(rows);
  const rarity = byRarity(rows);
  const mark = (winner: Winner): string =>
    measure === "winner" && rarity.length > 1 && winner === rarity.at(-1) ? "." : LETTERS[winner];
  const text = (row: TableRow): string => String(row.value ?? row.grundy ?? row.score ?? mark(row.winner));
  const unvalued = rarity.filter((winner) =>
    rows.some((row) => row.winner === winner && (row.grundy ?? row.score) === undefined),
  );
  const zero = rows.find((row) => row.grundy === 0);
  const legend = [
    ...(measure === "winner" ? [] : [`${MEASURE_NAMES[measure]}${measure === "grundy" ? "s" : ""}`]),
    ...(zero ? [`0: ${outcomeName(zero.winner)}`] : []),
    ...unvalued.map(
      (winner) => `${mark(winner)}: ${outcomeName(winner)}${measure === "grundy" ? ", with no value" : ""}`,
    ),
  ];
  return {
    legend: rows[0].value === undefined ? legend.join("   ") : FORMS_LEGEND,
    width: rows.reduce((width, row) => Math.max(width, text(row).length), 1),
    show: (row, width) => (row ? paint(style, row.winner, text(row).padStart(width)) : " ".repeat(width)),
  };
}

/** Lines of `columns` cells under a ruler, each after its label. */
function* ruled(
  corner: string,
  ruler: readonly number[],
  labels: readonly number[],
  cells: Cells,
  style: Style,
  at: (line: number, column: number) => TableRow | undefined,
): Generator<string> {
  const widest = (numbers: readonly number[]): number =>
    Math.max(String(numbers[0]).length, String(numbers.at(-1)).length);
  const [width, margin] = [Math.max(cells.width, widest(ruler)), Math.max(corner.length, widest(labels))];
  yield cells.legend;
  yield style.dim(`${corner.padStart(margin)} | ${ruler.map((value) => String(value).padStart(width)).join(" ")}`);
  for (const [line, label] of labels.entries()) {
    const shown = ruler.map((_, column) => cells.show(at(line, column), width));
    yield `${style.dim(`${String(label).padStart(margin)} |`)} ${shown.join(" ")}`.trimEnd();
  }
}

function series(low: number, high: number, step = 1): number[] {
  return Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, index) => low + index * step);
}

function wrappedRow(
  rows: readonly TableRow[],
  axis: Axis,
  period: number | null,
  { style, width }: Page,
): Iterable<string> {
  const cells = cellsOf(rows, style);
  const room = Math.max(
    FEWEST_COLUMNS,
    Math.floor((width - String(axis.high).length - 4) / (Math.max(cells.width, 2) + 1)),
  );
  // Lines of a whole number of periods put equal values in columns.
  const columns =
    period !== null && period <= room
      ? period * Math.max(1, Math.floor(Math.min(room, 24) / period))
      : room >= 20
        ? 20
        : room >= 10
          ? 10
          : FEWEST_COLUMNS;
  const first = Math.floor(axis.low / columns) * columns;
  const byNumber = new Map(rows.map((row) => [coordinate(axis, row.position), row]));
  const ruler = series(0, Math.min(columns - 1, axis.high - first));
  return ruled(`${axis.name} +`, ruler, series(first, axis.high, columns), cells, style, (line, column) =>
    byNumber.get(first + line * columns + column),
  );
}

function grid(rows: readonly TableRow[], down: Axis, across: Axis, { style }: Page): Iterable<string> {
  const columns = across.high - across.low + 1;
  const place = ({ position }: TableRow): number =>
    (coordinate(down, position) - down.low) * columns + coordinate(across, position) - across.low;
  const byPlace = new Map(rows.map((row) => [place(row), row]));
  return ruled(
    `${down.name} \\ ${across.name}`,
    series(across.low, across.high),
    series(down.low, down.high),
    cellsOf(rows, style),
    style,
    (line, column) => byPlace.get(line * columns + column),
  );
}

function* groups(game: AnyGame, rows: readonly TableRow[], { style, width }: Page): Generator<string> {
  const measure = measureOf(rows);
  for (const winner of byRarity(rows)) {
    const group = rows.filter((row) => row.winner === winner);
    const valued = group.some((row) => row.grundy || row.score);
    const entries = group.map((row) => {
      const value = valued ? (row.grundy ?? row.score) : undefined;
      return `${formatWhole(game, row.position)}${value === undefined ? "" : ` → ${value}`}`;
    });
    const heading = `${winner === "draw" ? "Drawn" : outcomeName(winner)}: ${counted(group.length, "position")}`;
    yield paint(
      style,
      winner,
      valued ? `${heading}, each with ${measure === "grundy" ? "its " : ""}${MEASURE_NAMES[measure]}` : heading,
    );
    const cell = entries.reduce((widest, entry) => Math.max(widest, entry.length), 0) + 4;
    const columns = Math.max(1, Math.floor(width / cell));
    for (let at = 0; at < entries.length; at += columns) {
      yield `  ${entries
        .slice(at, at + columns)
        .map((entry) => entry.padEnd(cell))
        .join("")}`.trimEnd();
    }
  }
}

/** Canonical forms in the table's order, one a line. */
function* formList(game: AnyGame, rows: readonly TableRow[], { style }: Page): Generator<string> {
  const names = rows.map((row) => formatWhole(game, row.position));
  const margin = names.reduce((widest, name) => Math.max(widest, name.length), 0);
  yield FORMS_LEGEND;
  for (const [index, { winner, value }] of rows.entries()) {
    yield `  ${names[index].padEnd(margin)}  →  ${paint(style, winner, String(value))}`;
  }
}

/** One long form widens every cell, so forms get a row or a grid only where it fits the page. */
function fitsInCells(rows: readonly TableRow[], axes: readonly Axis[], { style, width }: Page): boolean {
  if (axes.length !== 1 && axes.length !== 2) return false;
  const cell = cellsOf(rows, style).width;
  const columns = axes.length === 1 ? FEWEST_COLUMNS : axes[1].high - axes[1].low + 1;
  return cell <= SHORT_FORM || (columns + 1) * (cell + 1) <= width;
}

export function summaryLines(result: TableResult): string[] {
  const figure = (count: number | bigint): string => count.toLocaleString("en");
  const draws = result.draw > 0 ? `, and ${figure(result.draw)} ${result.draw === 1 ? "is" : "are"} drawn` : "";
  const lines = [
    `${counted(result.positions, "position")}: Alice wins ${figure(result.alice)}, Bob ${figure(result.bob)}${draws}.`,
  ];
  if (result.last === undefined) return lines;
  lines.push(`Grundy values: last ${result.last}, largest ${result.max}, sum ${result.sum}.`);
  lines.push(
    result.proved
      ? `Period ${result.period} from heap ${result.preperiod} on, proved.`
      : "These values prove no period.",
  );
  return result.resumedFrom === undefined ? lines : [...lines, `Resumed from heap ${result.resumedFrom}.`];
}

export function* tableLines(game: AnyGame, result: TableResult, axes: readonly Axis[], page: Page): Generator<string> {
  const { rows = [] } = result;
  if (rows.length > 0) {
    if (rows[0].value !== undefined && !fitsInCells(rows, axes, page)) yield* formList(game, rows, page);
    else if (axes.length === 1) yield* wrappedRow(rows, axes[0], result.period, page);
    else yield* axes.length === 2 ? grid(rows, axes[0], axes[1], page) : groups(game, rows, page);
  }
  yield* summaryLines(result);
}
