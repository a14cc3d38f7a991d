// For each method of proof: rules, and a law that it proves of them. A mutant changes one digit from 1 up, or one of
// `<=`, `>`, `===`, `!=` and `true`. What keeps play finite is written without those, so search ends on every mutant.
const NATURAL = ".filter((m) => !(m < 0))";
const XY = "position: tuple({ x: int(), y: int() })";
const INSIDE = ".filter(([a, b]) => !(a < 0 || b < 0) && a + b < x + y)";
const TAKE = `(n) => [1, 2, 3].map((k) => n - k)${NATURAL}`;
const PILES = "*moves(a) { for (const [i, v] of a.entries()) for (let k = 1; k < v + !0; k++)";
const QUEEN = `impartial({ ${XY.replaceAll("int()", "int({ max: 10 })")}, goal: ([x, y]) => x + y === 0,
  moves: ([x, y]) => [[x - 1, y], [x, y - 1], [x - 2, y - 2]]${INSIDE} })`;

/** `text` is the rules, the law, and any wider laws, parted by #. `says` is found in the proof. */
export const ORIGINALS = {
  induction: { text: `impartial({ position: int(), moves: ${TAKE} }) # n % 4 != 0`, says: "length of play" },
  misère: {
    text: `impartial({ position: int({ min: 1 }), misere: true, moves: (n) => [n - 1, n - 2]${NATURAL} }) # n % 3 != 1`,
    says: "misère",
  },
  "a goal": {
    text: `impartial({ position: int(), goal: (n) => n === 2, moves: (n) => [n - 1, n - 2]${NATURAL} }) # n > 2 ? n % 3 != 2 : n == 1`,
    says: "goal",
  },
  "a loop": {
    text: `impartial({ ${XY}, moves: ([x, y]) => [...Array.from({ length: x }, (_, i) => [i, y]), [x, y - 1]]${INSIDE} }) # x != y % 2`,
    says: "length of play",
  },
  "two sides": {
    text: `partizan({ ${XY}, moves: ([x, y], player) => [2, 3].map((k) => (player === "alice" ? [x - k, y] : [x, y - k]))${INSIDE} }) # floor(x / 2) > floor(y / 2)`,
    says: "Bob can return",
  },
  "a small field": {
    text: `impartial({ position: tuple({ n: int(), k: int({ min: 1, max: 3 }) }),
      *moves([n, k]) { for (let d = 1; d <= k; d++) if (!(n < d)) yield [n - d, k]; } }) # n % (k + 1) != 0`,
    says: "where k == 3",
  },
  exhaustion: { text: `impartial({ position: int({ max: 30 }), moves: ${TAKE} }) # n % 4 != 0`, says: "By exhaustion" },
  "exhaustion of a part, with a goal": {
    text: `sumOf(${QUEEN}) # a.some(([x, y]) => x + y == 1 || (x == 2 && y == 2)) || xor(a.map((q) => grundy(q))) != 0`,
    says: "one part has only",
  },
  "a part, with a goal": {
    text: `sumOf(impartial({ position: int(), goal: (n) => n === 0, moves: (n) => [n - 1, n - 2]${NATURAL} }))
      # a.some((n) => n <= 2) || xor(a.map((n) => n % 3)) != 0`,
    says: "wins at once",
  },
  "a list that is a sum": {
    text: `impartial({ position: multiset(int()), ${PILES} if (k <= 2) yield a.with(i, v - k); } }) # xor(a.map((v) => v % 3)) != 0`,
    says: "the list is a sum",
  },
  "an octal game": {
    text: `impartial({ position: int(), *moves(n) { for (let left = 0; left + 1 < n + !0; left++) yield split(left, n - 1 - left); } }) # n % 2 == 1`,
    says: "octal game 0.7",
  },
  totals: {
    text: `impartial({ position: multiset(int()), misere: true, ${PILES} yield a.with(i, v - k); } }) # max(a) > 1 ? xor(a) != 0 : sum(a) % 2 == 0`,
    says: "lists of every length",
  },
  "short lists": {
    text: `impartial({ position: list(int()), ${PILES} if (0 < i) yield a.with(i, v - k).with(i - !0, a[i - !0] + k); } })
      # a.length > 1 && a[1] != 0`,
    length: 3,
    says: "Each set of lengths",
  },
  "a score": {
    text: `scored({ position: int(), moves: (n) => [1, 2].filter((k) => !(n < k)).map((k) => move(n - k, { points: k })) }) # [0, 1, 2, 1][n % 4]`,
    says: "as well as the law",
  },
  "a score with two sides": {
    text: `scored({ position: int(), payoff: () => 3, moves: (n, player) => (0 < n ? [move(n - !0, { points: player === "alice" ? 2 : 2 })] : []) }) # 3 + 2 * (n % 2)`,
    says: "Bob can hold her",
  },
  start: {
    text: `impartial({ position: int(), start: (n) => ({ left: n + 1 }), moves: ({ left }) => [left - 1, left - 2]${NATURAL}.map((m) => ({ left: m })) })
      # n % 3 != 2 # left % 3 != 0`,
    says: "a law for all states",
  },
  again: {
    text: `impartial({ position: int(), moves: (n) => (0 < n ? [move(n - !0, { again: n % 3 === 0 })] : []) }) # n % 3 == 1`,
    says: "keeps the turn",
  },
  "again for Bob": {
    text: `partizan({ position: int(), moves: (n, player) => (0 < n ? [move(n - !0, { again: player === "bob" && n > 1 })] : []) }) # n == 1 # n == 0`,
    says: "a law for Bob's turn",
  },
  cycles: {
    text: `impartial({ position: int(), moves: (n) => (n > 4 ? [n] : [n - 1]${NATURAL}) }) # n <= 4 && n % 2 == 1`,
    draws: "n > 4",
    says: "Play can go round",
  },
};

const SWAPS = { "<=": ["<"], ">": [">=", "<"], "!=": ["==", ">"], "===": ["<="], true: ["false"] };

/** Every text that differs from `text` in one token. */
export function mutantsOf(text) {
  return [...text.matchAll(/\b[1-9]\b|<=|===|!=|true|(?<= )>(?= )/g)].flatMap(({ 0: token, index }) => {
    const others = SWAPS[token] ?? [1, -1].map((step) => Number(token) + step).filter((value) => value > 0);
    return others.map((other) => text.slice(0, index) + other + text.slice(index + token.length));
  });
}
