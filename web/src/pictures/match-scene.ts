import { formatPosition } from "../../../src/rules/print.js";
import type { Action, GameInfo, Match, Move } from "../sandbox/protocol.js";
import type { Start } from "../starts.js";
import { follow, frameOf } from "./frame.js";
import type { PlayableWay, Scene } from "./scene.js";

/** `after` is the layout that the reader's click asks for. */
export type Act = (action: Action, after?: unknown) => void;

/** The picture of a match. `chosen` has such a layout for each turn that had one. With `act`, it is the reader's turn. */
export function matchScene(
  info: GameInfo,
  picture: Start["picture"],
  match: Match,
  chosen: readonly unknown[],
  act: Act | undefined,
): Scene {
  const { from, state, history, options, mover, hint } = match;
  const frame = frameOf(info, picture, from, [state, ...options.map(({ to }) => to)]);
  const played = follow(frame, from, history, chosen.slice(match.record.length - history.length));

  function playable(move: Move, action: Action): PlayableWay[] {
    const found = played.position === undefined ? [] : frame.ways(played.position, move, mover);
    return found.map((way) => ({ ...way, play: () => act?.(action, way.after) }));
  }

  function onAttempt(layout: unknown): void {
    const position = frame.positionOf(layout);
    act?.({ attempt: position === undefined ? "" : formatPosition(info.shape, position) }, layout);
  }

  const marked = hint ? playable(hint, { hinted: hint.turn }).slice(0, 1) : [];
  let listed: PlayableWay[] | undefined;
  function ways(): PlayableWay[] {
    listed ??= options.flatMap((move, option) => playable(move, { option }));
    return listed;
  }
  return { ...played, mover, marked, turn: act && { ways, cut: match.optionsCut, hint: marked[0], onAttempt } };
}
