// A tree or a graph, with its edges' labels and the `vertex()` fields beside it.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sameData } from "../../../src/rules/data.js";
import { labelIn } from "../../../src/rules/graphs.js";
import { counted, formatPart, shorten } from "../../../src/rules/print.js";
import { type Shape, type Structure, structureOf } from "../../../src/rules/shapes.js";
import { classesOf } from "./classes.js";
import type { Drawing } from "./drawing.js";
import { type Link, linkPath, type Network, networkOf, vertexPath } from "./network.js";
import { type Curve, curveOf, freeSide, RADIUS } from "./network-edges.js";
import { type Point, placesOf } from "./network-layout.js";

const MAX_LABEL = 10;
const TAG_HEIGHT = 17;
const LETTER_WIDTH = 7;
/** A picture that is too wide shrinks to this share of its size, and then scrolls. */
const LEAST_SCALE = 0.6;

interface Props {
  /** The tree or graph, or the tuple that holds it with its `vertex()` fields. */
  readonly shape: Shape;
  /** The tree or graph itself. */
  readonly own: Shape;
  readonly path: string;
  readonly name: string;
  readonly drawing: Drawing;
}

/** What stands on a vertex or an edge: now, after the move to point out, or before the last move. */
interface Tag {
  readonly text: string;
  readonly look: string;
}

const widthOf = (text: string): number => text.length * LETTER_WIDTH + 8;

function Pill({ at, tag: { text, look } }: { at: Point; tag: Tag }): JSX.Element {
  return (
    <g class={`tag ${look}`} transform={`translate(${at.x} ${at.y})`}>
      <rect x={-widthOf(text) / 2} y={-8} width={widthOf(text)} height={16} rx={8} />
      <text>{text}</text>
    </g>
  );
}

/** Where one of the tags on a vertex stands, from its centre. They are stacked at its free `side`. */
function tagPlace(side: Point, tags: readonly Tag[], index: number): Point {
  if (side.x === 0) return { x: 0, y: side.y * (RADIUS + 7 + index * TAG_HEIGHT) };
  return { x: side.x * (RADIUS - 1 + widthOf(tags[index].text) / 2), y: (index - (tags.length - 1) / 2) * TAG_HEIGHT };
}

/** The fields on a vertex. One that the marked move brings is `coming`, and one that the last move took is `gone`. */
function tagsOn(vertex: number, now: Network, before?: Network, next?: Network): Tag[] {
  const on = (network: Network | undefined): readonly string[] => (network ?? now).marks.get(vertex) ?? [];
  return [...new Set([now, next, before].flatMap(on))].map((name) => {
    const [count, had, gets] = [now, before, next].map((it) => on(it).filter((other) => other === name).length);
    const text = shorten(name, MAX_LABEL) + (count > 1 ? ` ×${count}` : "");
    return { text, look: count > 0 ? classesOf({ present: true, last: had < count }) : gets > 0 ? "coming" : "gone" };
  });
}

/** The networks of the play so far, the one after the move to point out, and where their vertices stand. */
function useNetworks({ shape, own, path, drawing }: Props): {
  now: Network;
  before: Network | undefined;
  next: Network | undefined;
  places: Map<number, Point>;
} {
  const { values, marked } = drawing.trace(path);
  const structure = structureOf(own) as Structure;
  const laidOut = useMemo(() => {
    const networks = values.flatMap((value) => networkOf(shape, value) ?? []);
    // A tree of one vertex has no edge to name it. In play, what has no edges may be any vertex or none.
    if (networks[0].vertices.length === 0 && structure.is === "tree" && drawing.mode === "edit")
      networks[0] = { ...networks[0], vertices: [structure.first] };
    const unit = networks.some(({ marks }) => marks.size > 0) || labelIn(own) ? { x: 68, y: 76 } : { x: 48, y: 58 };
    const places = Array.from(placesOf(structure, networks), ([vertex, { x, y }]): [number, Point] => [
      vertex,
      { x: x * unit.x, y: y * unit.y },
    ]);
    return { now: networks.at(-1) as Network, before: networks.at(-2), places: new Map(places) };
  }, [shape, values.at(-1), values.length]);
  return { ...laidOut, next: marked === undefined ? undefined : networkOf(shape, marked) };
}

/** The curve of each edge whose ends both have a place. */
function curvesOf(links: readonly Link[], places: ReadonlyMap<number, Point>): [Link, Curve][] {
  const points = [...places.values()];
  return links.flatMap((link): [Link, Curve][] => {
    const [a, b] = [places.get(link.u), places.get(link.v)];
    const copies = links.filter(({ u, v }) => u === link.u && v === link.v);
    const isAlone = copies.length === 1 && !links.some(({ u, v }) => u === link.v && v === link.u && u !== v);
    return a && b ? [[link, curveOf(a, b, points, isAlone ? 0 : 1 + copies.indexOf(link))]] : [];
  });
}

/** It has room for a field beside any vertex, so that it keeps its size while they move. */
function frameAround(
  points: readonly Point[],
  { marks }: Network,
): Record<"left" | "top" | "width" | "height", number> {
  const names = [...marks.values()].flat();
  const widths = names.map((name) => widthOf(shorten(name, MAX_LABEL) + (names.length > 1 ? " ×2" : "")));
  const [beside, above] = [RADIUS + Math.max(6, ...widths), RADIUS + 6 + TAG_HEIGHT * new Set(names).size];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - beside, Math.min(...ys) - above];
  return { left, top, width: Math.max(...xs) + beside - left, height: Math.max(...ys) + above - top };
}

export function NetworkPicture(props: Props): JSX.Element {
  const { own, path, name, drawing } = props;
  const { now, before, next, places } = useNetworks(props);
  const { is, directed } = structureOf(own) as Structure;
  const labelShape = labelIn(own);
  // With the edges of now come those that the last move took, and those that the move to point out would add.
  const links = [...new Map([before, next, now].flatMap((network) => [...(network?.links ?? [])])).values()];
  const curves = useMemo(() => curvesOf(links, places), [places, links.map(({ key }) => key).join(" ")]);
  if (places.size === 0) return <p class="nothing">{is === "tree" ? "no edges" : "no vertices"}</p>;

  /** The look of an edge or a vertex, and what a click on it does. */
  function piece(kind: string, at: string, isIn: (network: Network) => boolean): JSX.SVGAttributes<SVGGElement> {
    const open = drawing.open.has(at);
    const states = {
      gone: !isIn(now) && !(next && isIn(next)),
      coming: !isIn(now) && next !== undefined && isIn(next),
      marked: drawing.marked.has(at),
      last: isIn(now) && drawing.last.has(at),
      picked: drawing.picked.includes(at),
      open,
    };
    return { class: `${kind} ${classesOf(states)}`, onClick: open ? () => drawing.pickPiece(at) : undefined };
  }

  function labelOf({ key, label }: Link): Tag | undefined {
    if (!labelShape) return undefined;
    const [from, to] = [now.links.get(key)?.label ?? label, next?.links.get(key)?.label];
    const labels = to === undefined || sameData(from, to) ? [from] : [from, to];
    return { text: labels.map((it) => shorten(formatPart(labelShape, it), MAX_LABEL)).join(" → "), look: "label" };
  }

  const edges = curves.map(([link, curve]) => ({
    link,
    curve,
    label: labelOf(link),
    look: piece("link", linkPath(path, link.key), (network) => network.links.has(link.key)),
  }));
  const vertices = [...places]
    .filter(([vertex]) => [now, before, next].some((network) => network?.vertices.includes(vertex)))
    .map(([vertex, at]) => ({
      vertex,
      at,
      tags: tagsOn(vertex, now, before, next),
      side: freeSide(
        at,
        edges.map(({ curve }) => curve),
      ),
    }));

  const { left, top, width, height } = frameAround(
    [...places.values(), ...edges.map(({ curve }) => curve.middle)],
    now,
  );
  return (
    <svg
      class="network"
      role="img"
      aria-label={`${name}: a ${is} with ${counted(now.vertices.length, "vertex", "vertices")} and ${counted(now.links.size, "edge")}`}
      viewBox={`${left} ${top} ${width} ${height}`}
      style={{ width: `${width}px`, minWidth: `${width * LEAST_SCALE}px` }}
    >
      {edges.map(({ link, curve, look }) => (
        <g key={link.key} data-edge={`${link.u} ${link.v}`} {...look}>
          <path class="reach" d={curve.line} />
          <path class="stroke" d={curve.line} />
          {directed && <path class="head" d={curve.head} />}
        </g>
      ))}
      {edges.map(
        ({ link, curve, label, look }) =>
          label && (
            <g key={link.key} {...look}>
              <Pill at={curve.middle} tag={label} />
            </g>
          ),
      )}
      {vertices.map(({ vertex, at, tags, side }) => (
        <g
          key={vertex}
          data-vertex={vertex}
          transform={`translate(${at.x} ${at.y})`}
          {...piece("vertex", vertexPath(path, vertex), (network) => network.vertices.includes(vertex))}
        >
          <circle r={RADIUS} />
          <text>{vertex}</text>
          {tags.map((tag, index) => (
            <Pill key={index} at={tagPlace(side, tags, index)} tag={tag} />
          ))}
        </g>
      ))}
    </svg>
  );
}
