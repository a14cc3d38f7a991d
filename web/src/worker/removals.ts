// Which items a move takes out of a row. Positions cannot tell: 7 7 1 becomes 7 1 without its first card or its second.
// So the rules are run once more with each number in a box of its own, and the boxes that are missing have gone.
import { sameData } from "../../../src/rules/data.js";
import type { Game } from "../../../src/rules/game.js";
import { canList } from "../../../src/rules/listing.js";
import { isMove } from "../../../src/rules/options.js";
import type { Player } from "../../../src/rules/players.js";
import { normalize } from "../../../src/rules/positions.js";
import { isPosition, type State, type Turn, turns } from "../../../src/rules/referee.js";
import type { Shape } from "../../../src/rules/shapes.js";
import { MAX_MOVES } from "../sandbox/protocol.js";

/** A longer row is not drawn. */
const MAX_ITEMS = 64;

export interface Removal {
  readonly turn: Turn;
  /** The paths of the items that go. Undefined where the rules behave otherwise on boxes, as they do with `===`. */
  readonly gone?: string[] | undefined;
}

/** `value` with the numbers of its rows boxed. `paths` gets the path of each box. */
function boxed(shape: Shape, value: unknown, path: string, paths: Map<object, string>): unknown {
  const items = value as readonly unknown[];
  if (shape.kind === "tuple") return shape.fields.map((field, at) => boxed(field, items[at], `${path}/${at}`, paths));
  if (shape.kind !== "list" || shape.item.kind !== "int" || shape.structure) return structuredClone(value);
  return items.map((item, at) => {
    const box = Object(item);
    paths.set(box, `${path}/${at}`);
    return box;
  });
}

function unboxed(value: unknown): unknown {
  return Array.isArray(value) ? value.map(unboxed) : value instanceof Number ? Number(value) : value;
}

/** Every turn, also those that differ only in the item that goes. None unless a row has equal items. */
export function removalsOf(game: Game, state: State, player: Player): Removal[] {
  const { rules } = game;
  if (!isPosition(game, state) || game.part) return [];
  const paths = new Map<object, string>();
  const probe = boxed(rules.position, state.parts[0], "", paths);
  const isPlain = new Set(Array.from(paths.keys(), Number)).size === paths.size;
  if (isPlain || paths.size > MAX_ITEMS || !canList(rules, state.parts, player)) return [];
  const real: Turn[] = [];
  for (const turn of turns(game, state, player)) if (real.push(turn) > MAX_MOVES) return [];
  const found: (string[] | undefined)[] = [];
  try {
    for (const option of rules.moves(probe, player)) {
      const to = isMove(option) ? option.to : option;
      if (!sameData([normalize(rules.position, unboxed(to))], real[found.length]?.into)) break;
      const kept = new Set([to].flat(2));
      found.push([...paths].flatMap(([box, path]) => (kept.has(box) ? [] : [path])));
    }
  } catch {
    // The real run has reported any fault of the rules. This one is the boxes' doing.
  }
  return real.map((turn, at) => ({ turn, gone: found[at] }));
}

/** What goes in the move with this label that leads to `to`. A solution may word it otherwise than the rules. */
export function goneIn(removals: readonly Removal[], to: unknown, label: string): string[] | undefined {
  const leading = removals.filter(({ turn }) => sameData(turn.into, [to]));
  return (leading.find(({ turn }) => turn.label === label) ?? leading[0])?.gone;
}
