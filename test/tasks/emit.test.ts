import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { grid, impartial, int, list, multiset, partizan, scored, sumOf, text, tuple } from "whowins";
import buddyNim from "../../src/games/buddy-nim.js";
import queens from "../../src/games/queens.js";
import { writeCases } from "../../src/io/judge/writer.js";
import { LawError } from "../../src/lang/errors.js";
import { compileLaw } from "../../src/lang/evaluate.js";
import { parseLaw } from "../../src/lang/law.js";
import { printExpr } from "../../src/lang/print.js";
import { program } from "../../src/node/program.js";
import { normalize } from "../../src/rules/positions.js";
import { Random } from "../../src/rules/random.js";
import { check } from "../../src/tasks/check/check.js";
import { emit } from "../../src/tasks/compile/emit.js";
import { CALLABLE, LawMaker, randomCase, SEARCHES, SHAPE } from "../lang/random-laws.js";

const has = (tool) => spawnSync(tool, ["--version"]).status === 0;
const LANGUAGES = [...(has("g++") ? ["cpp"] : []), ...(has("python3") ? ["python"] : [])];
/** LAW_SEED=5 npx vitest run test/tasks/emit tries other laws, and more of them. */
const THOROUGH = process.env.LAW_SEED !== undefined;
const QUEENS = "a.some(([x, y]) => x == 0 || y == 0 || x == y) || xor(a.map((q) => grundy(q))) != 0";

const folder = mkdtempSync(join(tmpdir(), "whowins-emit-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;

/** The shell command that runs the emitted program. Any overflow in C++ is a crash. */
async function build(law, game, language, options = {}) {
  const file = join(folder, `law${files++}.${language === "cpp" ? "cpp" : "py"}`);
  writeFileSync(file, await emit(law, game, language, options));
  if (language === "python") return `python3 ${file}`;
  execFileSync("g++", [
    "-std=c++17",
    "-Wall",
    "-Werror",
    "-ftrapv",
    "-D_GLIBCXX_ASSERTIONS",
    "-o",
    `${file}.out`,
    file,
  ]);
  return `${file}.out`;
}

async function load(law, game) {
  return new Function(`${(await emit(law, game, "js")).replace("export default", "const law =")}; return law;`)();
}

function run(command, game, positions) {
  const { stdout, stderr, status } = spawnSync(command, {
    shell: true,
    input: writeCases(game, positions),
    encoding: "utf8",
  });
  return { status, stderr, lines: stdout.split("\n").slice(0, -1) };
}

const leads = (position) => scored({ position, moves: () => [] });

describe("on random laws, emitted code agrees with the evaluator", () => {
  const random = new Random(Number(process.env.LAW_SEED ?? 1));
  const maker = new LawMaker(random);
  const game = leads(SHAPE);
  const ids = CALLABLE;
  const laws = [...ids.map((id) => maker.around(id, 0)), ...SEARCHES];
  for (let count = 0; count < (THOROUGH ? 100 : 8); count++) {
    laws.push(maker.around(random.pick(ids), 2), `0 + (${maker.make("int", 3, [])})`);
  }

  const cases = laws.flatMap((law) => {
    const parsed = parseLaw(law, SHAPE);
    const evaluate = compileLaw(parsed);
    return Array.from({ length: 12 }, () => randomCase(random, 0)).flatMap((position) => {
      try {
        return [{ law, position, value: evaluate(normalize(SHAPE, position)) }];
      } catch (error) {
        if (!(error instanceof LawError)) throw error;
        return error.tooLarge ? [] : [{ law, position, value: undefined }];
      }
    });
  });

  async function expectAgreement(language, chosen) {
    const all = `${chosen.map((law, which) => `which == ${which} ? ${law}`).join(" : ")} : 0`;
    const command = await build(all, game, language);
    const own = cases.filter(({ law }) => chosen.includes(law));
    const positionOf = ({ law, position }) => position.with(0, chosen.indexOf(law));
    const valued = own.filter(({ value }) => value !== undefined);
    const { lines, stderr } = run(command, game, valued.map(positionOf));
    for (const [index, one] of valued.entries())
      expect(lines[index], `${one.law} at ${one.position} ${stderr}`).toBe(String(one.value));
    const faults = [...new Map(own.filter(({ value }) => value === undefined).map((one) => [one.law, one])).values()];
    for (const one of faults.slice(0, language === "cpp" ? 99 : 2))
      expect(run(command, game, [positionOf(one)]).status, one.law).toBe(1);
  }

  it("in JavaScript, and once printed and read again", async () => {
    for (const law of laws) {
      const emitted = await load(law, game);
      const reread = compileLaw(parseLaw(printExpr(parseLaw(law, SHAPE).expr), SHAPE));
      for (const { position, value } of cases.filter((one) => one.law === law)) {
        if (value === undefined) expect(() => emitted(position), law).toThrow();
        else
          expect([emitted(position), reread(normalize(SHAPE, position))], `${law} at ${position}`).toEqual([
            value,
            value,
          ]);
      }
    }
  });

  it.skipIf(!LANGUAGES.includes("python"))("in Python", () => expectAgreement("python", laws));

  it.skipIf(!LANGUAGES.includes("cpp")).each(["using Int = long long", "class Int"])("in C++, %s", async (integer) => {
    const chosen = [];
    for (const law of laws) if ((await emit(law, game, "cpp")).includes(integer)) chosen.push(law);
    expect(chosen.length).toBeGreaterThan(3);
    // Each helper must also work on the wider kinds of integer.
    await expectAgreement(
      "cpp",
      THOROUGH ? [...new Set([...chosen, ...(integer.includes("long") ? [] : laws.slice(0, ids.length))])] : chosen,
    );
  });
});

describe.each(LANGUAGES)("a whole program in %s", (language) => {
  const passes = async (game, law, options) => {
    const command = program(await build(law, game, language, options));
    const { single, to, length } = options;
    const result = await check(game, { program: command, single, to, length, timeout: 60, programTimeout: 60 });
    expect(result).toMatchObject({ holds: true, complete: true });
  };

  it("reads braces and holds the table of queens", () => passes(queens, QUEENS, { to: 5, length: 2 }));

  it("reads lengths first", () =>
    passes(buddyNim, "!same(a.filter((v) => v > 0), b.filter((v) => v > 0))", { to: 3, length: 2 }));

  it("reads one grid of any letters, and prints draws", async () => {
    const game = partizan({
      position: grid("é□"),
      ending: ([row]) => (row[0] === "é" ? "alice" : row.length === 1 ? "draw" : "bob"),
      moves: () => [],
    });
    const command = await build('s[0][0] == "é"', game, language, { single: true, draw: "s[0].length == 1" });
    const answer = (input) => execFileSync("sh", ["-c", command], { input, encoding: "utf8" });
    expect(["1 2\né□\n", "2 1\n□\né\n", "1 2\n□é\n"].map(answer)).toEqual(["Alice\n", "Draw\n", "Bob\n"]);
  });
});

describe("a JavaScript module", () => {
  it("takes a multiset in any order, and gives a bigint only past 2^53", async () => {
    const lead = await load("a[0] * a[1]", leads(multiset(int())));
    expect([lead([9, 2, 3]), lead([10n ** 18n, 10n ** 18n])]).toEqual([6, 10n ** 36n]);
  });

  it("holds only the helpers that it needs", async () => {
    const code = await emit(
      "floor(x / 2) > floor(y / 2)",
      impartial({ position: tuple({ x: int(), y: int() }), moves: () => [] }),
      "js",
    );
    expect(code.match(/function \w+/g)).toEqual(["function exact", "function byLaw", "function aliceWins"]);
  });

  it("counts multiplicities in a long list without a pass for each item", async () => {
    const law = "a.every((v) => a.filter((w) => w == v).length % 2 == 0 && v <= max(a))";
    const game = impartial({ position: list(int()), moves: () => [] });
    expect(await emit(law, game, "js")).toMatch(
      /sortedA = sorted\(a\);\n.*for \(const v of a\) {\n.*countEqual\(sortedA, v\)/s,
    );
  });

  it("tables the parts of a sum that are not numbers", async () => {
    const row = impartial({
      position: text("ab", { maxLength: 3 }),
      moves: (s) => [...s].flatMap((c, i) => (c === "a" ? [s.slice(0, i)] : [])),
    });
    const wins = await load("xor(a.map(grundy))", sumOf(row));
    expect([wins(["aba", "aa"]), wins(["aaa", "ab"])]).toEqual([false, true]);
  });
});

it("refuses a table for an unbounded part, and warns of one that stops short", async () => {
  const nim = sumOf(impartial({ position: int(), moves: (n) => (n > 0 ? [n - 1] : []) }));
  await expect(emit("xor(a.map(grundy))", nim, "js")).rejects.toThrow(/must be bounded/);
  const warnings = [];
  await emit(QUEENS, queens, "js", { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining("up to 99")]);
});

it("keeps a field `phi` apart from the golden ratio in the comment", async () => {
  const game = impartial({ position: tuple({ x: int(), phi: int() }), moves: () => [] });
  expect(await emit("floorPhi(x) > phi", game, "js")).toContain("Alice wins when floor(x * (1 + sqrt(5)) / 2) > phi");
});
