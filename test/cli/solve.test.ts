import { expect, test } from "vitest";
import { folderWith, start, whowins, whowinsJson } from "./run.js";

test("the answer gives the winner, the reason, the position and the line", async () => {
  const { stdout, stderr, code } = await whowins(["solve", "coins", "4", "11", "--line"]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^Bob wins\.\n.*\nPosition: \(4, 11\)\n/);
  expect(stdout).toMatch(/Alice: +take 2 +leaves \(2, 11\)\n.*Bob: +take 2 +leaves \(2, 9\)/);
  expect(stdout).toContain("Alice cannot move");
});

test("flags reach the engine", async () => {
  const solve = (words: string) => whowinsJson(["solve", ...words.split(" ")]);
  expect(await solve("subtract:2,3,5 --sum 2 7 --moves 1")).toMatchObject({
    winner: "alice",
    moves: [{}],
    movesCut: true,
  });
  expect(await solve("nim 1 1 --misere --first bob --winner-only")).toMatchObject({ winner: "bob", moves: [] });
  expect(await solve("coins 5 2 --search --all-moves")).toMatchObject({
    method: "outcome search",
    allMoves: [{}, {}, {}],
  });
});

test("integers past 2^53 stay exact in JSON", async () => {
  const { stdout } = await whowins(["solve", "coins", "9007199254740994", "9007199254740993", "--json"]);
  expect(stdout).toContain('"position":[9007199254740994,9007199254740993]');
  expect(stdout).toContain('"winner":"alice"');
});

test("a claim answers at any size, and a wrong one is exit 1", async () => {
  const args = ["solve", "test/fixtures/rules/coins.ts", "1e18", "7", "--claim"];
  expect(await whowinsJson([...args, "floor(x / 2) > floor(y / 2)"])).toMatchObject({
    winner: "alice",
    status: "tested",
  });
  expect(await whowins([...args, "x > y"])).toMatchObject({ code: 1, stdout: "" });
});

test("a position may start with a dash, and users' text cannot steer the terminal", async () => {
  const cwd = folderWith({
    "signs.ts": `import { impartial, move, text } from "whowins";
      export default impartial({ position: text("+-"), moves(s) {
        console.log("chatter");
        return s ? [move(s.slice(1), { label: "\\x1b[2Jdrop" })] : [];
      } });`,
  });
  const { stdout, stderr } = await whowins(["solve", "signs.ts", "-+-"], { cwd });
  expect(stdout).toContain("Position: -+-");
  expect(stdout).toContain("\\u001b[2Jdrop");
  expect(stdout).not.toContain("chatter");
  expect(stderr).toContain("chatter");
});

test("a board is drawn with the move's cells in brackets", async () => {
  const cwd = folderWith({
    "fill.ts": `import { grid, impartial, withCells } from "whowins";
      export default impartial({ position: grid(".#"), moves: (b) => (b[1][0] === "." ? [withCells(b, "#", [1, 0])] : []) });`,
  });
  expect((await whowins(["solve", "fill.ts", "2x2"], { cwd })).stdout).toContain("    1  2\n  1 .  .\n  2[#] .\n");
});

test("a bad line of a batch gets an error in its place", async () => {
  const input = Buffer.from("\ufeff2 7\r\n\r\n2.5 1\r\nx\u00a0= 9, y = 1", "utf16le");
  const { stdout, code } = await whowins(["solve", "coins", "--batch", "--json"], { input });
  const results = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results).toMatchObject([
    { winner: "bob" },
    { error: expect.stringMatching(/^line 3: /) },
    { winner: "alice" },
  ]);
  expect(code).toBe(2);
});

test("a batch answers each line before the next is written", async () => {
  const { child, printed, ended } = start(["solve", "kayles", "--batch"]);
  child.stdin.write("0\n");
  await printed("stdout", /0: Bob wins/);
  child.stdin.end("5\n");
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining("5: Alice wins") });
});

test("large output arrives whole, and a closed pipe ends quietly", async () => {
  const input = "1000 7\n".repeat(8000);
  expect((await whowins(["solve", "coins", "--batch"], { input })).stdout).toBe(
    "(1000, 7): Alice wins.\n".repeat(8000),
  );
  const { child, printed, ended } = start(["solve", "coins", "--batch", "--search", "--json"]);
  child.stdin.write("2 7\n");
  await printed("stdout", /bob/);
  child.stdout.destroy();
  child.stdin.write("2 7\n");
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
});

test("judge prints the judge's output, or none at all", async () => {
  const cwd = folderWith({ "in.txt": "2\r\n3 1\r\n1 1 1\r\n3\r\n1 1\r\n1\r\n1\r\n" });
  expect(await whowins(["judge", "buddy-nim", "in.txt"], { cwd })).toMatchObject({ code: 0, stdout: "Alice\nBob\n" });
  expect(await whowinsJson(["judge", "row-ends", "--single"], { input: "4 3 9 1 2" })).toMatchObject({
    cases: [{ score: 7 }],
  });
  expect(await whowins(["judge", "buddy-nim"], { input: "2\n1 1\n1\n1\n1 1\n1" })).toMatchObject({
    code: 2,
    stdout: "",
  });
});

test("a line says when it may not be the best, and only then", async () => {
  const doubt = /a quicker win or a longer defence may exist/;
  expect((await whowins(["solve", "wythoff", "20000", "32361", "--line"])).stdout).toMatch(doubt);
  expect((await whowins(["solve", "wythoff", "6", "10", "--line"])).stdout).not.toMatch(doubt);
  expect((await whowins(["solve", "coins", "3000", "30000", "--line"])).stdout).not.toMatch(doubt);
});

test("points past 2^53 are printed", async () => {
  const { stdout } = await whowins(["solve", "row-ends", "1e20", "3", "1e21", "--line"]);
  expect(stdout).toContain("(+1,000,000,000,000,000,000,000 points)");
});
