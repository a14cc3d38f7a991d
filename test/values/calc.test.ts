import { describe, expect, it } from "vitest";
import { InputError, LimitError } from "../../src/rules/errors.js";
import { calc } from "../../src/theory/values/calc.js";

describe("calc", () => {
  it.each([
    ["{|}", "0"],
    ["{0|}", "1"],
    ["{|-3}", "-4"],
    ["{1/4|1}", "1/2"],
    ["{-5|7}", "0"],
    ["{1*|2}", "1"],
    ["{1|1}", "1*"],
    ["{0,*|0}", "^*"],
    ["{0,*,*2|0,*,*2,*5}", "*3"],
    ["0.75 - 6/8", "0"],
    ["10^18 + 1/2", "2000000000000000001/2"],
    ["1e18 - 1_000", "999999999999999000"],
    ["{0|1/2^70}", "1/2361183241434822606848"],
    ["*1000 + *999", "*15"],
    ["*10^18 + *", "*1000000000000000001"],
    ["^1000000000 + v*", "^999999999*"],
    ["-1^ + 1", "^"],
    ["-(1^)", "-1v"],
    ["3 - 1^", "2v"],
    ["-^*", "v*"],
    ["3 + -1", "2"],
    ["1 + ^3", "1^3"],
    ["2 + ^3*", "2+^3*"],
    ["2^3", "8"],
    ["{2|0} + *", "{2*|*}"],
    ["+-1 + *", "+-(1*)"],
    ["+-{2|1}", "+-{2|1}"],
    ["-2Tiny(2)", "-2Tiny(2)"],
    ["-Tiny(2)", "Miny(2)"],
    ["Tiny(0)", "^"],
    ["↑ + ⇑∗ − ±1", "{1^3*|-1^3*}"],
    // These results are CGSuite's, from its own tests.
    ["^^^^^^+vvv*+^19*3+v14", "^8*2"],
    ["{0|^*5}", "^^*4"],
    ["{3|||2||1|0,*||||-1/2}", "{3|||2||1|0,*||||-1/2}"],
    ["+-(1/2)", "+-1/2"],
    ["+-{1,1+*}", "+-{1,1*}"],
    ["3+-1", "{4|2}"],
    ["+-1+-2+-3+-4", "+-{10|8||6|4|||4|2||0|-2}"],
    ["3 - 2 +- 6 - 7 +- 8 + 4", "{12|0||-4|-16}"],
    ["{0||0|-1/4}", "Tiny(1/4)"],
    ["{0|||0||-1|-2}", "Tiny({2|1})"],
    ["{1|0||0}", "Miny(1)"],
    ["{0|v*}", "^<2>"],
    ["{0,*|v}", "^<2>*"],
    ["{^|*}", "^[2]"],
    ["{0,^*|0}", "^[2]*"],
    [Array(5).fill("{3||2|1}").join("+"), "{12|||11||10,{11|10}|9Tiny({2|1})}"],
    [
      Array(10).fill("1+^<2>+*4").join("+"),
      "{10||10,10v*|{10vv,10v*||||10v3*,10vv|||10v4,10v3*||10v5*,10v4|{10v6,10v5*||||10v7*,10v6|||10v8,10v7*||10v9*,10v8|10v10}}}",
    ],
  ])("%s is %s", async (expression, value) => {
    expect((await calc(expression)).value).toBe(value);
    expect((await calc(value)).value).toBe(value);
  });

  it.each([
    ["{2|0} + * == {2*|*}", true, "=="],
    ["^ > 0", true, ">"],
    ["^ > *", false, "<>"],
    ["^* <> 0", true, "<>"],
    ["^ >= *2", true, ">"],
    ["Tiny(2) < ^<9>", true, "<"],
    ["* <| 0", true, "<>"],
    ["* |> 1", false, "<"],
    ["1/2 + 1/2 != 1", false, "=="],
    ["9007199254740993 <= 9007199254740992", false, ">"],
  ])("%s is %s", async (expression, value, relation) => {
    expect(await calc(expression)).toEqual({ value, relation });
  });

  it.each([
    ["5", "L", "-1", "5", "5", "5"],
    ["-3/4", "R", "-1/4", "-3/4", "-3/4", "-3/4"],
    ["0", "P", "-1", "0", "0", "0"],
    ["*", "N", "0", "0", "0", "0"],
    ["Miny(2)", "R", "0", "0", "0", "0"],
    ["{2|-1}", "N", "3/2", "1/2", "2", "-1"],
    ["{3||2|1}", "L", "3/4", "9/4", "3", "2"],
    ["{10|1||0}", "N", "1", "1", "1", "0"],
  ])(
    "knows the outcome, temperature, mean and stops of %s",
    async (value, outcome, temperature, mean, leftStop, rightStop) => {
      expect(await calc(value)).toMatchObject({ value, outcome, temperature, mean, leftStop, rightStop });
    },
  );

  it.each([
    ["", "column 1: expected a value"],
    ["{1|0", "column 5: expected a comma, | or } in the { of column 1, but the text ends"],
    ["{1,|0}", "column 4: expected a value"],
    ["{1}", "column 3: a form needs a |"],
    ["{3|2|1}", "column 5: it is unclear which bar"],
    ["1|0", "column 2: options go in braces"],
    ["1 + 1/3", "column 5: this is no value of a finite game"],
    ["0.1", "column 1: this is no value"],
    ["1/0", "column 1: this divides by 0"],
    ["1/", "column 3: expected a denominator"],
    ["(1", "column 3: expected )"],
    ["1 2", 'column 3: expected +, - or a comparison, but found "2"'],
    ["1 = 1", "column 3: write =="],
    ["0 < 1 < 2", "column 7: an expression has one comparison at most"],
    ["value", 'but found "value"'],
    ["Tiny 2", "column 6: expected ("],
    ["2^-3", "negative power"],
    ["9^999999999", "column 1: this number is too large"],
    ["^<0>", "a power of ^ is from 1"],
    ["\u001b[31m", "?[31m"],
    ["{".repeat(100_000), "column 501: this is nested more than 500 deep"],
    ["Tiny(".repeat(100_000), "nested more than 500 deep"],
    [`${"-".repeat(100_000)}1`, "nested more than 500 deep"],
  ])("refuses bad text, case %#", async (expression, message) => {
    const error = await calc(expression).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  });

  it("takes long sums and deep forms", async () => {
    expect((await calc(Array(5001).fill("+-1").join(" "))).value).toBe("+-1");
    expect((await calc("(^1000 + Tiny(1)) - Tiny(1)")).value).toBe("^1000");
    expect((await calc("^6000 + Tiny(1) > ^6000")).value).toBe(true);
    const deep = `${"{0|".repeat(400)}Tiny(1)${"}".repeat(400)}`;
    expect((await calc(`${(await calc(deep)).value} == ${deep}`)).value).toBe(true);
    expect((await calc("*150 + {1|0}")).value).toBe("{1*150|*150}");
    expect((await calc("^[70]* - ^<70>")).value).toBe("^[69]*");
  });

  it("keeps to the limits", async () => {
    await expect(calc("*100000 + {1|0}", { timeout: 0.2 })).rejects.toMatchObject({ limit: "time" });
    await expect(calc("*10^18 + {1|0}")).rejects.toMatchObject({ limit: "memory" });
    await expect(calc("^1000000000 + {1|0}", { maxMemory: 5 })).rejects.toBeInstanceOf(LimitError);
    const signal = AbortSignal.timeout(50);
    await expect(calc("*100000 + {1|0}", { signal })).rejects.toMatchObject({ name: "TimeoutError" });
  });

  it("says what it knows of a form too long to write", async () => {
    const switches = Array.from({ length: 26 }, (_, index) => `+-${index + 1}`).join("");
    await expect(calc(switches)).rejects.toThrow(/longer than 50,000,000 characters.*outcome is N.*temperature 26/);
  });
});

describe("spellings", () => {
  async function read(expression: string) {
    const warnings = [];
    const { value } = await calc(expression, { onWarning: (warning) => warnings.push(warning) });
    return [value, ...warnings];
  }

  it.each([
    ["up", "^"],
    ["up + down", "0"],
    ["down down star", "vv*"],
    ["{0 | up *}", "^^"],
    ["1/2 v * 2", "1/2v*2"],
    ["2 ^ 3", "8"],
    ["1^3*2", "1^3*2"],
  ])("%s is %s, with no warning", async (expression, value) => {
    expect(await read(expression)).toEqual([value]);
  });

  it.each([
    ["13^3*8", "2197*8", "For ups, write 13 + ^3*8"],
    ["3*5", "3*5", "not as the product of 3 and 5"],
    ["2 up", "2^", "not as a multiple"],
    ["1e3^2", "1000^^", "not as a power"],
  ])("%s is %s, and the other reading is named", async (expression, value, other) => {
    expect(await read(expression)).toEqual([value, expect.stringContaining(other)]);
  });

  it.each(["2^3^2", "3^2^2^2", "1^2^3", "2 ^ 3 ^ 2", "1/2^2^2", "*2^2^2"])("%s is refused", async (expression) => {
    await expect(calc(expression)).rejects.toThrow("one power, not a chain");
  });
});
