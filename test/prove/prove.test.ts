import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { heapGame } from "../../src/games/heap-games.js";
import { impartial, int, misere, move, sumOf } from "../../src/index.js";
import { loadGame } from "../../src/node/load.js";
import type { AnyGame } from "../../src/rules/game.js";
import { type ProveOptions, prove, quickProver } from "../../src/tasks/prove/prove.js";
import { folderWith, ROOT } from "../cli/run.js";
import { gameOf, IMPORTS, sharedZ3 } from "./helpers.js";
import { TRUE_LAWS } from "./true-laws.js";

const start = sharedZ3();
const TAKE = "(n) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k)";
const heap = (name: string) => heapGame(name) as AnyGame;
const load = (name: string, text: string) => loadGame(join(folderWith({ [name]: text }), name));
const proving = (game: AnyGame, claim: string, options?: ProveOptions) =>
  prove(game, { claim, timeout: 150, ...options }, start);
const quickly = async (game: AnyGame, claim: string, grundy = false) =>
  (await quickProver(start)(game, claim, { grundy, timeout: 150 })).status;

describe("proved", () => {
  test.each(Object.entries(TRUE_LAWS))("%s", async (_name, [rules, claim]) => {
    expect(await quickly(await load("rules.js", IMPORTS + rules), claim)).toBe("proved");
  });

  test.each([
    ["test/fixtures/rules/coins.ts", "floor(x / 2) > floor(y / 2)"],
    ["src/games/coins.ts", "floor(x / 2) > floor(y / 2)"],
    ["src/games/nim.ts", "xor(a) != 0"],
    ["test/fixtures/cases/laws/mine-yours-shared.js", "a + c % 2 > b"],
    ["test/fixtures/cases/laws/knight-to-corner.js", "!([1, 2].includes(x % 4) && [1, 2].includes(y % 4))"],
    ["test/fixtures/cases/laws/fill-the-ticket.js", "2 * (sl - sr) != 9 * (qr - ql)"],
    ["test/fixtures/cases/laws/one-two-k.js", "k % 3 != 0 ? n % 3 != 0 : n % (k + 1) == k || n % (k + 1) % 3 != 0"],
  ])("%s", async (path, claim) => {
    expect(await quickly(await loadGame(join(ROOT, path)), claim)).toBe("proved");
  });

  test("TypeScript that the loader prints differently", async () => {
    const text = `import * as w from "whowins";
      import { move, type Game } from "whowins";
      export const TAKES = [1, 2, 3] as const;
      function fits<T extends number>(k: T, n: number): boolean { return k <= n && (n >= 0 && k > 0); }
      const game: Game<number> = w.impartial({
        position: w.int(),
        *moves(n: number) {
          type Take = number;
          for (const k of TAKES as readonly Take[]) if (fits<Take>(k, n!)) yield move(n - k, { label: "take " + k });
        },
      });
      export { game as default };`;
    expect(await quickly(await load("rules.ts", text), "n % 4 != 0")).toBe("proved");
  });

  test("heap games by name: sets, ranges, misère play, sums and periods", async () => {
    expect(await quickly(heap("subtract:2,3,5"), "n % 7 >= 2")).toBe("proved");
    expect(await quickly(heap("subtract:1-1000"), "n % 1001 != 0")).toBe("proved");
    expect(await quickly(misere(heap("subtract:1-3")), "n % 4 != 1")).toBe("proved");
    expect(await quickly(sumOf(heap("subtract:1-3")), "xor(a.map((v) => v % 4)) != 0")).toBe("proved");
    expect(await quickly(sumOf(heap("subtract:1")), "sum(a) % 2 == 1")).toBe("proved");
    expect(await quickly(heap("octal:0.77"), "n > 0")).toBe("proved");
    expect(await quickly(heap("octal:0.77"), "n > 0 && n != 10 ** 12")).toBe("unknown");
    expect(await quickly(heap("octal:0.5"), "n % 2", true)).toBe("proved");
  });

  test("with the lost positions, the winning moves and the measure", async () => {
    const nim = gameOf(TRUE_LAWS["two-pile Nim"][0]);
    expect((await proving(nim, "x != y")).proof).toEqual([
      "1. Play stays where x >= 0 && y >= 0.",
      "2. Play ends: each move lowers x + y, which is at least 0 before it.",
      "3. The lost positions are those where x == y. No move leads from one to another.",
      "4. From any other position, a move leads to a lost one:",
      "     if y > x, move to (x, x)",
      "     otherwise, move to (y, y)",
      "5. So by induction on the length of play, the law holds everywhere.",
    ]);
  });

  test("a move by a power is shown as one", async () => {
    const { proof } = await proving(gameOf(TRUE_LAWS["powers of two"][0]), "n % 3 != 0");
    expect(proof).toContain("     move to n - 2 ** (n % 3 - 1)");
  });

  test("a Grundy value gives the law of the sum", async () => {
    const result = await proving(sumOf(heap("subtract:1-3")), "n % 4", { grundy: true });
    expect(result).toMatchObject({ status: "proved", part: true, sumLaw: "xor(a.map((n) => n % 4)) != 0" });
  });

  test("rules whose arithmetic rounds near 2^53 say so", async () => {
    const game = gameOf(
      "export default impartial({ position: int(), moves: (n) => (n > 0 && (n + n) % 2 === 0 ? [n - 1] : []) });",
    );
    expect((await proving(game, "n % 2 == 1")).proof?.at(-1)).toMatch(/^Past 2\^51/);
  });

  test("a game made inline, with the constants, helpers and built-ins around it", async () => {
    const TAKES = { all: [1, 2, 3], banned: new Set([7]) };
    const { min } = Math;
    const fits = (k, n) => k <= min(n, Math.abs(n)) && !TAKES.banned.has(k);
    const game = impartial({
      position: int(),
      *moves(n) {
        for (const k of TAKES.all) if (fits(k, n)) yield move(n - k, { label: `take ${k}` });
      },
    });
    expect(await proving(game, "n % 4 != 0")).toMatchObject({ status: "proved" });
    TAKES.all.push(10 ** 12);
    expect(await quickly(game, "n % 4 != 0")).toBe("refuted");
  });

  test("but not where a name around an inline game is other than it looks", async () => {
    const down = (n) => (n > 0 ? [n - 1] : []);
    const far = 7654321098765;
    // biome-ignore lint/suspicious/noShadowRestrictedNames: that is the trap
    const Math = { abs: (n) => (n === far ? -1 : 1) };
    const shadowed = (n) => (Math.abs(n) < 0 ? [] : down(n));
    let calls = 0;
    const counting = (n) => (++calls > far ? [] : down(n));
    const clock = {
      get late() {
        return Date.now() > far;
      },
    };
    for (const moves of [shadowed, counting, (n) => (clock.late ? [] : down(n))]) {
      expect(await quickly(impartial({ position: int(), moves }), "n % 2 == 1")).not.toBe("proved");
    }
  });
});

describe("refuted", () => {
  const game = gameOf(`export default impartial({ position: int(), moves: ${TAKE} });`);

  test("by search, at the smallest position", async () => {
    const { status, counterexample } = await proving(misere(game), "n % 4 != 0");
    expect(status).toBe("refuted");
    expect(counterexample).toMatchObject({ position: 0, expected: "alice", claimed: "bob" });
  });

  test("by search, where the solver points", async () => {
    const { counterexample } = await proving(game, "n % 4 != 0 || n == 5000");
    expect(counterexample).toMatchObject({ position: 5000, expected: "bob", claimed: "alice" });
  });

  test("by a contradiction on the real rules, beyond search", async () => {
    const { counterexample } = await proving(game, "n % 4 != 0 || n > 10 ** 12");
    expect(counterexample).toMatchObject({ position: 10 ** 12 + 4, expected: null, claimed: "alice" });
    expect(counterexample?.options).toHaveLength(3);
  });
});

describe("unknown", () => {
  const refusing = vi.fn(() => Promise.reject(new Error("no threads here")));

  test.each([
    [
      "position: int(),\n moves: (n) =>\n n > 0 ? [n - 1 - Math.floor(Math.sqrt(0))] : []",
      4,
      "`Math.sqrt` is not modelled",
    ],
    ["position: int(),\n moves: (n) =>\n n > 0 ? [split(n - 1)] : []", 4, "splits the position"],
    [
      "position: int(),\n *moves(n) { let u = 0; for (let a = 0; a < n; a++) for (let b = 0; b < n; b++) u ^= b; if (n) yield n - 1; }",
      3,
      "too long to unroll",
    ],
    ["position: int(),\n start: (n) => n,\n moves: (n) => (n > 0 ? [n - 1] : [])", 3, "`start`"],
  ])("names the line, and starts no solver: %#", async (fields, line, cause) => {
    const game = gameOf(`export default impartial({ ${fields} });`);
    const result = await prove(game, { claim: "n % 2 == 1" }, refusing);
    expect(result).toMatchObject({ status: "unknown", line, counterexample: null });
    expect(result.reason).toMatch(`rules.js:${line}: `);
    expect(result.reason).toMatch(cause);
    expect(refusing).not.toHaveBeenCalled();
  });

  test("play that never ends", async () => {
    const game = gameOf("export default impartial({ position: int(), moves: (n) => [n + 1] });");
    expect(await quickly(game, "n % 2 == 1")).toBe("unknown");
  });

  test("a failed step that the real rules cannot confirm", async () => {
    const result = await proving(heap("subtract:1-3"), "n % 4 != 0 || n > 10 ** 30");
    expect(result).toMatchObject({ status: "unknown", counterexample: null });
    expect(result.reason).toMatch(/did not go through at \d{31}/);
  });

  test("no solver", async () => {
    const result = await prove(heap("subtract:1"), { claim: "n % 2 == 1" }, () =>
      Promise.reject(new Error("no threads")),
    );
    expect(result.reason).toMatch("Z3 could not be started (no threads)");
  });

  test("a solver that never answers is stopped, by the timeout or by a signal", async () => {
    const stop = vi.fn(async () => {});
    const controller = new AbortController();
    const hanging =
      (started = () => {}) =>
      async () => ({ stop, run: () => new Promise<string>(started) });
    const question = [heap("subtract:1"), "n % 2 == 1"] as const;
    expect((await quickProver(hanging())(...question, { timeout: 1 })).status).toBe("unknown");
    stop.mockClear();
    const aborting = hanging(() => controller.abort(new Error("enough")));
    await expect(quickProver(aborting)(...question, { timeout: 150, signal: controller.signal })).rejects.toThrow(
      "enough",
    );
    expect(stop).toHaveBeenCalledOnce();
  });
});
