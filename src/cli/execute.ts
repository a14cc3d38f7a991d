// Runs a job on the current thread: loads its game, and gives the command its context.
import { variablesAround } from "../node/closures.js";
import { describeFault } from "../node/faults.js";
import { resolveGame } from "../node/resolve-game.js";
import { WhowinsError } from "../rules/errors.js";
import { type Game, misere, sumOf } from "../rules/game.js";
import type { Limits } from "../rules/limits.js";
import { toJson } from "../rules/print.js";
import type { Command, Context } from "./command.js";
import { importCommand } from "./import-command.js";
import { readBytes, readLines } from "./input.js";
import { type Host, INTERRUPTED, type Job, type Outcome } from "./job.js";
import { tableMemory, tidier } from "./memory.js";
import { createStyle, render, visible } from "./terminal.js";

function createContext(job: Job, command: Command, host: Host, interrupt: AbortController): Context {
  const json = job.flags.json === true;
  const style = createStyle(job.colour);
  const print = (text = ""): void => host.write(`${render(text, style)}\n`);
  const eachAnswer = command.clock === "each answer";
  const tidy = tidier(job.maxMemory);
  const note = (text: string): void => host.note(`${visible(text)}\n`);
  const warned = new Set<string>();
  const limits: Limits = {
    // One budget serves all the answers, so the supervisor alone can time each of them.
    timeout: eachAnswer || job.timeout === Infinity ? undefined : job.timeout,
    maxMemory: tableMemory(job.maxMemory),
    compile: job.flags.noCompile !== true,
    wholeMemory: job.maxMemory,
    signal: interrupt.signal,
    onProgress(progress): void {
      host.progress(progress);
      tidy();
    },
    onWarning(warning): void {
      if (!warned.has(warning)) note(`whowins: warning: ${warning}`);
      warned.add(warning);
    },
  };
  return {
    args: job.args,
    flags: { ...job.flags, json },
    limits,
    style,
    columns: job.columns,
    inputIsTerminal: job.inputIsTerminal,
    print,
    write: (text) => host.write(text),
    report: (result, text) => print(json ? toJson(result) : text()),
    note,
    drain: () => host.drain(),
    readBytes: (file) => readBytes(host, file),
    async *lines(): AsyncGenerator<string, void> {
      for await (const line of readLines(host)) {
        if (eachAnswer) host.nextAnswer();
        yield line;
      }
    },
    catchInterrupt(): AbortSignal {
      host.interrupted().then(() => interrupt.abort());
      return interrupt.signal;
    },
    ownChild(pid: number): () => void {
      host.ownChild(pid, true);
      return () => host.ownChild(pid, false);
    },
  };
}

/** How an exception ends the command. One that is no WhowinsError is a fault in whowins, so it keeps its stack. */
export function outcomeOf(error: unknown, game?: Game): Outcome {
  if (error instanceof WhowinsError) return { code: error.exitCode, error: describeFault(error, game) };
  return { code: 70, error: `internal error: ${error instanceof Error ? error.stack : String(error)}` };
}

export async function execute(job: Job, host: Host): Promise<Outcome> {
  const interrupt = new AbortController();
  let game: Game | undefined;
  try {
    const command = await importCommand(job.command);
    let exit: unknown;
    if (command.takesGame) {
      game = await resolveGame(job.game as string);
      if (job.flags.sum) game = sumOf(game) as Game;
      if (job.flags.misere) game = misere(game);
      game = { ...game, variablesAround };
      const gameWords = [
        job.game as string,
        ...["sum", "misere"].flatMap((name) => (job.flags[name] ? [`--${name}`] : [])),
      ];
      host.loaded();
      exit = await command.run({ ...createContext(job, command, host, interrupt), game, gameWords });
    } else {
      host.loaded();
      exit = await command.run(createContext(job, command, host, interrupt));
    }
    return { code: interrupt.signal.aborted ? INTERRUPTED : Number(exit ?? 0) };
  } catch (error) {
    return interrupt.signal.aborted && error === interrupt.signal.reason
      ? { code: INTERRUPTED }
      : outcomeOf(error, game);
  }
}
