// Buddy Nim. A position names Alice's table first, so it turns round when Charlie swaps the seats.
// The picture keeps the tables where they are, and moves the players.
import type { JSX } from "preact";
import { sameData } from "../../../src/rules/data.js";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { normalize } from "../../../src/rules/positions.js";
import type { Shape, TupleShape } from "../../../src/rules/shapes.js";
import type { Scene } from "./scene.js";
import { Piece, useDrawing } from "./shape-picture.js";

type Seated = readonly [alices: unknown, bobs: unknown];

export function fitsTables({ shape }: Scene): boolean {
  const isPiles = (field: Shape): boolean => field.kind === "multiset" && field.item.kind === "int";
  return shape.kind === "tuple" && shape.fields.length === 2 && shape.fields.every(isPiles);
}

const turned = (position: unknown): Seated => (position as Seated).toReversed() as unknown as Seated;

export function Tables({ scene }: { scene: Scene }): JSX.Element {
  const { position, mover, marked, past, onEdit, turn } = scene;
  const shape = scene.shape as TupleShape;
  const bobs = (seated: unknown): unknown => normalize(shape.fields[1], (seated as Seated)[1]);
  /** Alice never takes from Bob's table, so his piles change on her turn only if he was moved. */
  const swaps = (from: unknown, to: unknown, player: Player): boolean =>
    player === "alice" && from !== undefined && to !== undefined && !sameData(bobs(from), bobs(to));
  const inPlace = (to: unknown): unknown => (swaps(position, to, mover) ? turned(to) : to);

  const swapped = past.map(({ from, player }, index) => swaps(from, past[index + 1]?.from ?? position, player));
  const last = past.at(-1);
  const drawing = useDrawing(
    {
      ...scene,
      marked: marked.map(inPlace),
      past: last ? [{ ...last, from: swapped.at(-1) ? turned(last.from) : last.from }] : [],
      turn: turn && { ...turn, options: turn.options.map(inPlace) },
    },
    "stones",
  );
  const order = swapped.filter(Boolean).length % 2 === 0 ? [0, 1] : [1, 0];
  const chosen = mover === "alice" && marked[0] !== undefined;
  const willSwap = chosen && swaps(position, marked[0], mover);

  function change(index: number, piles: unknown): void {
    const next = (position as Seated).with(index, piles);
    if (onEdit) onEdit(next);
    else turn?.onAttempt(mover === "alice" && index === 1 ? turned(next) : next);
  }

  const seat = (index: number): Player => ((index === 0) !== willSwap ? "alice" : "bob");
  const alicesTable = shape.names[order.indexOf(willSwap ? 1 : 0)];
  return (
    <div class={`tables by-${mover}`}>
      <p class="charlie">
        <span class="avatar" aria-hidden="true">
          C
        </span>
        <span>
          {chosen
            ? `Charlie ${willSwap ? "swaps" : "keeps"} the seats: Alice plays at table ${alicesTable}.`
            : mover === "alice"
              ? `Charlie may seat Alice at either table.${turn ? " Take from the one you want." : ""}`
              : `Charlie has seated Alice at table ${alicesTable}, so Bob plays at the other.`}
        </span>
      </p>
      {order.map((index, place) => (
        <section class="table" key={place} aria-label={`Table ${shape.names[place]}`}>
          <header>
            <h3>Table {shape.names[place]}</h3>
            <span class={`seat by-${seat(index)}`}>{NAMES[seat(index)]} sits here</span>
          </header>
          <Piece
            shape={shape.fields[index]}
            value={(position as Seated)[index]}
            path={`/${index}`}
            name={`table ${shape.names[place]}`}
            drawing={drawing}
            onChange={(piles) => change(index, piles)}
          />
        </section>
      ))}
    </div>
  );
}
