// Laws on a list of 200,000, against a law that only adds the list up. A quadratic law would be thousands of times slower.
import assert from "node:assert/strict";
import { emit, impartial, int, list } from "whowins";

const LENGTH = 200_000;
const BASELINE = "sum(a) > 0";
const LAW = "a.every((v) => a.filter((w) => w == v).length % 2 == 0 && v <= max(a))";
const RULES = `import { impartial, int, list } from "whowins";
export default impartial({ position: list(int()), moves: () => [] });`;

export default async function laws(bench) {
  const game = impartial({ position: list(int()), moves: () => [] });
  const numbers = Array.from({ length: LENGTH }, (_, index) => 10n ** 18n - BigInt(((index >> 1) * 48271) % 1_000_003));
  const input = bench.file("long.in", `1\n${LENGTH}\n${numbers.join(" ")}\n`);
  const read = 'readFileSync(0, "utf8").trim().split(/\\s+/).slice(2).map(BigInt)';
  const commands = {
    js: (name, code) => {
      const main = `import { readFileSync } from "node:fs";\nconsole.log(aliceWins(${read}) ? "Alice" : "Bob");`;
      return bench.node(bench.file(`${name}.mjs`, code + main));
    },
    python: (name, code) => ["python3", bench.file(`${name}.py`, code)],
    cpp: (name, code) => [bench.compile(bench.file(`${name}.cpp`, code))],
  };
  for (const [language, commandFor] of Object.entries(commands)) {
    const pair = [
      commandFor("law", await emit(game, LAW, language)),
      commandFor("sum", await emit(game, BASELINE, language)),
    ];
    const [law, baseline] = bench.compare(pair, { input });
    assert.equal(law.stdout, "Alice\n");
    const detail = `${law.seconds.toFixed(3)} s against ${baseline.seconds.toFixed(3)} s`;
    bench.record(`emitted ${language}: multiplicities, over a sum`, law.seconds / baseline.seconds, {
      atMost: 10,
      detail,
    });
  }
  const rules = bench.file("stuck.mjs", RULES);
  const judges = [LAW, BASELINE].map((claim) => bench.whowins("judge", rules, "--claim", `(${claim}) && false`));
  const [law, baseline] = bench.compare(judges, { input });
  assert.equal(law.stdout, "Bob\n");
  const detail = `${law.seconds.toFixed(3)} s against ${baseline.seconds.toFixed(3)} s`;
  bench.record("judge --claim: multiplicities, over a sum", law.seconds / baseline.seconds, { atMost: 10, detail });
}
