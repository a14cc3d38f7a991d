// `play` on a terminal or in a pipe.
import { Adviser } from "../engine/adviser.js";
import { answerMove, choices } from "../engine/answer-move.js";
import { Match } from "../engine/match.js";
import { plainSpaces } from "../io/text.js";
import { InputError, LimitError } from "../rules/errors.js";
import { Budget } from "../rules/limits.js";
import { NAMES, opponent, type Player } from "../rules/players.js";
import { formatState, present, type Turn, turnKey } from "../rules/referee.js";
import { verdictOf } from "./answer-text.js";
import type { GameContext } from "./command.js";
import { moveRows, moveWords, oneLine, positionLines } from "./moves-text.js";

const HELP = `Type a move's number, its words, or the position after it. A number in the list is always the move's number;
"to 3" is the position 3. Also: hint, undo, more (a longer list), help, quit.`;

export interface PlaySettings {
  readonly person: Player;
  readonly first: Player;
  /** How many moves to list. */
  readonly moves: number;
  readonly search: boolean;
}

type Surroundings = Omit<GameContext, "flags">;

const sentence = (text: string): string => `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;

class Session {
  private readonly context: Surroundings;
  private readonly match: Match;
  private readonly settings: PlaySettings;
  private readonly input: AsyncGenerator<string, void>;
  /** The moves that have a number. */
  private listed: Turn[] = [];

  constructor(context: Surroundings, match: Match, settings: PlaySettings) {
    this.context = context;
    this.match = match;
    this.settings = settings;
    this.input = context.lines();
  }

  async run(): Promise<void> {
    const { match, settings } = this;
    const { print, style } = this.context;
    print(`You are ${NAMES[settings.person]}. Type a move's number or the next position; or hint, undo, help, quit.`);
    this.showPosition();
    while (!match.ending) {
      if (match.mover !== settings.person) await this.play(await match.best());
      else if (!(await this.personsTurn())) return print("The game is left unfinished.");
    }
    print(match.ending.why);
    print(style.bold(verdictOf(match.ending.winner)));
  }

  private showPosition(): void {
    const { context, match } = this;
    const { game, print } = context;
    const last = match.history.at(-1);
    const here = { to: present(game, match.state), text: formatState(game, match.state) };
    print(positionLines(context, here, last && present(game, last.from)).join("\n"));
    if (game.kind === "scored") print(`Points: Alice ${match.points.alice}, Bob ${match.points.bob}`);
  }

  private async play(turn: Turn): Promise<void> {
    const { game, print, style, drain } = this.context;
    const { mover } = this.match;
    print(`\n${style.bold(`${NAMES[mover]}:`)} ${moveWords(answerMove(game, mover, turn))}`);
    await this.match.play(turn);
    this.showPosition();
    await drain();
  }

  private async listMoves(count: number): Promise<void> {
    const { game, print } = this.context;
    const { turns, cut } = await this.match.options(count);
    this.listed = turns;
    const entries = choices(game, this.match.mover, turns).map((move, index) => ({
      move,
      from: undefined,
      before: [`${index + 1}.`],
    }));
    print(cut ? "Some of your moves (for another, type the next position, or more):" : "Your moves:");
    for (const row of moveRows(entries)) print(row);
  }

  /** Reads until the person has moved or undone a move. False when they leave. */
  private async personsTurn(): Promise<boolean> {
    const { print, write, inputIsTerminal } = this.context;
    await this.listMoves(this.settings.moves);
    for (;;) {
      if (inputIsTerminal) write("> ");
      const { done, value } = await this.input.next();
      if (done && inputIsTerminal) print();
      if (done) return false;
      const entry = plainSpaces(value).trim();
      if (entry === "") continue;
      if (!inputIsTerminal) print(`> ${oneLine(entry)}`);
      if (/^(quit|exit)$/i.test(entry)) return false;
      try {
        if (await this.obey(entry)) return true;
      } catch (error) {
        if (!(error instanceof InputError || error instanceof LimitError)) throw error;
        print(`${sentence(error.message)} Try again, or type help.`);
      }
    }
  }

  /** Whether the entry changed the position. */
  private async obey(entry: string): Promise<boolean> {
    switch (entry.toLowerCase()) {
      case "help":
      case "?":
        this.context.print(HELP);
        return false;
      case "more":
        await this.listMoves(Math.max(4 * this.listed.length, this.settings.moves));
        return false;
      case "hint":
        await this.hint();
        return false;
      case "undo":
        if (!this.match.undo(this.settings.person)) throw new InputError("there is no move of yours to undo");
        this.context.print("\nYour last move is taken back.");
        this.showPosition();
        return true;
      default:
        await this.play(await this.chosen(entry));
        return true;
    }
  }

  private async chosen(entry: string): Promise<Turn> {
    const { listed, match } = this;
    if (!/^\d+\.?$/.test(entry)) return match.find(entry).catch((error) => this.findAfterTo(entry, error));
    try {
      return listed[Number(entry) - 1] ?? (await match.find(entry));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `the moves are numbered 1 to ${listed.length}, and no legal move leads to ${oneLine(entry)}`,
      );
    }
  }

  /** "to" may also begin a label, so it is dropped only when the whole entry names no move. */
  private findAfterTo(entry: string, error: unknown): Promise<Turn> {
    const position = /^to\s+(.*)/i.exec(entry)?.[1];
    if (position === undefined || !(error instanceof InputError)) throw error;
    return this.match.find(position);
  }

  private async hint(): Promise<void> {
    const { game, print } = this.context;
    const { person } = this.settings;
    const { turn, winner, score } = await this.match.hint();
    // A move that is not in the list gets the next number, since its position may be too long to type.
    const number = this.listed.findIndex((listed) => turnKey(listed) === turnKey(turn)) + 1 || this.listed.push(turn);
    const move = answerMove(game, person, turn);
    const outlook =
      score !== undefined
        ? `With best play Alice's lead will be ${score}. A best move is`
        : winner === opponent(person)
          ? "You lose against best play. To hold out, play"
          : `You can ${winner === "draw" ? "hold the draw" : "win"}. Play`;
    print(`Hint: ${outlook} move ${number}: ${moveWords(move)}, which leaves ${oneLine(move.text)}`);
  }
}

export async function playMatch(context: Surroundings, position: unknown, settings: PlaySettings): Promise<void> {
  const adviser = new Adviser(context.game, new Budget(context.limits), settings);
  await new Session(context, await Match.start(adviser, position, settings.first), settings).run();
}
