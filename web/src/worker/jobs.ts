import { solve } from "../../../src/engine/solve.js";
import { value } from "../../../src/engine/value.js";
import { Sampler } from "../../../src/explore/sampler.js";
import { parsePosition } from "../../../src/io/spelling/parse.js";
import { uniform } from "../../../src/rules/draw.js";
import { InputError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import type { Limits } from "../../../src/rules/limits.js";
import { counted, formatPosition } from "../../../src/rules/print.js";
import { Random } from "../../../src/rules/random.js";
import { hasPromises, namesOf, structureOf } from "../../../src/rules/shapes.js";
import { type Job, MAX_MOVES, MAX_TEXT, type Replies, type Requests } from "../sandbox/protocol.js";
import { brief, briefMove, briefState } from "./brief.js";

import { Playing } from "./playing.js";
import { checkOf, lawOf, tableOf } from "./studies.js";

type Handlers = { [J in Job]: (request: Requests[J]) => Replies[J] | Promise<Replies[J]> };

const DRAWS = 12;

/** A random tree, graph or matrix is often trivial, so for those it is one of the larger among several. */
function drawnExample(game: Game): unknown {
  const { position: shape } = game;
  const sampler = new Sampler(game, new Random(1));
  if (!hasPromises(shape)) return sampler.position({ to: 8, length: 3 }, uniform);
  const length = namesOf(shape).some((field) => structureOf(field.shape)) || structureOf(shape) ? 6 : 3;
  const drawn = Array.from({ length: DRAWS }, () => sampler.position({ to: 8, length }, uniform));
  const sizeOf = (position: unknown): number => formatPosition(shape, position).length;
  const sorted = drawn.filter((position) => position !== undefined).sort((a, b) => sizeOf(b) - sizeOf(a));
  return sorted[Math.floor(sorted.length / 6)];
}

/** A small position to offer when the one in the form does not fit the rules. */
function exampleOf(game: Game): string | undefined {
  const example = drawnExample(game) ?? game.examples?.[0]?.position;
  const text = example === undefined ? undefined : formatPosition(game.position, example);
  return text !== undefined && text.length <= MAX_TEXT ? text : undefined;
}

/** The page's requests, each a thin layer over the library. */
export class Jobs implements Handlers {
  private readonly game: Game;
  private readonly limits: Limits;
  private playing: Playing | undefined;

  constructor(game: Game, limits: Limits) {
    this.game = game;
    this.limits = limits;
  }

  private get hasSolution(): boolean {
    return (this.game.solution ?? this.game.part?.solution) !== undefined;
  }

  /** The page asks for search only to leave a `solution` out. Without one, the heap kernels may still serve. */
  private searching<R extends { search: boolean }>(request: R): R & Limits {
    return { ...request, ...this.limits, search: request.search && this.hasSolution };
  }

  describe(): Replies["describe"] {
    const { game } = this;
    return {
      kind: game.kind,
      shape: game.position,
      about: game.about === undefined ? undefined : brief(game.about),
      isSum: game.part !== undefined,
      hasSolution: this.hasSolution,
      hasStart: game.rules.start !== undefined,
      example: exampleOf(game),
    };
  }

  read({ position }: Requests["read"]): unknown {
    return briefState(parsePosition(this.game, position));
  }

  async solve({ position, ...question }: Requests["solve"]): Promise<Replies["solve"]> {
    const answer = await solve(this.game, parsePosition(this.game, position), this.searching(question));
    const { line, lineEnd } = answer;
    return {
      ...answer,
      position: briefState(answer.position),
      text: brief(answer.text),
      grundy: answer.grundy === undefined ? undefined : brief(answer.grundy),
      score: answer.score === undefined ? undefined : brief(answer.score),
      reason: brief(answer.reason),
      moves: answer.moves.map(briefMove),
      line: line?.slice(0, MAX_MOVES).map((move) => ({ ...briefMove(move), player: move.player })),
      lineEnd:
        line && line.length > MAX_MOVES
          ? `The line is cut after ${counted(MAX_MOVES, "turn")}; play goes on.`
          : lineEnd,
    };
  }

  async begin(request: Requests["begin"]): Promise<Replies["begin"]> {
    this.playing = await Playing.begin(this.game, this.searching(request));
    return this.playing.view();
  }

  act({ action }: Requests["act"]): Promise<Replies["act"]> {
    if (!this.playing) throw new InputError("no game is being played. Start a new one.");
    return this.playing.act(action);
  }

  table(request: Requests["table"]): Promise<Replies["table"]> {
    return tableOf(this.game, this.searching(request), this.limits);
  }

  discover(request: Requests["discover"]): Promise<Replies["discover"]> {
    return lawOf(this.game, request, this.limits);
  }

  check(request: Requests["check"]): Promise<Replies["check"]> {
    return checkOf(this.game, request, this.limits);
  }

  async value({ position, ...question }: Requests["value"]): Promise<Replies["value"]> {
    return value(this.game, parsePosition(this.game, position), this.searching(question));
  }
}
