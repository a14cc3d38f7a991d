import { sameData } from "../../../src/rules/data.js";
import { compare } from "../../../src/rules/positions.js";
import { formatPosition } from "../../../src/rules/print.js";
import type { Action, GameInfo, Match } from "../sandbox/protocol.js";
import { inPlaces } from "./changes.js";
import { frameOf, partsOf, type Scene } from "./scene.js";

/** The piles of a state that are not empty, smallest first. */
function pilesOf(state: unknown): unknown[] {
  return [partsOf(state) ?? state]
    .flat()
    .filter((pile) => pile !== 0)
    .sort(compare);
}

/** The picture of a match. With `act`, it is the reader's turn. */
export function matchScene(info: GameInfo, match: Match, act: ((action: Action) => void) | undefined): Scene {
  const { shape, place } = frameOf(info, match.state);
  const { history, options } = match;
  const before = [match.from, ...history.map(({ to }) => to)].slice(0, -1).map(place);

  function attempt(position: unknown): void {
    // In a heap game, taking from the end of a heap may be written as a split with an empty part.
    const splits = (to: unknown): boolean => info.isSum || partsOf(to) !== undefined;
    const option = options.findIndex(({ to }) => splits(to) && sameData(pilesOf(to), pilesOf(position)));
    act?.(option >= 0 ? { option } : { position: formatPosition(shape, position) });
  }

  return {
    shape,
    position: inPlaces(shape, [...before, place(match.state)]),
    mover: match.mover,
    marked: match.hint ? [place(match.hint.to)] : [],
    past: history.map(({ player }, index) => ({ player, from: before[index] })),
    turn: act && {
      options: options.map(({ to }) => place(to)),
      onOption: (option) => act({ option }),
      onAttempt: attempt,
    },
  };
}
