// Any game, drawn from its shape alone: numbers as piles or cards, text as a row of cells, a grid as a grid.
// Trees, graphs, matrices and permutations have pictures of their own, which cannot be edited.
import type { JSX } from "preact";
import type { Integer } from "../../../src/rules/integer.js";
import { isList, isTreeOrGraph, type ListShape } from "../../../src/rules/shapes.js";
import { Cells } from "./cells.js";
import { bitten, type Drawing, type Look, type PieceProps, useDrawing } from "./drawing.js";
import { Entry, Matrix, Permutation } from "./entries.js";
import { networkShapeIn } from "./network.js";
import { NetworkPicture } from "./network-picture.js";
import { Pile } from "./pile.js";
import { type Scene, smallest } from "./scene.js";

const NOUNS: Readonly<Record<Look, string>> = { stones: "pile", coins: "pile", cards: "card", bar: "row" };

function Items({
  shape,
  value,
  path,
  name,
  drawing,
  onChange,
}: PieceProps<ListShape, readonly unknown[]>): JSX.Element {
  const noun = shape.item.kind !== "int" ? "part" : shape.item.role === "vertex" ? "piece" : NOUNS[drawing.look];
  const where = path === "" ? "" : ` of ${name}`;
  const editing = drawing.mode === "edit";
  return (
    <div class={`items items-of-${shape.item.kind}`}>
      {value.length === 0 && <p class="nothing">no {noun}s</p>}
      {value.map((item, index) =>
        item === null ? (
          <span class={`vacant ${drawing.look}`} key={index} />
        ) : (
          <div class="item" key={index}>
            <Piece
              shape={shape.item}
              value={item}
              path={`${path}/${index}`}
              name={`${noun} ${index + 1}${where}`}
              drawing={drawing}
              onChange={(next) =>
                onChange(drawing.look === "bar" ? bitten(value, index, next) : value.with(index, next))
              }
            />
            {editing && (
              <button
                type="button"
                class="tiny quiet"
                aria-label={`Remove ${noun} ${index + 1}${where}`}
                disabled={value.length <= shape.minLength}
                onClick={() => onChange(value.toSpliced(index, 1))}
              >
                {drawing.look === "bar" ? "×" : "remove"}
              </button>
            )}
          </div>
        ),
      )}
      {editing && value.length < (shape.maxLength ?? Infinity) && (
        <button
          type="button"
          class="add"
          aria-label={`Add a ${noun}${where && ` to ${name}`}`}
          onClick={() => onChange([...value, smallest(shape.item)])}
        >
          + {noun}
        </button>
      )}
    </div>
  );
}

export function Piece(props: PieceProps): JSX.Element {
  const { shape, value, path, name, onChange } = props;
  if (isTreeOrGraph(shape)) return <NetworkPicture {...props} own={shape} />;
  if (shape.kind === "int" && shape.role === "vertex") return <Entry {...props} />;
  if (shape.kind === "int") return <Pile {...props} shape={shape} value={value as Integer} />;
  if (shape.kind === "text" || shape.kind === "grid") return <Cells {...props} shape={shape} />;
  const items = value as readonly unknown[];
  if (shape.kind !== "tuple") {
    const List = shape.structure ? Permutation : shape.noun === "row" ? Matrix : Items;
    return <List {...props} shape={shape} value={items} />;
  }
  const network = networkShapeIn(shape);
  // A number beside a list is most often a limit, and no pile.
  const asNumber: Drawing = shape.fields.some(isList) ? { ...props.drawing, look: "cards" } : props.drawing;
  return (
    <div class="fields">
      {shape.fields.map((field, index) => (
        <figure class="field" key={index}>
          {index === network?.field ? (
            <NetworkPicture {...props} own={field} name={shape.names[index]} />
          ) : (
            <Piece
              {...props}
              drawing={field.kind === "int" ? asNumber : props.drawing}
              shape={field}
              value={items[index]}
              path={`${path}/${index}`}
              name={path === "" ? shape.names[index] : `${shape.names[index]} of ${name}`}
              onChange={(next) => onChange(items.with(index, next))}
            />
          )}
          <figcaption>{shape.names[index]}</figcaption>
        </figure>
      ))}
    </div>
  );
}

export function ShapePicture({ scene, look }: { scene: Scene; look: Look }): JSX.Element {
  const drawing = useDrawing(scene, look);
  const { shape, position, onEdit, turn } = scene;
  return (
    <div class={`felt felt-of-${look} by-${scene.mover}`}>
      <Piece
        shape={shape}
        value={position}
        path=""
        name={shape.kind === "int" ? "the pile" : "the position"}
        drawing={drawing}
        onChange={(next) => (onEdit ?? turn?.onAttempt)?.(next)}
      />
      {scene.notes && (
        <ul class="facts">
          {scene.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {drawing.complete && (
        <button type="button" onClick={drawing.complete.play}>
          Play the picked cells
        </button>
      )}
    </div>
  );
}
