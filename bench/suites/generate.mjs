// 100 long cases of `buddy-nim`, beside the time that `judge` takes to answer them.
import assert from "node:assert/strict";

export default function generate(bench) {
  const command = bench.whowins("generate", "buddy-nim", "--count", 100, "--to", "1e9", "--length", "1e5");
  const tests = bench.file("tests.txt", bench.measure(command, { runs: 1 }).stdout);
  const [ours, judged] = bench.compare([command, bench.whowins("judge", "buddy-nim", tests)], { runs: 5 });
  assert.equal(judged.stdout.split("\n").length, 101);
  bench.record("generate buddy-nim, 100 cases: time over judge", ours.seconds / judged.seconds, {
    atMost: 10,
    detail: `${ours.seconds.toFixed(3)} s against ${judged.seconds.toFixed(3)} s`,
  });
}
