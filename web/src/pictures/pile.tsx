import type { JSX } from "preact";
import { add, type Integer } from "../../../src/rules/integer.js";
import { shorten } from "../../../src/rules/print.js";
import type { IntShape } from "../../../src/rules/shapes.js";
import type { Changes } from "./changes.js";
import { classesOf } from "./classes.js";
import type { PieceProps } from "./drawing.js";

const PER_STACK = 10;
/** A larger pile is drawn as a heap with its number on it. */
const MAX_STONES = 10 * PER_STACK;

type Props = PieceProps<IntShape, Integer>;

/** Stones are a shortcut for the pointer. The keyboard has the buttons below them, and in play the list of moves. */
function Stones({ shape, value, path, name, drawing, onChange }: Props): JSX.Element {
  const count = Number(value);
  const leftBy = (changes: Changes): number => (changes.has(path) ? Number(changes.get(path) ?? 0) : count);
  const before = Math.min(Number(drawing.last.get(path) ?? 0), MAX_STONES);
  // A pile keeps the room that it began with, so that nothing beside it moves.
  const room = Math.min(Number(drawing.original.get(path) ?? 0), MAX_STONES);
  const slots = Array.from({ length: Math.max(count, before, room, 1) }, (_, below) => below);
  const stacks = slots.filter((below) => below % PER_STACK === 0).map((at) => slots.slice(at, at + PER_STACK));

  function take(left: number): void {
    const way = drawing.wayOf([path, left]);
    drawing.hover(undefined);
    if (way) way.play();
    else if (drawing.mode === "play" || left >= shape.min) onChange(left);
  }

  function stone(below: number): JSX.Element {
    if (below >= count)
      return <span class={`stone ${below < before ? "gone" : below === 0 ? "none" : "spare"}`} key={below} />;
    const states = { marked: below >= leftBy(drawing.marked), previewed: below >= leftBy(drawing.preview) };
    const isHint = states.marked && drawing.mode === "play";
    return (
      <button
        type="button"
        key={below}
        tabIndex={-1}
        class={`stone ${classesOf(states)}`}
        title={isHint ? "Play the hint" : `Take ${count - below} from ${name}, leaving ${below}`}
        disabled={drawing.mode === "view"}
        onPointerEnter={() => drawing.hover([path, below])}
        onPointerLeave={() => drawing.hover(undefined)}
        onClick={() => take(below)}
      />
    );
  }

  return (
    <div class={`stacks ${drawing.look}`} aria-hidden="true">
      {stacks.map((stack) => (
        <div class="stack" key={stack[0]}>
          {stack.map(stone)}
        </div>
      ))}
    </div>
  );
}

/** A card, or a heap too large to show its stones. In play it is a button, while some move changes it. */
function Whole({ value, path, name, drawing, look }: Props & { look: string }): JSX.Element {
  const states = classesOf({ marked: drawing.marked.has(path), previewed: drawing.preview.has(path) });
  const face = look === "card" && shorten(String(value), 24);
  if (drawing.mode !== "play" || (!face && !drawing.marked.has(path)))
    return <span class={`${look} ${states}`}>{face}</span>;

  function take(): void {
    const way = drawing.wayOf([path, undefined]);
    drawing.hover(undefined);
    if (way) way.play();
    else drawing.pickCell(path);
  }

  return (
    <button
      type="button"
      class={`${look} ${states}`}
      aria-label={`Play ${name}, ${value}`}
      disabled={!drawing.open.has(path)}
      onPointerEnter={() => drawing.hover([path, undefined])}
      onPointerLeave={() => drawing.hover(undefined)}
      onClick={take}
    >
      {face}
    </button>
  );
}

export function Pile(props: Props): JSX.Element {
  const { shape, value, path, name, drawing, onChange } = props;
  const after = drawing.marked.get(path);
  const asCard = drawing.look === "cards" || value < 0;
  return (
    <div class="pile">
      {asCard || value > MAX_STONES ? (
        <Whole {...props} look={asCard ? "card" : `heap ${drawing.look}`} />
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
