// Ten contest problems whose solution is a search, at their full size: the program from `compile`, and `judge` on the rules.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

const FOLDER = new URL("../searches/", import.meta.url);

const geometricMean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
const against = (ours, baseline) => `${ours.toFixed(3)} s against ${baseline.toFixed(3)} s`;

export default async function searches(bench) {
  const ratios = { program: [], judge: [] };
  for (const { name } of readdirSync(FOLDER, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const rules = `bench/searches/${name}/rules.js`;
    const { default: make } = await import(new URL(`${name}/make.mjs`, FOLDER));
    const { stdout: code } = bench.measure(bench.whowins("compile", rules, "--search"), { runs: 1 });
    const program = bench.compile(bench.file(`${name}.cpp`, code));
    // The limit on address space is the judge's limit on memory.
    const limited = (path) => ["sh", "-c", 'ulimit -v 524288; exec "$0"', path];
    const commands = [
      limited(bench.compile(`bench/searches/${name}/reference.cpp`)),
      limited(program),
      bench.whowins("judge", rules),
    ];
    const [reference, ours, judge] = bench.compare(commands, { input: bench.file("full.txt", make("full")) });
    assert.deepEqual([ours.stdout, judge.stdout], [reference.stdout, reference.stdout], name);
    const start = bench.measure(commands[2], { input: bench.file("small.txt", make("small")) });
    const beyond = Math.max(judge.seconds - start.seconds, 0.001);
    ratios.program.push(ours.seconds / reference.seconds);
    ratios.judge.push(beyond / ours.seconds);
    const atMost = Math.max(10, 2 / reference.seconds);
    bench.record(`${name}: the C++ against the reference`, ratios.program.at(-1), {
      atMost,
      detail: against(ours.seconds, reference.seconds),
    });
    bench.record(`${name}: judge, beyond start-up, against the C++`, ratios.judge.at(-1), {
      atMost: 5,
      detail: against(beyond, ours.seconds),
    });
  }
  bench.record("The C++ against the reference, geometric mean", geometricMean(ratios.program));
  bench.record("judge against the C++, geometric mean", geometricMean(ratios.judge));
}
