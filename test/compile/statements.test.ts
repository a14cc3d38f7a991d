// A statement's own format and answer, by `judge`, by `generate` and by programs.
import { describe, expect, it } from "vitest";
import { compile, generate, judge } from "whowins";
import { writeCases } from "../../src/io/judge/writer.js";
import { run, TARGETS } from "./programs.js";
import { STATEMENTS } from "./statements.js";

describe.each(Object.entries(STATEMENTS))("%s", (_, { game, output }) => {
  const made = generate(game, { count: 30, to: 12, length: 7 });
  async function inputs() {
    const positions = (await made).cases.map(({ position }) => position);
    return (game.judge.single ? positions.slice(-6).map((position) => [position]) : [positions]).map((own) => ({
      input: writeCases(game, own),
      expected: own.map((position) => `${output(position)}\n`).join(""),
    }));
  }

  it("is answered by judge and by generate", async () => {
    for (const { input, expected } of await inputs()) {
      for (const compile of [true, false]) expect((await judge(game, input, { compile })).output).toBe(expected);
    }
    for (const { position, answer } of (await made).cases)
      expect(answer).toBe(game.judge.answer && String(output(position)));
  });

  it.each(TARGETS)("is answered by a program for $name", async ({ lang, build }) => {
    const command = await build((await compile(game, { lang, search: true })).code);
    for (const { input, expected } of await inputs()) {
      expect(run(command, input)).toEqual({ status: 0, stderr: "", lines: expected.split("\n").slice(0, -1) });
    }
  });
});
