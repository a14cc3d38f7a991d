// How long a whole `prove` takes, from the start of the command to the printed argument.
import assert from "node:assert/strict";

const TARGET_SECONDS = 20;
const contest = (name) => `test/fixtures/cases/laws/${name}.js`;

function nim(piles) {
  return `import { impartial, int, tuple } from "whowins";
export default impartial({
  position: tuple({ ${piles.map((name) => `${name}: int()`).join(", ")} }),
  *moves(piles) {
    for (const [index, size] of piles.entries()) for (let left = 0; left < size; left++) yield piles.with(index, left);
  },
});`;
}

export default function prove(bench) {
  const cases = [
    ["coins", "test/fixtures/rules/coins.ts", "floor(x / 2) > floor(y / 2)"],
    ["take 1 to 3", contest("take-one-to-three"), "n % 4 != 0"],
    ["misère take 1 to 3", contest("take-one-to-three"), "n % 4 != 1", "--misere"],
    ["mine-yours-shared", contest("mine-yours-shared"), "a + c % 2 > b"],
    ["knight-to-corner", contest("knight-to-corner"), "!([1, 2].includes(x % 4) && [1, 2].includes(y % 4))"],
    ["subtract:2,3,5", "subtract:2,3,5", "n % 7 >= 2"],
    ["two-pile Nim", bench.file("nim2.js", nim(["x", "y"])), "x != y"],
    ["three-pile Nim", bench.file("nim3.js", nim(["x", "y", "z"])), "(x ^ y ^ z) != 0"],
    ["one-two-k", contest("one-two-k"), "k % 3 != 0 ? n % 3 != 0 : n % (k + 1) == k || n % (k + 1) % 3 != 0"],
    ["fill-the-ticket", contest("fill-the-ticket"), "2 * (sl - sr) != 9 * (qr - ql)"],
    ["Nim, any length", contest("nim"), "xor(a) != 0"],
    ["misère Nim, any length", contest("misere-nim"), "max(a) > 1 ? xor(a) != 0 : sum(a) % 2 == 0"],
    [
      "queens",
      "test/fixtures/rules/queens.ts",
      "a.some(([x, y]) => x == 0 || y == 0 || x == y) || xor(a.map((q) => grundy(q))) != 0",
    ],
    [
      "buddy-nim, 3 piles a table",
      "test/fixtures/rules/buddy-nim.ts",
      "!same(a.filter((v) => v > 0), b.filter((v) => v > 0))",
      "--length",
      "3",
    ],
  ];
  for (const [name, game, claim, ...flags] of cases) {
    const { seconds, stdout } = bench.measure(bench.whowins("prove", game, "--claim", claim, "--json", ...flags), {
      runs: 1,
    });
    assert.equal(JSON.parse(stdout).status, "proved");
    bench.record(`prove ${name}`, seconds, { atMost: TARGET_SECONDS, unit: "s" });
  }
}
