import type { AnswerMove } from "../../../src/engine/answer.js";
import { judge } from "../../../src/engine/judge.js";
import { solve } from "../../../src/engine/solve.js";
import { value } from "../../../src/engine/value.js";
import { Sampler } from "../../../src/explore/sampler.js";
import { writeCases } from "../../../src/io/judge/writer.js";
import { parsePosition } from "../../../src/io/spelling/parse.js";
import { uniform } from "../../../src/rules/draw.js";
import { WhowinsError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import type { Limits } from "../../../src/rules/limits.js";
import type { Player } from "../../../src/rules/players.js";
import { normalize } from "../../../src/rules/positions.js";
import { counted, formatPosition } from "../../../src/rules/print.js";
import { Random } from "../../../src/rules/random.js";
import { hasPromises, namesOf, structureOf } from "../../../src/rules/shapes.js";
import type { StartZ3 } from "../../../src/tasks/prove/session.js";
import { type Job, MAX_MOVES, MAX_TEXT, type Move, type Replies, type Requests } from "../sandbox/protocol.js";
import { brief, briefMove, briefState } from "./brief.js";
import { Playing } from "./playing.js";
import { goneIn, removalsOf } from "./removals.js";
import { checkOf, lawOf, programOf, proofOf, tableOf } from "./studies.js";
import { traitsOf } from "./traits.js";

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

/** A small position to offer when the one in the form does not fit the rules, and a judge's input that holds it. */
function spellings(game: Game, example: unknown): Pick<Replies["describe"], "example" | "exampleInput"> {
  if (example === undefined) return {};
  const ifShort = (text: string): string | undefined => (text.length <= MAX_TEXT ? text : undefined);
  const spelt = { example: ifShort(formatPosition(game.position, example)) };
  try {
    return { ...spelt, exampleInput: ifShort(writeCases(game, [example])) };
  } catch (error) {
    // A fault in `judge` is for the Submit tab to report.
    if (error instanceof WhowinsError) return spelt;
    throw error;
  }
}

/** The page's requests, each a thin layer over the library. */
export class Jobs implements Handlers {
  private readonly game: Game;
  private readonly limits: Limits;
  private readonly startZ3: StartZ3;
  private playing: Playing | undefined;

  constructor(game: Game, limits: Limits, startZ3: StartZ3) {
    this.game = game;
    this.limits = limits;
    this.startZ3 = startZ3;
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
    const example = drawnExample(game) ?? game.examples?.[0]?.position;
    return {
      kind: game.kind,
      shape: game.position,
      about: game.about === undefined ? undefined : brief(game.about),
      isSum: game.part !== undefined,
      hasSolution: this.hasSolution,
      hasStart: game.rules.start !== undefined,
      ...traitsOf(game, example),
      ...spellings(game, example),
    };
  }

  read({ position }: Requests["read"]): unknown {
    return briefState(parsePosition(this.game, position));
  }

  private movesFrom(position: unknown, player: Player, moves: readonly AnswerMove[]): Move[] {
    // What a split has left is no array, and is not traced.
    const removals = Array.isArray(position) ? removalsOf(this.game, { parts: [position], apart: false }, player) : [];
    return moves.map((move) => ({ ...briefMove(move), gone: goneIn(removals, move.to, move.label) }));
  }

  async solve({ position, ...question }: Requests["solve"]): Promise<Replies["solve"]> {
    const answer = await solve(this.game, parsePosition(this.game, position), this.searching(question));
    const { line, lineEnd, first } = answer;
    const start = normalize(this.game.position, answer.position);
    return {
      ...answer,
      position: briefState(answer.position),
      text: brief(answer.text),
      grundy: answer.grundy === undefined ? undefined : brief(answer.grundy),
      score: answer.score === undefined ? undefined : brief(answer.score),
      reason: brief(answer.reason),
      moves: this.movesFrom(start, first, answer.moves),
      line: line?.slice(0, MAX_MOVES).map((move, at) => ({
        ...this.movesFrom(line[at - 1]?.to ?? start, move.player, [move])[0],
        player: move.player,
      })),
      lineEnd:
        line && line.length > MAX_MOVES
          ? `The line is cut after ${counted(MAX_MOVES, "turn")}; play goes on.`
          : lineEnd,
    };
  }

  async play({ opening, record, action }: Requests["play"]): Promise<Replies["play"]> {
    if (action === "look" || this.playing?.turnsMade !== record.length) {
      this.playing = await Playing.resume(this.game, this.searching(opening), record);
    }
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

  prove(request: Requests["prove"]): Promise<Replies["prove"]> {
    return proofOf(this.game, request, this.limits, this.startZ3);
  }

  compile(request: Requests["compile"]): Promise<Replies["compile"]> {
    return programOf(this.game, request, this.limits, this.startZ3);
  }

  async judge({ input, ...question }: Requests["judge"]): Promise<Replies["judge"]> {
    return { output: (await judge(this.game, input, this.searching(question))).output };
  }

  async value({ position, ...question }: Requests["value"]): Promise<Replies["value"]> {
    return value(this.game, parsePosition(this.game, position), this.searching(question));
  }
}
