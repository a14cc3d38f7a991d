// Buddy Nim. A position names Alice's table first, so it turns round when Charlie swaps the seats.
// The picture keeps the tables where they are, and moves the players.
import type { JSX } from "preact";
import { sameData } from "../../../src/rules/data.js";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { normalize } from "../../../src/rules/positions.js";
import type { Shape, TupleShape } from "../../../src/rules/shapes.js";
import { useDrawing } from "./drawing.js";
import type { Frame } from "./frame.js";
import { withoutGaps } from "./places.js";
import type { Scene, Way } from "./scene.js";
import { Piece } from "./shape-picture.js";

export interface Seating {
  readonly tables: readonly unknown[];
  /** The table at which Alice sits. */
  readonly alices: number;
}

/** Puts Alice's table at this place, or back. */
const seated = (tables: unknown, alices: number): unknown[] =>
  alices === 0 ? (tables as unknown[]) : (tables as unknown[]).toReversed();

/** Undefined unless the frame's shape is two tables of piles. */
export function tablesFrame(plain: Frame): Frame | undefined {
  const { shape } = plain;
  const isPiles = (field: Shape): boolean => field.kind === "multiset" && field.item.kind === "int";
  if (shape.kind !== "tuple" || shape.fields.length !== 2 || !shape.fields.every(isPiles)) return undefined;
  return {
    kind: "tables",
    shape,
    layoutOf(state) {
      const tables = plain.layoutOf(state);
      return tables && { tables, alices: 0 };
    },
    positionOf: (layout) => withoutGaps(seated((layout as Seating).tables, (layout as Seating).alices)),
    ways(layout, move, player) {
      const { tables, alices } = layout as Seating;
      const to = plain.layoutOf(move.to) as unknown[] | undefined;
      if (!to) return [];
      // Alice never takes from Bob's table, so she sits wherever that leaves his as it was: at either, if they are equal.
      const keepsBobs = (seat: number): boolean =>
        sameData(normalize(shape.fields[1], withoutGaps(tables[1 - seat])), normalize(shape.fields[1], to[1]));
      const seats = player === "alice" ? [alices, 1 - alices].filter(keepsBobs) : [];
      return (seats.length > 0 ? seats : [alices]).flatMap((seat) =>
        plain.ways(tables, { ...move, to: seated(to, seat) }, player).map(
          (way): Way => ({
            ...way,
            after: { tables: way.after, alices: seat },
            label: way.label.replace(/\b(keeps|swaps)\b/, seat === alices ? "keeps" : "swaps"),
          }),
        ),
      );
    },
  };
}

export function Tables({ scene }: { scene: Scene }): JSX.Element {
  const { mover, marked, past, onEdit, turn } = scene;
  const shape = scene.shape as TupleShape;
  const { tables, alices } = scene.position as Seating;
  const steps = past.map((step) => ({ ...step, from: (step.from as Seating | undefined)?.tables }));
  const drawing = useDrawing({ ...scene, position: tables, past: steps }, "stones");
  const chosen = mover === "alice" && marked[0] !== undefined;
  const willSit = chosen ? (marked[0].after as Seating).alices : alices;

  function change(index: number, piles: unknown): void {
    const next = { tables: tables.with(index, piles), alices: turn && mover === "alice" ? index : alices };
    (onEdit ?? turn?.onAttempt)?.(next);
  }

  const seat = (index: number): Player => (index === willSit ? "alice" : "bob");
  const alicesTable = shape.names[willSit];
  return (
    <div class={`tables by-${mover}`}>
      <p class="charlie">
        <span class="avatar" aria-hidden="true">
          C
        </span>
        <span>
          {chosen
            ? `Charlie ${willSit === alices ? "keeps" : "swaps"} the seats: Alice plays at table ${alicesTable}.`
            : mover === "alice"
              ? `Charlie may seat Alice at either table.${turn ? " Take from the one you want." : ""}`
              : `Charlie has seated Alice at table ${alicesTable}, so Bob plays at the other.`}
        </span>
      </p>
      {tables.map((piles, index) => (
        <section class="table" key={index} aria-label={`Table ${shape.names[index]}`}>
          <header>
            <h3>Table {shape.names[index]}</h3>
            <span class={`seat by-${seat(index)}`}>{NAMES[seat(index)]} sits here</span>
          </header>
          <Piece
            shape={shape.fields[index]}
            value={piles}
            path={`/${index}`}
            name={`table ${shape.names[index]}`}
            drawing={drawing}
            onChange={(next) => change(index, next)}
          />
        </section>
      ))}
    </div>
  );
}
