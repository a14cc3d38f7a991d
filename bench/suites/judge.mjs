// `judge buddy-nim` on 2 million piles, beside the usual contest solution in C++.
import assert from "node:assert/strict";
import { Random } from "../../dist/rules/random.js";

const CASES = 10;
const PILES = 100_000;

/** Half the cases have the same piles on both tables, in another order. The rest differ in two piles, with equal totals. */
function input() {
  const random = new Random(1);
  const cases = Array.from({ length: CASES }, (_, index) => {
    const a = Array.from({ length: PILES }, () => random.between(2, 1e9 - 1));
    const b = a.toReversed();
    if (index % 2 === 1) [b[0], b[1]] = [b[0] + 1, b[1] - 1];
    return `${PILES} ${PILES}\n${a.join(" ")}\n${b.join(" ")}\n`;
  });
  return `${CASES}\n${cases.join("")}`;
}

export default function judge(bench) {
  const commands = [bench.whowins("judge", "buddy-nim"), [bench.compile("bench/baselines/buddy-nim.cpp")]];
  const [ours, baseline] = bench.compare(commands, { runs: 7, input: bench.file("piles.txt", input()) });
  assert.equal(ours.stdout, baseline.stdout);
  const detail = `${ours.seconds.toFixed(3)} s against ${baseline.seconds.toFixed(3)} s`;
  bench.record("judge buddy-nim, 2 million piles: time over C++", ours.seconds / baseline.seconds, {
    atMost: 2,
    detail,
  });
}
