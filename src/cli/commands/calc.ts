import type { Relation } from "../../theory/values/expression.js";
import { plainCommand } from "../command.js";
import { renderValue } from "../values.js";

const RELATIONS: Readonly<Record<Relation, string>> = {
  "==": "The two sides are equal.",
  "<": "The left side is less.",
  ">": "The left side is greater.",
  "<>": "The two sides are confused: whoever starts wins their difference.",
};

export default plainCommand({
  searches: true,
  arguments: {
    "<expression...>":
      "values with +, -, cool, heat, reduced, atomicWeight, times and ordinalSum, and at most one of == != < <= > >= <>; put it in quotes",
  },
  examples: ['calc "{2|0} + *"', 'calc "{2|0} + * == {2*|*}"', 'calc "^ > Tiny(2)"', 'calc "cool({2|-1}, 1)"'],
  async run({ args, limits, report, style }) {
    const { calc } = await import("../../theory/values/calc.js");
    const result = await calc(args.join(" "), limits);
    report(result, () =>
      "relation" in result
        ? `${style.bold(String(result.value))}\n${RELATIONS[result.relation]}`
        : renderValue(result, style),
    );
  },
});
