import type { JSX } from "preact";
import { add, type Integer } from "../../../src/rules/integer.js";
import { shorten } from "../../../src/rules/print.js";
import type { IntShape } from "../../../src/rules/shapes.js";
import type { PieceProps } from "./shape-picture.js";

const PER_STACK = 10;
/** A larger pile is drawn as a heap with its number on it. */
const MAX_STONES = 5 * PER_STACK;

type Props = PieceProps<IntShape, Integer>;

/** Stones are a shortcut for the pointer. The keyboard has the buttons below them, and in play the list of moves. */
function Stones({ shape, value, path, name, drawing, onChange }: Props): JSX.Element {
  const count = Number(value);
  const kept = drawing.marked.has(path) ? Number(drawing.marked.get(path) ?? 0) : count;
  const before = Math.min(Number(drawing.last.get(path) ?? 0), MAX_STONES);
  const slots = Array.from({ length: Math.max(count, before, 1) }, (_, below) => below);
  const stacks = slots.filter((below) => below % PER_STACK === 0).map((at) => slots.slice(at, at + PER_STACK));
  const take = (left: number): void => {
    if (drawing.mode === "edit" ? left >= shape.min : !drawing.pickNumber(path, left)) onChange(left);
  };
  return (
    <div class={`stacks ${drawing.look}`} aria-hidden="true">
      {stacks.map((stack) => (
        <div class="stack" key={stack[0]}>
          {stack.map((below) =>
            below >= count ? (
              <span class={below < before ? "stone gone" : "stone none"} key={below} />
            ) : (
              <button
                type="button"
                key={below}
                tabIndex={-1}
                class={below >= kept ? "stone marked" : "stone"}
                title={`Take ${count - below} from ${name}, leaving ${below}`}
                disabled={drawing.mode === "view"}
                onClick={() => take(below)}
              />
            ),
          )}
        </div>
      ))}
    </div>
  );
}

function Card({ value, path, name, drawing }: Props): JSX.Element {
  const look = drawing.marked.has(path) ? "card marked" : "card";
  if (drawing.mode !== "play") return <span class={look}>{shorten(String(value), 24)}</span>;
  return (
    <button
      type="button"
      class={look}
      aria-label={`Play ${name}, ${value}`}
      disabled={!drawing.open.has(path)}
      onClick={() => drawing.pickNumber(path, undefined) || drawing.pickCell(path)}
    >
      {shorten(String(value), 24)}
    </button>
  );
}

export function Pile(props: Props): JSX.Element {
  const { shape, value, path, name, drawing, onChange } = props;
  const after = drawing.marked.get(path);
  const asCard = drawing.look === "cards" || value < 0;
  return (
    <div class="pile">
      {asCard ? (
        <Card {...props} />
      ) : value > MAX_STONES ? (
        <span class={`heap ${drawing.look}${drawing.marked.has(path) ? " marked" : ""}`} />
      ) : (
        <Stones {...props} />
      )}
      <span class="count">
        <span class="unseen">{name}: </span>
        {!asCard && shorten(String(value), 24)}
        {after !== undefined && <b> → {shorten(String(after), 24)}</b>}
      </span>
      {drawing.mode === "edit" && (
        <span class="stepper">
          <button
            type="button"
            aria-label={`One less in ${name}`}
            disabled={value <= shape.min}
            onClick={() => onChange(add(value, -1))}
          >
            −
          </button>
          <button
            type="button"
            aria-label={`One more in ${name}`}
            disabled={value >= (shape.max ?? Infinity)}
            onClick={() => onChange(add(value, 1))}
          >
            +
          </button>
        </span>
      )}
    </div>
  );
}
