// The jobs about a whole game: its table, its law and a claim.

import { table, tabled } from "../../../src/engine/table.js";
import { coordinate, regionOf } from "../../../src/io/table/region.js";
import { InputError, LimitError } from "../../../src/rules/errors.js";
import type { Game } from "../../../src/rules/game.js";
import type { Limits } from "../../../src/rules/limits.js";
import { counted, formatPart } from "../../../src/rules/print.js";
import { check } from "../../../src/tasks/check/check.js";
import { describeCounterexample, describePass } from "../../../src/tasks/check/summary.js";
import { emit, type Language } from "../../../src/tasks/compile/emit.js";
import { discover } from "../../../src/tasks/discover/discover.js";
import { describeDiscovery, emitOptionsOf, linesOfLaw } from "../../../src/tasks/discover/report.js";
import type { DiscoverResult } from "../../../src/tasks/discover/result.js";
import { MAX_ROWS, type Replies, type Requests } from "../sandbox/protocol.js";
import { brief, briefState } from "./brief.js";

export async function tableOf(whole: Game, request: Requests["table"], limits: Limits): Promise<Replies["table"]> {
  const options = { ...request, ...limits, part: request.part && whole.part !== undefined };
  const game = tabled(whole, options);
  const { count, axes } = regionOf(game.position, options);
  if (count > MAX_ROWS) {
    const asked = count < 1e15 ? counted(count, "row") : "more than 10^15 rows";
    const limit = MAX_ROWS.toLocaleString("en");
    throw new LimitError(
      "size",
      `the table would have ${asked}, and the page shows ${limit}. \`whowins table\` makes more.`,
    );
  }
  const { rows = [], positions, alice, bob, draw, period, preperiod } = await table(whole, options);
  const [won, lost, drawn] = [alice, bob, draw].map((wins) => wins.toLocaleString("en"));
  const outcomes = `With Alice to move, she wins ${won} and Bob ${lost}${draw ? `; ${drawn} are drawn` : ""}.`;
  const repeats = period === null ? "" : ` The values are proved to repeat with period ${period}, from ${preperiod}.`;
  return {
    axes: axes.length <= 2 ? axes.map(({ name }) => brief(name)) : [],
    summary: `${counted(positions, "position")}. ${outcomes}${repeats}`,
    rows: rows.map(({ position, winner, grundy, score }) => ({
      position: axes.slice(0, 2).map((axis) => coordinate(axis, position)),
      text: brief(formatPart(game.position, position)),
      winner,
      grundy: grundy === undefined ? undefined : Number(grundy),
      score: score === undefined ? undefined : Number(score),
    })),
  };
}

type Discovery = Replies["discover"];

/** The law in each language, or why it cannot be written in one. The law stands either way. */
async function codeOf(game: Game, law: string, result: DiscoverResult, limits: Limits): Promise<Discovery["code"]> {
  async function write(language: Language): Promise<NonNullable<Discovery["code"]>[Language]> {
    let note: string | undefined;
    const onWarning = (warning: string): void => {
      note = brief(warning);
    };
    try {
      const options = { ...limits, ...emitOptionsOf(result, language), onWarning };
      return { text: await emit(law, game, language, options), note };
    } catch (error) {
      if (error instanceof InputError || error instanceof LimitError) return { note: brief(error.message) };
      throw error;
    }
  }
  return { js: await write("js"), cpp: await write("cpp"), python: await write("python") };
}

export async function lawOf(game: Game, { seconds }: Requests["discover"], limits: Limits): Promise<Discovery> {
  const result = await discover(game, { ...limits, timeout: seconds });
  const { law, status } = result;
  const lines = describeDiscovery(game, result).map(brief);
  if (law === null) return { status, notes: lines };
  const cases = linesOfLaw(law, game.position)?.join("\n");
  return { law, cases, status, notes: lines.slice(1), code: await codeOf(game, law, result, limits) };
}

export async function checkOf(game: Game, request: Requests["check"], limits: Limits): Promise<Replies["check"]> {
  const { seconds, ...question } = request;
  const result = await check(game, { ...question, ...limits, timeout: seconds, onWarning: undefined });
  const { holds, counterexample, warnings, part } = result;
  const lines = counterexample
    ? describeCounterexample(result, counterexample, "claim")
    : describePass(result, "claim");
  return {
    holds,
    notes: [...lines, ...warnings].map(brief),
    counterexample: counterexample
      ? {
          position: briefState(part ? [counterexample.position] : counterexample.position),
          text: brief(counterexample.text),
        }
      : undefined,
  };
}
