// What an answer costs beyond starting Node.
import assert from "node:assert/strict";

export default function startup(bench) {
  const cases = [
    ["solve coins", ["coins", 2, 7], 100],
    ["solve queens", ["queens", "{5,7,3,5}", "{8,3,7,8}"], 100],
    ["solve buddy-nim", ["buddy-nim", "1 2 4 | 7"], 100],
    ["solve, from a TypeScript rules file", ["test/fixtures/rules/coins.ts", 2, 7], undefined],
  ];
  const commands = cases.map(([, args]) => bench.whowins("solve", ...args));
  const [bare, ...answers] = bench.compare([bench.node(bench.file("empty.js", "")), ...commands], { runs: 15 });
  for (const [index, [what, , atMost]] of cases.entries()) {
    const { seconds, stdout } = answers[index];
    assert.match(stdout, /(Alice|Bob) wins/);
    const detail = `${Math.round(seconds * 1000)} ms against ${Math.round(bare.seconds * 1000)} ms`;
    bench.record(`${what}: time beyond bare Node`, (seconds - bare.seconds) * 1000, { atMost, unit: "ms", detail });
  }
}
