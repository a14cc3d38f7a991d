// The Grundy values of one queen, for the board's heat map.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Palette, paletteOf } from "../../../src/io/table/palette.js";
import { Status } from "../panels/status.js";
import type { Row } from "../sandbox/protocol.js";
import { type Task, useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { Ramp } from "./plot.js";

export const MAX_HEAT_SIDE = 100;

export interface Heat {
  /** By `x,y`. A square has no value if a queen there wins at once. */
  readonly squares: ReadonlyMap<string, Row>;
  readonly palette: Palette;
}

/** The heat map of a board with this side. Nothing is worked out while `side` is undefined. */
export function useHeat(side: number | undefined): Task<Heat> {
  const session = useSession();
  const { rules, search } = session;
  const task = useTask<Heat>(session);
  useEffect(() => {
    if (side === undefined) {
      task.stop();
      return;
    }
    task.start(rules, async (call) => {
      const { rows } = await call("table", { to: side - 1, length: 1, part: true, search });
      const squares = rows.filter(({ position }) => position.length === 2);
      return { squares: new Map(squares.map((row) => [String(row.position), row])), palette: paletteOf(squares) };
    });
  }, [rules, side, search]);
  return task;
}

export function HeatLegend({ task, side }: { task: Task<Heat>; side: number }): JSX.Element | undefined {
  if (side > MAX_HEAT_SIDE) return <p class="help">Values are shown on boards up to a side of {MAX_HEAT_SIDE}.</p>;
  if (task.status !== "done" || !task.result) return <Status task={task} />;
  const { palette, squares } = task.result;
  if (palette.measure !== "grundy") return <p class="help">These rules have no Grundy values.</p>;
  const rows = [...squares.values()];
  const zero = rows.find(({ grundy }) => grundy === 0);
  return (
    <ul class="legend">
      {zero && (
        <li>
          <span class="swatch" style={{ background: palette.colour(zero) }} />0
        </li>
      )}
      <Ramp palette={palette} />
      {rows.some(({ grundy }) => grundy === undefined) && (
        <li>
          <span class="swatch hatched" />
          no value
        </li>
      )}
    </ul>
  );
}
