// The general engine on plain rules files, against the brute force that people write by hand.
import assert from "node:assert/strict";

const RULES = "test/fixtures/rules";

function chomp(bench) {
  const [ours, js, cpp] = bench.compare(
    [
      bench.whowins("solve", `${RULES}/chomp.ts`, ...Array(10).fill(12), "--json"),
      bench.node("bench/baselines/chomp-map.mjs", 10, 12),
      [bench.compile("bench/baselines/chomp-map.cpp"), 10, 12],
    ],
    { runs: 1 },
  );
  assert.deepEqual([JSON.parse(ours.stdout).grundy, Number(js.stdout), Number(cpp.stdout)], [75, 75, 75]);
  bench.faster("Chomp 10 x 12: speed against chomp-map.mjs", ours, js, 3);
  bench.faster("Chomp 10 x 12: speed against chomp-map.cpp", ours, cpp, 1.5);
  const detail = `${Math.round(ours.megabytes)} MB against ${Math.round(js.megabytes)} MB`;
  bench.record("Chomp 10 x 12: memory against chomp-map.mjs", ours.megabytes / js.megabytes, { atMost: 1, detail });
}

/** `positions` is a trivial one for the cost of starting, a large one, and one with ten times the positions. */
function flatCost(bench, what, rules, positions) {
  const [start, ...runs] = bench.compare(positions.map((at) => bench.whowins("solve", rules, at, "--moves", 0)));
  const [small, large] = runs.map(({ seconds }, index) => {
    const counter = bench.node("bench/engine/count-moves.mjs", rules, positions[index + 1]);
    return ((seconds - start.seconds) * 1e9) / Number(bench.measure(counter, { runs: 1 }).stdout);
  });
  const detail = `${Math.round(large)} ns against ${Math.round(small)} ns`;
  bench.record(`${what}: cost of a move at ten times the positions`, large / small, { atMost: 1.5, detail });
}

export default function engine(bench) {
  chomp(bench);
  flatCost(bench, "One number", "bench/engine/take.ts", ["1", "1000000", "10000000"]);
  flatCost(bench, "Partizan", `${RULES}/coins.ts`, ["1 1", "1500 1500", "4743 4743"]);
  flatCost(bench, "Scored", "bench/engine/two-piles-scored.ts", ["1 1", "500 500", "1581 1581"]);
}
