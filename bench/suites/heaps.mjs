// The heap kernels against bench/baselines/octal.cpp, which uses the sparse-space method on one thread.
import assert from "node:assert/strict";

// The first two carry the targets. The others stand for the kinds of octal game.
const GAMES = [
  ["0.6", 2 ** 20, { one: 1, two: 1.5 }],
  ["0.161", 2 ** 22, { one: 1, two: 1.5 }],
  ["0.354", 2 ** 22, {}], // few rare heaps
  ["0.774", 2 ** 20, {}], // three takes that split
  ["0.007", 2 ** 17, {}], // many rare heaps
];

export default function heaps(bench) {
  const table = (code, to, threads) =>
    bench.whowins("table", `octal:${code}`, "--to", to, "--summary", "--json", "--threads", threads);

  const [small, large] = bench.compare([table("0.354", 2 ** 20, 1), table("0.354", 2 ** 24, 1)], { runs: 1 });
  bench.record("octal:0.354: memory for each further heap", (large.megabytes - small.megabytes) / 15, {
    atMost: 4,
    unit: "bytes",
    detail: `${Math.round(large.megabytes)} MB at 2^24 heaps against ${Math.round(small.megabytes)} MB at 2^20`,
  });

  const baseline = bench.compile("bench/baselines/octal.cpp", ["-O3", "-march=native"]);
  for (const [code, to, targets] of GAMES) {
    const [native, one, two] = bench.compare([[baseline, code, to], table(code, to, 1), table(code, to, 2)], {
      runs: 1,
    });
    for (const { stdout } of [one, two]) {
      const { last, max, sum } = JSON.parse(stdout);
      assert.equal(`${last} ${max} ${sum}`, native.stdout.trim());
    }
    const what = `octal:${code} to 2^${Math.log2(to)}: speed against octal.cpp`;
    bench.faster(`${what}, one thread`, one, native, targets.one);
    bench.faster(`${what}, two threads`, two, native, targets.two);
  }
}
