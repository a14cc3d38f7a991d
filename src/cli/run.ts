// Reads the command line, and chooses where its job runs.
import { findBuiltIn } from "../node/resolve-game.js";
import { heapLimit, lacksAddressSpace } from "../node/system-limits.js";
import { Child } from "./child.js";
import type { Command } from "./command.js";
import type { Job } from "./job.js";
import { output, outputFailed } from "./output.js";
import { readCommandLine } from "./program.js";
import { Supervisor } from "./supervisor.js";

/** Users' rules and searches run in a child process, which can always be ended. A built-in `solution` needs none. */
async function needsChild({ game, flags, maxMemory }: Job, command: Command): Promise<boolean> {
  if (!command.takesGame) return command.searches ?? false;
  if (flags.sum || flags.misere || !command.bySolution?.(flags)) return true;
  // Under these limits even a solution could abort this process, or be refused its WebAssembly memory.
  if (heapLimit() < maxMemory || lacksAddressSpace()) return true;
  // A name that is wrong is reported by whoever loads the game.
  const builtIn = await findBuiltIn(game as string).catch(() => undefined);
  return builtIn?.solution === undefined;
}

export async function run(words: readonly string[], started: Child | undefined): Promise<void> {
  const onOutputError = (error: Error): void => process.exit(outputFailed(error));
  output.on("error", onOutputError);
  const asked = await readCommandLine(words);
  if (typeof asked === "number") {
    process.exitCode = asked;
    return started?.end();
  }
  output.off("error", onOutputError);
  const supervisor = new Supervisor(asked.job, asked.command);
  if (await needsChild(asked.job, asked.command)) return supervisor.runIn(started ?? new Child());
  await started?.end();
  await supervisor.runHere();
}
