import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { savePackage } from "../../src/node/package-folder.js";
import { run, TARGETS } from "../compile/programs.js";
import { folderWith, whowins } from "./run.js";

const CPP = TARGETS.find(({ lang }) => lang === "cpp");
const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

test.runIf(CPP).each([
  ["coins", ["--to", "1e18", "--claim", "floor(x / 2) > floor(y / 2)"], "1\n1000000000000000001 0\n"],
  [
    "buddy-nim",
    ["--to", "1e9", "--length", "4", "--per-file", "3", "--total-length", "7"].concat(
      "--claim",
      "!same(a.filter((v) => v > 0), b.filter((v) => v > 0))",
    ),
    "2\n4 0\n1 1 1 1\n\n0 4\n\n1 1 1 1\n",
  ],
  ["queens", ["--to", "99", "--length", "50", "--search"], "{1,100}\n{2,3}\n"],
])("the package of %s passes its own validator and solution", async (name, flags, outsideLimits) => {
  const cwd = folderWith();
  expect((await whowins(["generate", name, "--package", "p", ...flags], { cwd })).code).toBe(0);
  const read = (path) => readFileSync(join(cwd, "p", path), "utf8");
  const [validator, solution] = await Promise.all(
    ["input_validators/validator.cpp", "submissions/accepted/solution.cpp"].map((path) => CPP.build(read(path))),
  );
  const inputs = filesIn(join(cwd, "p")).filter((path) => path.endsWith(".in"));
  expect(inputs).toEqual(expect.arrayContaining(["data/sample/01.in", "data/secret/07.in"]));
  for (const path of inputs) {
    expect(run(validator, read(path)).status, path).toBe(42);
    expect(`${run(solution, read(path)).lines.join("\n")}\n`, path).toBe(read(path.replace(/in$/, "ans")));
  }
  expect(run(validator, outsideLimits)).toMatchObject({ status: 43, stderr: expect.stringContaining("at most") });
});

test("users' text stays text, and a forced run loses nothing", async () => {
  const rules = `import { impartial, int } from "whowins";
export default impartial({ about: "100% \\\\input{x} $_$", position: int({ max: 30 }), moves: (n) => (n > 0 ? [n - 1] : []),
  judge: { words: { alice: "A&B", bob: "#2" } } });`;
  const older = { "p/notes.txt": "mine", "p/problem.yaml": "edited", "p/data/secret/99.in": "older" };
  const cwd = folderWith({ "a: #b_c.js": rules, ...older });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const args = ["generate", "a: #b_c.js", "--package", "p", "--search", "--count", "3"];
  expect(await whowins(args, { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
  expect((await whowins([...args, "--force"], { cwd })).code).toBe(0);
  expect(read("p/problem.yaml")).toContain('name: "a: #b_c"\n');
  for (const text of ["{a: \\#b\\_c}", "100\\% \\textbackslash{}input\\{x\\} \\$\\_\\$", "{A\\&B}", "{\\#2}"])
    expect(read("p/problem_statement/problem.en.tex")).toContain(text);
  expect(["p/notes.txt", "p.old1/problem.yaml", "p.old1/data/secret/99.in"].map(read)).toEqual(Object.values(older));
  expect(existsSync(join(cwd, "p/data/secret/99.in"))).toBe(false);
});

test("a failure leaves the folder as it was", async () => {
  const cwd = folderWith({ "p/problem.yaml": "edited", "p/data": "a file where a folder must go" });
  const before = filesIn(cwd);
  const texts = new Map([
    ["problem.yaml", "new"],
    ["data/secret/01.in", "1\n"],
  ]);
  expect(() => savePackage(join(cwd, "p"), texts, true)).toThrow("cannot");
  expect(() => savePackage(join(cwd, "new/p"), texts.set("x".repeat(300), ""), false)).toThrow("cannot");
  expect(() =>
    savePackage(
      join(cwd, "new/p"),
      new Map([
        ["a", ""],
        ["a/b", ""],
      ]),
      false,
    ),
  ).toThrow("cannot");
  expect((await whowins(["generate", "coins", "--package", "q", "--claim", "x > y"], { cwd })).code).toBe(1);
  expect(filesIn(cwd)).toEqual(before);
  expect(readFileSync(join(cwd, "p/problem.yaml"), "utf8")).toBe("edited");
});

test("a program that no test catches is exit 3, and the tests are still written", async () => {
  const cwd = folderWith();
  const answer = (test) => `awk 'NR > 1 { print (${test}) ? "Alice" : "Bob" }'`;
  const against = ["$1 > $2", "int($1 / 2) > int($2 / 2)"].flatMap((test) => ["--against", answer(test)]);
  const { code, stdout } = await whowins(["generate", "coins", "--to", "9", "--out", "t", ...against], { cwd });
  expect(code).toBe(3);
  expect(stdout).toMatch(/\n\d\d +wrong answer +-\n/);
  expect(filesIn(join(cwd, "t"))).toHaveLength(40);
});
