// `solve --batch`: a result for each line as it arrives, on one table.
import { Adviser } from "../engine/adviser.js";
import type { SolveOptions } from "../engine/answer.js";
import { answer } from "../engine/solve.js";
import { parsePosition } from "../io/spelling/parse.js";
import { describeFault } from "../node/faults.js";
import { InputError, LimitError, WhowinsError } from "../rules/errors.js";
import { Budget } from "../rules/limits.js";
import { counted } from "../rules/print.js";
import { answerLine } from "./answer-text.js";
import { errorLine, isBlank } from "./batch-rest.js";
import type { Exit, GameContext } from "./command.js";
import { collectGarbage } from "./memory.js";

const DRAIN_EVERY = 256;

export async function solveBatch(context: Omit<GameContext, "flags">, options: SolveOptions): Promise<Exit> {
  const { game, report } = context;
  const whole = new Budget(options);
  const newTable = (): Adviser =>
    new Adviser(game, new Budget({ ...options, timeout: Math.max(whole.secondsLeft, 1e-9) }), options);
  let adviser: Adviser | undefined;
  let [number, failed, code] = [0, 0, 3];
  let firstFault = "";
  let outOfMemory = false;
  for await (const line of context.lines()) {
    if (++number % DRAIN_EVERY === 0) await context.drain();
    if (isBlank(line)) continue;
    if (!adviser && outOfMemory) collectGarbage();
    adviser ??= newTable();
    try {
      const result = await answer(adviser, parsePosition(game, line), options);
      report(result, () => answerLine(result));
    } catch (error) {
      if (!(error instanceof WhowinsError) || (error instanceof LimitError && error.limit === "time")) throw error;
      const message = `line ${number}: ${describeFault(error, game)}`;
      report({ error: message }, () => errorLine(message));
      if (failed++ === 0) firstFault = message;
      outOfMemory = error instanceof LimitError && error.limit === "memory";
      code = Math.min(code, error.exitCode);
      // A table that is full, or was left in the middle of a search, must not cost the next lines their answers.
      if (!(error instanceof InputError)) adviser = undefined;
    }
  }
  if (failed === 0) return 0;
  context.note(`whowins: ${failed > 1 ? `${counted(failed, "line")} got no answer. The first is ` : ""}${firstFault}`);
  return code as Exit;
}
