// What a judge does to a program: deep games, large numbers, and input as it is really saved.
import { describe, expect, it } from "vitest";
import { compile, impartial, int, list, move, multiset, partizan, scored, text, tuple } from "whowins";
import queens from "../../src/games/queens.js";
import { lawAnswerer } from "../../src/tasks/compile/emit.js";
import { writeProgram } from "../../src/tasks/compile/program.js";
import { run, TARGETS } from "./programs.js";

describe.each(TARGETS)("a program for $name", ({ lang, build }) => {
  const searching = async (game, options) => build((await compile(game, { lang, search: true, ...options })).code);
  const byLaw = async (game, law, options = {}) =>
    writeProgram(game, await lawAnswerer(law, game, lang, { draw: "false" }), lang, options);
  const leads = (position) => scored({ position, moves: () => [] });

  it("plays a game that is a million moves deep, and reads past a byte order mark and CRLF", async () => {
    const game = impartial({ position: int({ max: 1000 }), moves: (n) => (n > 0 ? [n - 1] : []) });
    const command = await searching(game);
    expect(run(command, "\ufeff3\r\n1000000\r\n999999\r\n0")).toMatchObject({
      status: 0,
      lines: ["Bob", "Alice", "Bob"],
    });
    expect(run(command, "2\n5\n").status).toBe(1);
  });

  it("leaves a state at its first winning move", async () => {
    const game = impartial({
      position: int({ max: 100 }),
      *moves(n) {
        for (let left = 0; left < n; left++) yield left;
      },
    });
    expect(run(await searching(game, { single: true }), "4000000000000000").lines).toEqual(["Alice"]);
  });

  it("stops where a number would wrap or be rounded", async () => {
    const game = scored({
      position: int({ max: 100 }),
      moves: (n) => (n > 0 ? [move(0, { points: (n * n * n) % 1000 })] : []),
    });
    const command = await searching(game, { single: true });
    expect(run(command, "123456").lines).toEqual([String(123456n ** 3n % 1000n)]);
    expect(run(command, "123456789")).toMatchObject({ status: 1, lines: [] });
  });

  it("keeps the judge's words and the letters as text", async () => {
    const words = { alice: 'Ali"ce\\ ??/ é😀', bob: "*/ %s\\n", draw: "#" };
    const game = partizan({
      position: text('é"\\?', { maxLength: 4 }),
      ending: (s) => (s === "?" ? "draw" : undefined),
      moves: (s) => (s.startsWith("é") || s[0] === "\\" ? [s.slice(1)] : []),
      judge: { words },
    });
    expect(run(await searching(game), '4\né\né\\\né?\n"é\\"?"\n').lines).toEqual([
      words.alice,
      words.bob,
      words.draw,
      words.alice,
    ]);
  });

  it("is exact past 64 bits with no 128-bit type, and past 4,300 digits", async () => {
    const code = await byLaw(leads(list(int())), "product(a) + floor(sum(a) / a[0]) - floorPhi(a[0]) % 1");
    expect(code).not.toContain("__int128");
    const numbers = Array.from({ length: 300 }, (_, at) => 10n ** 18n - BigInt(at));
    const wanted = numbers.reduce((a, b) => a * b) + numbers.reduce((a, b) => a + b) / numbers[0];
    expect(run(await build(code), `1\n300\n${numbers.join(" ")}\n`).lines).toEqual([String(wanted)]);
  });

  it("factors numbers near 10^18", async () => {
    const command = await build(await byLaw(leads(int()), "smallestPrimeFactor(n)"));
    expect(run(command, `3\n${999999937n * 999999893n}\n999999999999999989\n999999999999999999\n`).lines).toEqual([
      "999999893",
      "999999999999999989",
      "3",
    ]);
  });

  it("can be a class that takes one array a field", async () => {
    const { code } = await compile(queens, { lang, search: true, function: "ChessTraining.game" });
    const callers = {
      cpp: '#include <iostream>\nint main() { std::vector<int> x{3, 4}, y{5, 6}; std::string a = ChessTraining().game(x, y), b = ChessTraining().game({1}, {2}); std::cout << a << "\\n" << b << "\\n"; }',
      python: "print(ChessTraining().game([3, 4], [5, 6]))\nprint(ChessTraining().game((1,), (2,)))",
      js: "console.log(new ChessTraining().game([3, 4], [5, 6]));\nconsole.log(new ChessTraining().game([1], [2]));",
    };
    expect(run(await build(`${code}\n${callers[lang]}\n`), "").lines).toEqual(["Alice will win", "Bob will win"]);
  });

  it("can be a function of numbers, text and lists of pairs, by a law", async () => {
    const small = int({ max: 100 });
    const game = leads(tuple({ n: int(), s: text("ab"), pairs: multiset(tuple({ u: small, v: small })) }));
    const code = await byLaw(game, "n + s.length + pairs[0][1]", { function: "lead" });
    const callers = {
      cpp: '#include <iostream>\nint main() { std::vector<std::vector<int>> pairs{{3, 4}, {1, 7}}; std::cout << lead(5000000000LL, std::string("ab"), pairs) << "\\n"; }',
      python: 'print(lead(5000000000, "ab", [[3, 4], [1, 7]]))',
      js: 'console.log(lead(5000000000, "ab", [[3, 4], [1, 7]]));',
    };
    expect(run(await build(`${code}\n${callers[lang]}\n`), "").lines).toEqual(["5000000009"]);
  });
});
