// Board games against other solvers. Those are not run here: their times are from one core of a like machine.
import assert from "node:assert/strict";

const WINNER = ["--winner-only"];
const VALUE = ["--moves", 0];

// What, the command, a field of its result and its right value, the seconds allowed, and the peer.
const CASES = [
  ["who wins Domineering 6x6", ["solve", "domineering", "6x6", ...WINNER], { winner: "alice" }, 2, "MCGS takes 6 s"],
  [
    "who wins Domineering 7x7",
    ["solve", "domineering", "7x7", ...WINNER],
    { winner: "alice" },
    30,
    "MCGS takes over 60 s for 7x6",
  ],
  ["all winning moves of Domineering 7x7", ["solve", "domineering", "7x7"], { winner: "alice" }],
  ["who wins Clobber 4x5", ["solve", "clobber", "4x5", ...WINNER], { winner: "alice" }, 10, "MCGS takes 2 s"],
  ["the value of Domineering 5x5", ["value", "domineering", "5x5"], { value: "0" }, 12, "cgt-tools takes 6 s"],
  ["the Grundy value of Cram 5x7", ["solve", "cram", "5x7", ...VALUE], { grundy: 1 }, 10, "igs takes 0.7 s"],
  ["the Grundy value of Cram 5x8", ["solve", "cram", "5x8", ...VALUE], { grundy: 1 }, 60, "igs takes 3 s"],
];

export default function boards(bench) {
  for (const [what, args, expected, atMost, detail] of CASES) {
    const { seconds, stdout } = bench.measure(bench.whowins(...args, "--json"));
    const result = JSON.parse(stdout);
    for (const [field, value] of Object.entries(expected)) assert.equal(result[field], value, what);
    bench.record(what, seconds, { atMost, unit: "s", detail });
  }
  for (const [game, board] of [
    ["domineering", "5x5"],
    ["clobber", "4x4"],
    ["cram", "5x5"],
  ]) {
    const command = bench.whowins("solve", game, board, "--json");
    const [fast, slow] = bench.compare([command, [...command, "--search"]]);
    assert.deepEqual(JSON.parse(fast.stdout).moves, JSON.parse(slow.stdout).moves);
    bench.faster(`${game} ${board}: the bitboard search against search on the rules`, fast, slow);
  }
}
