// The board's drawing, in units of one square. Square (0, 0) is at the bottom left.
import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import { inkOn } from "../../../src/io/table/palette.js";
import type { Player } from "../../../src/rules/players.js";
import type { Heat } from "./heat.js";

export type Square = readonly [x: number, y: number];

/** On a larger board a square has no room for a number. */
const MAX_NUMBERED_SIDE = 24;
const MAX_CHEQUERED_SIDE = 100;

/** Pieces stay large enough to see and to grab, however small the squares get. */
export function pieceSize(side: number): number {
  return Math.max(1, side / 26);
}

function centre([x, y]: readonly number[], side: number): [number, number] {
  return [x + 0.5, side - y - 0.5];
}

export function Squares({ side }: { side: number }): JSX.Element {
  const chequer = useId();
  const step = side <= 16 ? 1 : side <= 24 ? 2 : side <= 60 ? 5 : 10 ** Math.ceil(Math.log10(side / 12));
  const ticks = Array.from({ length: Math.ceil(side / step) }, (_, index) => index * step);
  return (
    <g>
      <pattern id={chequer} width="2" height="2" patternUnits="userSpaceOnUse">
        <path class="square-dark" d="M0 1h1v1h-1zM1 0h1v1h-1z" />
      </pattern>
      <rect class="square-light" width={side} height={side} />
      {side <= MAX_CHEQUERED_SIDE && <rect fill={`url(#${chequer})`} width={side} height={side} />}
      <g class="ticks" transform={`scale(${side / 400})`}>
        {ticks.map((tick) => (
          <g key={tick}>
            <text x={((tick + 0.5) * 400) / side} y="412">
              {tick}
            </text>
            <text x="-12" y={400 - ((tick + 0.5) * 400) / side}>
              {tick}
            </text>
          </g>
        ))}
      </g>
    </g>
  );
}

/** Grundy values as colours, and as numbers where they fit. */
export function HeatMap({ heat, side }: { heat: Heat; side: number }): JSX.Element {
  const hatch = useId();
  return useMemo(() => {
    const rows = [...heat.squares.values()].filter(({ position }) => position.every((at) => at >= 0 && at < side));
    const paths = new Map<string, string>();
    for (const row of rows) {
      const fill = row.grundy === undefined ? `url(#${hatch})` : heat.palette.colour(row);
      paths.set(fill, `${paths.get(fill) ?? ""}M${row.position[0]} ${side - row.position[1] - 1}h1v1h-1z`);
    }
    const numbered = side <= MAX_NUMBERED_SIDE ? rows.filter(({ grundy }) => grundy !== undefined) : [];
    return (
      <g class="heat">
        <pattern id={hatch} width="0.25" height="0.25" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect class="hatch" width="0.04" height="0.25" />
        </pattern>
        {[...paths].map(([fill, path]) => (
          <path key={fill} d={path} fill={fill} />
        ))}
        {numbered.map((row) => (
          <text
            key={String(row.position)}
            transform={`translate(${centre(row.position, side).join(" ")}) scale(${side <= 16 ? 0.03 : 0.04})`}
            fill={inkOn(heat.palette.colour(row))}
          >
            {row.grundy}
          </text>
        ))}
      </g>
    );
  }, [heat, side]);
}

interface Placed {
  readonly at: Square;
  readonly side: number;
}

function place({ at, side }: Placed): string {
  return `translate(${centre(at, side).join(" ")}) scale(${pieceSize(side) / 100})`;
}

export function Corner({ side }: { side: number }): JSX.Element {
  return (
    <g class="corner" transform={place({ at: [0, 0], side })}>
      <circle r="33" />
      <circle r="17" />
      <circle r="3" />
    </g>
  );
}

export function Queen({ count = 1, look = "", ...placed }: Placed & { count?: number; look?: string }): JSX.Element {
  return (
    <g class={`queen ${look}`} transform={place(placed)} data-square={placed.at.join(",")}>
      <circle r="44" />
      <path d="M-20 13-27-16-12-3 0-25 12-3 27-16 20 13zM-20 17h40v7h-40z" />
      {count > 1 && (
        <g class="badge" transform="translate(32 -32)">
          <circle r="22" />
          <text>{count}</text>
        </g>
      )}
    </g>
  );
}

export function Target(placed: Placed): JSX.Element {
  const [x, y] = centre(placed.at, placed.side);
  return <circle class="target" cx={x} cy={y} r="0.15" />;
}

export function Cursor({ at, side }: Placed): JSX.Element {
  return <rect class="cursor" transform={place({ at, side })} x="-49" y="-49" width="98" height="98" rx="12" />;
}

interface ArrowProps {
  readonly from: Square;
  readonly to: Square;
  readonly side: number;
  /** Who made this move, if it has been made: the queen then stands at its head, not at its tail. */
  readonly madeBy?: Player | undefined;
}

export function Arrow({ from, to, side, madeBy }: ArrowProps): JSX.Element {
  const [[x, y], [endX, endY]] = [centre(from, side), centre(to, side)];
  const size = pieceSize(side);
  const distance = Math.max((100 * Math.hypot(endX - x, endY - y)) / size, 85);
  const angle = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  const [tail, tip] = madeBy ? [-10, distance - 44] : [40, distance + 8];
  return (
    <path
      class={madeBy ? `arrow made by-${madeBy}` : "arrow winning"}
      transform={`translate(${x} ${y}) rotate(${angle}) scale(${size / 100})`}
      d={`M${tail}-7H${tip - 42}V-22L${tip} 0 ${tip - 42} 22V7H${tail}z`}
    />
  );
}
