#!/usr/bin/env node
import { findBuiltIn } from "../node/resolve-game.js";
import type { Command } from "./command.js";
import type { Job } from "./job.js";
import { output, outputFailed } from "./output.js";
import { readCommandLine } from "./program.js";
import { Supervisor } from "./supervisor.js";

/** Users' rules and searches run in a worker, which can be ended. A built-in `solution` needs none. */
async function needsWorker({ game, flags }: Job, command: Command): Promise<boolean> {
  if (!command.takesGame) return command.searches ?? false;
  if (flags.sum || flags.misere || !command.bySolution?.(flags)) return true;
  // A name that is wrong is reported by whoever loads the game.
  const builtIn = await findBuiltIn(game as string).catch(() => undefined);
  return builtIn?.solution === undefined;
}

const onOutputError = (error: Error): void => process.exit(outputFailed(error));
output.on("error", onOutputError);
const asked = await readCommandLine(process.argv.slice(2));
if (typeof asked === "number") {
  process.exitCode = asked;
} else {
  output.off("error", onOutputError);
  const supervisor = new Supervisor(asked.job, asked.command);
  await ((await needsWorker(asked.job, asked.command)) ? supervisor.runInWorker() : supervisor.runHere());
}
