import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LimitError } from "whowins";
import { heapThreads } from "../../src/node/heap-threads.js";
import { Budget } from "../../src/rules/limits.js";
import { Pace } from "../../src/theory/heaps/pace.js";
import { HeapValues, heapValues } from "../../src/theory/heaps/values.js";
import { continued, listed, rulesOf, valuesByDefinition } from "./definition.js";
import { octalNames, subtractionNames } from "./names.js";

const valuesOf = (name, to, options, limits) => heapValues(rulesOf(name), to, new Budget(limits), options);
const firstDifference = (values, expected) => expected.findIndex((value, heap) => values.at(heap) !== value);

/** A checkpoint that holds `values`, whether or not they are the game's. */
const holding = (values) => ({
  load: (_game, restore) =>
    restore(values.length, values.BYTES_PER_ELEMENT, async (bytes) => bytes.set(new Uint8Array(values.buffer))),
  save: async () => {},
});

/** Threads that start at once, however little work there is. */
const eager = (size) => ({ threads: { ...heapThreads(size), startCost: 0 } });

describe("values", () => {
  test("random games have the values of their own moves, also beyond a proved period", async () => {
    await fc.assert(
      fc.asyncProperty(fc.oneof(octalNames, subtractionNames(40), fc.constant("grundy")), async (name) => {
        const expected = valuesByDefinition(name, 400);
        expect(listed(await valuesOf(name, 400), 400)).toEqual(expected);
        expect(continued(rulesOf(name), [0], 400)).toEqual(expected);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test.each([1, 3])("random octal games are sieved as the definition says, on %i threads", async (threads) => {
    await fc.assert(
      fc.asyncProperty(octalNames, fc.integer({ min: 2300, max: 7000 }), async (name, to) => {
        const values = await valuesOf(name, to, eager(threads));
        expect(firstDifference(values, continued(rulesOf(name), [0], to))).toBe(-1);
      }),
      { seed: threads, numRuns: 25 },
    );
  });

  test.each([
    ["grundy", "unequal splits"],
    ["octal:0.127", "a mask that counts parity"],
    ["octal:0.205", "the same, and a take that leaves one heap"],
    ["octal:0.163", "few values and no sparse space"],
    ["octal:0.764", "too many values for planes"],
    [`octal:0.1${"0".repeat(97)}64`, "the largest takes"],
  ])("%s has the values of the definition: %s", async (name) => {
    const expected = continued(rulesOf(name), [0], 14_000);
    for (const threads of [1, 2])
      expect(firstDifference(await valuesOf(name, 14_000, eager(threads)), expected)).toBe(-1);
  });

  test("the sieve is exact after any values at all, of any width", async () => {
    const noise = fc.record({
      name: fc.oneof(octalNames, fc.constant("grundy")),
      bits: fc.constantFrom(1, 3, 6, 8, 9, 12, 16, 17),
      seed: fc.nat(),
    });
    await fc.assert(
      fc.asyncProperty(noise, async ({ name, bits, seed }) => {
        const made = fc.sample(fc.noBias(fc.nat(2 ** bits - 1)), { seed, numRuns: 2500 });
        const start = (bits > 16 ? Uint32Array : bits > 8 ? Uint16Array : Uint8Array).from([0, ...made]);
        const values = await valuesOf(name, 3700, { checkpoint: holding(start) });
        expect(firstDifference(values, continued(rulesOf(name), start, 3700))).toBe(-1);
      }),
      { seed: 4, numRuns: 30 },
    );
  });

  test("helpers that start, sleep and end again and again never stop the work", async () => {
    const expected = (await valuesOf("octal:0.6", 30_000)).summary(30_000);
    for (let round = 0; round < 6; round++) {
      expect((await valuesOf("octal:0.6", 30_000, eager(2))).summary(30_000)).toEqual(expected);
    }
  });

  test("many small extensions give the same values as one", async () => {
    const values = new HeapValues(rulesOf("octal:0.6"), new Budget());
    for (let to = 0; to <= 6000; to += 75) await values.extend(to);
    expect(firstDifference(values, continued(rulesOf("octal:0.6"), [0], 6000))).toBe(-1);
  });

  test("values widen past 255 and 65,535", async () => {
    const values = await valuesOf("subtract:1-70000", 10 ** 15);
    expect([values.period, values.preperiod]).toEqual([70_001, 0]);
    expect(listed(values, 150_000).every((value, heap) => value === heap % 70_001)).toBe(true);
  });

  test("large sets of lone takes and ranges follow the definition", async () => {
    const name = `subtract:${Array.from({ length: 60 }, (_, root) => (root + 1) ** 2)},700-2100,2500-2600`;
    expect(firstDifference(await valuesOf(name, 9000), valuesByDefinition(name, 9000))).toBe(-1);
  });

  // The figures on which ogs and bench/baselines/octal.cpp agree.
  test.each([
    ["octal:0.161", 76, 141, 45918174, null, null],
    ["octal:0.6", 150, 302, 119235370, null, null],
    ["octal:0.16", 2, 23, 4187231, 149459, 105351],
    ["octal:0.56", 2, 64, 11099639, 144, 326640],
    ["octal:0.644", 23, 64, 12827202, 442, 3256],
  ])("%s has the known figures up to 2^20", async (name, last, max, sum, period, preperiod) => {
    const values = await valuesOf(name, 2 ** 20, { threads: heapThreads(name === "octal:0.161" ? 2 : 1) });
    expect(values.summary(2 ** 20)).toMatchObject({ last, max, sum });
    expect([values.period, values.preperiod]).toEqual([period, preperiod]);
  });
});

describe("periods", () => {
  test.each([
    ["octal:0.77", 12, 71],
    ["octal:0.07", 34, 53],
    ["octal:0.127", 4, 46578],
    ["octal:4", 2, 1],
    ["octal:0.0", 1, 0],
    ["octal:0.0001", 1, 5],
    ["subtract:2,3,7", 5, 0],
    ["subtract:1,3", 2, 0],
    ["subtract:1,2,5", 3, 0],
    ["subtract:2,5,7", 22, 0],
    ["subtract:2,4,7", 3, 8],
  ])("%s has period %i from %i", async (name, period, preperiod) => {
    const values = new HeapValues(rulesOf(name), new Budget());
    expect(await values.findPeriod()).toBe(true);
    expect([values.period, values.preperiod]).toEqual([period, preperiod]);
  });

  test("a period is given as soon as the theorem proves it, and no sooner", async () => {
    expect((await valuesOf("octal:0.77", 166)).period).toBeNull();
    expect((await valuesOf("octal:0.77", 167)).period).toBe(12);
    expect((await valuesOf("subtract:2,5,7", 27)).period).toBeNull();
    expect((await valuesOf("subtract:2,5,7", 28)).period).toBe(22);
  });

  test("a period proved from few values holds far beyond them, and is minimal", async () => {
    let proved = 0;
    await fc.assert(
      fc.asyncProperty(fc.oneof(octalNames, subtractionNames(9)), fc.nat(80), async (name, to) => {
        const values = await valuesOf(name, to);
        const { period, preperiod } = values;
        if (period === null) return;
        proved++;
        const expected = continued(rulesOf(name), [0], 500);
        expect(listed(values, 500)).toEqual(expected);
        if (preperiod > 0) expect(expected[preperiod - 1]).not.toBe(expected[preperiod - 1 + period]);
        for (let less = 1; less < period; less++)
          expect(expected.slice(300, 400)).not.toEqual(expected.slice(300 + less, 400 + less));
      }),
      { seed: 5, numRuns: 1000 },
    );
    expect(proved).toBeGreaterThan(300);
  });

  test("Grundy's game has none, though its first values look periodic", async () => {
    expect((await valuesOf("grundy", 12)).period).toBeNull();
    expect(await new HeapValues(rulesOf("grundy"), new Budget()).findPeriod()).toBe(false);
  });

  test("a summary is exact at any size", async () => {
    const values = await valuesOf("octal:0.77", 10n ** 18n);
    const all = valuesByDefinition("octal:0.77", 700);
    for (const to of [0, 5, 167, 255, 700]) {
      const some = all.slice(0, to + 1);
      const [sum, zeros] = [some.reduce((a, b) => a + b), some.filter((value) => value === 0).length];
      expect(values.summary(to)).toEqual({ last: all[to], max: Math.max(...some), sum, zeros });
    }
    const bash = await valuesOf("subtract:1-3", 10n ** 18n);
    expect(bash.summary(10n ** 18n)).toEqual({ last: 0, max: 3, sum: 15n * 10n ** 17n, zeros: 25n * 10n ** 16n + 1n });
  });
});

describe("limits", () => {
  test.each(["grundy", "octal:0.007", "subtract:1,999999999"])(
    "%s is refused at a size that cannot fit",
    async (name) => {
      const refusal = valuesOf(name, 10 ** 12, {}, { maxMemory: 20 });
      await expect(refusal).rejects.toThrow(LimitError);
      await expect(refusal).rejects.toThrow(/do not fit in memory/);
    },
  );

  test("memory is charged to the budget, at most 4 bytes for a further heap, and given back", async () => {
    const budget = new Budget();
    const before = budget.bytesLeft;
    const values = await heapValues(rulesOf("octal:0.354"), 500_000, budget);
    const half = budget.bytesLeft;
    await values.extend(1_500_000);
    expect((half - budget.bytesLeft) / 1_000_000).toSatisfy((bytes) => bytes > 0.5 && bytes <= 4);
    values.dispose();
    expect(budget.bytesLeft).toBe(before);
  });

  test("progress has a total and the time left, and an abort ends the work and its threads", async () => {
    const abort = new AbortController();
    const threads = () => process.report.getReport().workers.length;
    const before = threads();
    const onProgress = ({ done, total, unit, secondsLeft }) => {
      if (done > 20_000 && total === 10 ** 8 + 1 && unit === "heaps" && secondsLeft > 0)
        abort.abort(new Error("enough"));
    };
    await expect(valuesOf("octal:0.6", 10 ** 8, eager(3), { signal: abort.signal, onProgress })).rejects.toThrow(
      "enough",
    );
    expect(threads()).toBe(before);
  });

  test.each([0, 1])("the time left follows a cost that grows as the power %i of the heap", (power) => {
    const pace = new Pace();
    const ms = (count) => count ** (power + 1) / 1e3;
    for (let from = 0; from < 100_000; from += 1000) pace.record(from, from + 1000, ms(from + 1000) - ms(from));
    expect(pace.secondsUntil(400_000) / ((ms(400_000) - ms(100_000)) / 1000)).toBeCloseTo(1, 1);
  });
});
