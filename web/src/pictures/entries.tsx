// Numbers that are no amounts, and so make no piles: a matrix, a permutation, a vertex.
import type { JSX } from "preact";
import { formatPart, shorten } from "../../../src/rules/print.js";
import type { ListShape } from "../../../src/rules/shapes.js";
import { classesOf } from "./classes.js";
import type { PieceProps } from "./drawing.js";

const MAX_ENTRY = 16;

type Props = PieceProps<ListShape, readonly unknown[]>;

/** One value, with what the move to point out makes of it. In play it is a button, while some move changes it. */
export function Entry({ shape, value, path, name, drawing }: Omit<PieceProps, "onChange">): JSX.Element {
  const textOf = (it: unknown): string => shorten(formatPart(shape, it), MAX_ENTRY);
  const after = drawing.marked.get(path);
  const states = {
    marked: drawing.marked.has(path),
    last: drawing.last.has(path),
    picked: drawing.picked.includes(path),
  };
  const content = (
    <>
      {textOf(value)}
      {after !== undefined && <b>→{textOf(after)}</b>}
    </>
  );
  if (!drawing.open.has(path)) return <span class={`entry ${classesOf(states)}`}>{content}</span>;
  return (
    <button
      type="button"
      class={`entry open ${classesOf(states)}`}
      tabIndex={-1}
      aria-label={`${name}: ${textOf(value)}`}
      aria-pressed={states.picked}
      onClick={() => drawing.pickPiece(path)}
    >
      {content}
    </button>
  );
}

/** A row in order, which wraps. Moves name items by their place, so each has that above it. */
export function Permutation({ shape, value, path, name, drawing }: Props): JSX.Element {
  if (value.length === 0) return <p class="nothing">no items</p>;
  const first = shape.structure?.first ?? 1;
  return (
    <ol class="permutation" aria-label={name}>
      {value.map((item, index) => (
        <li key={index} data-place={first + index}>
          <Entry
            shape={shape.item}
            value={item}
            path={`${path}/${index}`}
            name={`Place ${first + index}`}
            drawing={drawing}
          />
        </li>
      ))}
    </ol>
  );
}

/** After a move its rows may differ in length, or be empty. */
export function Matrix({ shape, value, path, name, drawing }: Props): JSX.Element {
  const rows = value as readonly (readonly unknown[])[];
  if (rows.length === 0) return <p class="nothing">no rows</p>;
  const width = Math.max(...rows.map((row) => row.length));
  return (
    <table class="matrix" aria-label={name}>
      <thead>
        <tr>
          <td />
          {Array.from({ length: width }, (_, column) => (
            <th key={column} scope="col">
              {column + 1}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            <th scope="row">{row + 1}</th>
            {cells.map((cell, column) => (
              <td key={column}>
                <Entry
                  shape={(shape.item as ListShape).item}
                  value={cell}
                  path={`${path}/${row}/${column}`}
                  name={`Row ${row + 1}, column ${column + 1}`}
                  drawing={drawing}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
