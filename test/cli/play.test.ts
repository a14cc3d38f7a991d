import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { folderWith, start, whowins } from "./run.js";

async function play(words: string, entries: string[], cwd?: string) {
  const { stdout, stderr, code } = await whowins(["play", ...words.split(" ")], { input: entries.join("\r\n"), cwd });
  expect([code, stderr]).toEqual([0, ""]);
  return stdout;
}

test("wrong entries are explained, and hint and undo work", async () => {
  const said = await play("nim 1 2", ["undo", "99", "7 7", "what", "0 2", "1 1"]);
  expect(said).toContain("There is no move of yours to undo.");
  expect(said).toContain("numbered 1 to 3");
  expect(said).toContain("No legal move leads to 7 7.");
  expect(said).toMatch(/\nAlice cannot move\.\nBob wins\.\n$/);
  const again = await play("nim 2 3", ["1 3", "UNDO", "hint", "2 2", "quit", "1"]);
  expect(again).toMatch(/taken back\.\nPosition: 2 3\n/);
  expect(again).toMatch(/Hint: You can win\..*leaves 2 2\n/);
  expect(again).toMatch(/> quit\nThe game is left unfinished\.\n$/);
});

test("large piles are played by the solution, and the end of input ends the game", async () => {
  const said = await play("nim 1e18 999999999999 --second", ["12345 999999999999"]);
  expect(said).toContain("Position: 999999999999 999999999999");
  expect(said).toMatch(/Position: 12345 12345\n.*unfinished\.\n$/s);
});

test("a number is a move's number, and `to` makes it a position", async () => {
  expect(await play("subtract:1,2,3 4", ["1"])).toMatch(/Alice: .*\nPosition: 3\n/);
  expect(await play("subtract:1,2,3 4", ["to 1"])).toMatch(/Alice: .*\nPosition: 1\n/);
});

test("a scored game and a drawn game end", async () => {
  expect(await play("row-ends 3 9 1 2 --first bob --second", ["2", "1"])).toMatch(/Alice 4, Bob 11\n.*\nBob wins\.\n$/);
  const cwd = folderWith({
    "ring.ts":
      'import { impartial, int } from "whowins";\nexport default impartial({ position: int(), moves: (n) => [1 - n] });',
  });
  expect(await play("ring.ts 0", ["1", "1", "1"], cwd)).toMatch(/\nDraw\.\n$/);
});

test("the time that a person takes to think is not counted", async () => {
  const { child, printed, ended } = start(["play", "nim", "1", "--timeout", "3"]);
  await printed("stdout", /Your moves/);
  await setTimeout(3200);
  child.stdin.end("1\n");
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/Alice wins\.\n$/) });
});
