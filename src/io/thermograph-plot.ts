// A thermograph as SVG elements, for the command's picture and the page's.
import { shorten } from "../rules/print.js";
import { type Element, INK, markup, svgFile, textElement } from "./svg.js";

type Corner = readonly [value: string, temperature: string];

/** The corners of each wall as exact text, from temperature -1 up to the foot of the mast. */
export interface Walls {
  readonly left: readonly Corner[];
  readonly right: readonly Corner[];
}

interface Plotted {
  readonly thermograph: Walls;
  readonly leftStop: string;
  readonly rightStop: string;
}

type Colours = Readonly<Record<"alice" | "bob" | "ink" | "grid", string>>;

const ON_PAPER: Colours = { alice: "#b85c0c", bob: "#1c56a8", ink: INK, grid: "#dcdee4" };
const [TOP, BOTTOM, MAST] = [26, 46, 56];
const [LETTER_WIDTH, LINE_HEIGHT] = [8, 16];

function fraction(text: string): [numerator: bigint, denominator: bigint] {
  const [numerator, denominator = "1"] = text.split("/");
  return [BigInt(numerator), BigInt(denominator)];
}

/** Sends `low` to the pixel `from`, and `high` to `to`. It is exact, as 10^18 and 10^18 + 1 are one double. */
function scale(low: string, high: string, from: number, to: number): (value: string) => number {
  const [[a, p], [b, q]] = [fraction(low), fraction(high)];
  const span = b * p - a * q;
  return (value) => {
    const [c, r] = fraction(value);
    const share = span === 0n ? 0.5 : Number(((c * p - a * r) * q * 10_000n) / (span * r)) / 10_000;
    return Math.round(10 * (from + share * (to - from))) / 10;
  };
}

/** A long number loses its middle, since near ones differ at the end. */
const brief = (text: string): string => (text.length > 11 ? `${text.slice(0, 4)}…${text.slice(-5)}` : text);

/** Those of `ticks` that have room for their labels, the earlier first. */
function spaced(ticks: readonly string[], place: (tick: string) => number, size: (tick: string) => number): string[] {
  const kept: string[] = [];
  for (const tick of ticks) {
    if (kept.every((other) => 2 * Math.abs(place(tick) - place(other)) >= size(tick) + size(other))) kept.push(tick);
  }
  return kept;
}

/** As in the books, values grow to the left, so that Left's wall is on the left. */
export function thermographElements(plotted: Plotted, width: number, height: number, colours: Colours): Element[] {
  const { thermograph, leftStop, rightStop } = plotted;
  const { left, right } = thermograph;
  const [mean, temperature] = left[left.length - 1];
  const corners = [...left, ...right];
  const roomFor = (text: string): number => LETTER_WIDTH * (brief(text).length + 1);
  const [axis, floor] = [Math.max(roomFor("-1/2"), roomFor(temperature)) + 4, height - BOTTOM];
  const inset = (stop: string): number => Math.max(roomFor("stop"), roomFor(stop)) + 8;
  const x = scale(left[0][0], right[0][0], axis + inset(leftStop), width - inset(rightStop));
  const y = scale("-1", temperature.startsWith("-") ? "0" : temperature, floor, TOP + MAST);
  const line = (d: string, stroke: string, thickness = 1): Element => ({
    tag: "path",
    attributes: { d, stroke, fill: "none", "stroke-width": thickness, "stroke-linejoin": "round" },
  });
  const label = (across: number, down: number, text: string, anchor: string, fill = colours.ink): Element =>
    textElement(across, down, text, { "text-anchor": anchor, fill });
  const dot = ([value, t]: Corner, fill: string): Element => ({
    tag: "circle",
    attributes: { cx: x(value), cy: y(t), r: 4, fill },
  });
  const wall = (points: readonly Corner[], colour: string): Element =>
    line(`M${points.map(([value, t]) => `${x(value)} ${y(t)}`).join("L")}`, colour, 2.5);
  const stop = (value: string, shift: number, anchor: string, colour: string): Element[] => [
    dot([value, "0"], colour),
    label(x(value) + shift, y("0") - 7 - LINE_HEIGHT, "stop", anchor, colour),
    label(x(value) + shift, y("0") - 7, brief(value), anchor, colour),
  ];
  const heights = [temperature, "0", "-1", ...corners.map(([, t]) => t).filter((t) => roomFor(t) < axis)];
  const values = [left[0][0], right[0][0], mean, ...corners.map(([value]) => value)];
  return [
    ...spaced(heights, y, () => LINE_HEIGHT).flatMap((t) => [
      line(`M${axis} ${y(t)}H${width}`, colours.grid),
      label(axis - 6, y(t) + 4, brief(t), "end"),
    ]),
    ...spaced(values, x, roomFor).flatMap((value) => [
      line(`M${x(value)} ${floor}v5`, colours.ink),
      label(x(value), floor + 20, brief(value), "middle"),
    ]),
    line(`M${axis} ${TOP - 6}V${floor}H${width}`, colours.ink),
    label(0, 12, "temperature", "start"),
    label((axis + width) / 2, height - 5, "value, better for Alice to the left", "middle"),
    wall(left, colours.alice),
    wall(right, colours.bob),
    line(`M${x(mean)} ${y(temperature)}V${TOP + LINE_HEIGHT}m-5 8l5 -8l5 8`, colours.ink, 2.5),
    label(x(mean), TOP + 8, `mast ${brief(mean)}`, "middle"),
    dot([mean, temperature], colours.ink),
    ...stop(leftStop, -8, "end", colours.alice),
    ...stop(rightStop, 8, "start", colours.bob),
  ];
}

export function thermographSvg(title: string, plotted: Plotted): string {
  return svgFile(680, 500, [
    markup(textElement(30, 34, shorten(title, 60), { "font-size": 17 })),
    '<g transform="translate(30 56)">',
    ...thermographElements(plotted, 620, 424, ON_PAPER).map(markup),
    "</g>",
  ]);
}
