// The move that a person means by what they type.

import { parsePosition } from "../io/spelling/parse.js";
import { InputError } from "../rules/errors.js";
import { type AnyGame, sumOf } from "../rules/game.js";
import type { Player } from "../rules/players.js";
import { normalize } from "../rules/positions.js";
import { inspect, shorten, toJson } from "../rules/print.js";
import {
  formatState,
  formatWhole,
  isPosition,
  present,
  type State,
  stateKey,
  type Turn,
  turnKey,
} from "../rules/referee.js";
import type { Adviser } from "./adviser.js";

/** Labels and states are compared with this many moves. A position of the game's shape is looked for among all. */
const MAX_COMPARED = 20_000;

const squeeze = (text: string): string =>
  text
    .trim()
    .replace(/"/g, "")
    .replace(/\s*([^\p{L}\p{N}\s])\s*|\s+/gu, (_, mark) => mark ?? " ");

function tryParse(game: AnyGame, text: string): { position: unknown } | InputError {
  try {
    return { position: parsePosition(game, text, { bounds: false }) };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The key of the parts that `text` lists, as `2 + 3` or `2 3`. */
function partsKey(game: AnyGame, text: string): string | undefined {
  let part = game;
  while (part.part) part = part.part;
  if (part.rules.start || part.rules.ending) return undefined;
  const sum = sumOf(part);
  const parsed = tryParse(sum, text.replaceAll(" + ", " "));
  if (parsed instanceof InputError) return undefined;
  return stateKey({ parts: normalize(sum.position, parsed.position) as unknown[], apart: true });
}

/** The legal move that `text` names: by the next position, by the parts or the state that it leaves, or by its label. */
export async function typedTurn(adviser: Adviser, state: State, player: Player, text: string): Promise<Turn> {
  const { game } = adviser;
  const parsed = isPosition(game, state) ? tryParse(game, text) : undefined;
  const read = parsed instanceof InputError ? undefined : parsed;
  const direct = read && (await adviser.findTurn(state, player, read.position));
  if (direct) return direct;

  const [words, key] = [squeeze(text), partsKey(game, text)];
  const named = ({ to, label }: Turn): boolean =>
    stateKey(to) === key ||
    [label, formatState(game, to), toJson(present(game, to))].some((name) => squeeze(name) === words);
  const count = Math.ceil(MAX_COMPARED / Math.sqrt(stateKey(state).length + 1));
  const compared = await adviser.someTurns(state, player, count);
  const found = compared.filter(named);
  if (new Set(found.map(turnKey)).size > 1) throw new InputError(`${inspect(text)} could mean several moves`);
  if (found.length > 0) return found[0];
  if (!read && (compared.length === count || !adviser.listTurns(state, player))) {
    const advice =
      parsed instanceof InputError ? `type the position after it (${parsed.message})` : "choose one by its number";
    throw new InputError(`not every move here can be found by its words, so ${advice}`);
  }
  if (parsed instanceof InputError)
    throw new InputError(`${inspect(text)} is no move and no position: ${parsed.message}`);
  throw new InputError(`no legal move leads to ${read ? shorten(formatWhole(game, read.position)) : inspect(text)}`);
}
