import type { Work } from "../../rules/limits.js";
import { shorten } from "../../rules/print.js";
import { atomicWeight, reachedNumber } from "./atomic-weight.js";
import { cool, heat } from "./cooling.js";
import type { Forms } from "./forms.js";
import { ordinalSum } from "./ordinal-sum.js";
import { times } from "./product.js";
import { reduced } from "./reduced.js";
import type { Form } from "./store.js";
import { LOWEST } from "./thermograph.js";

export interface GameFunction {
  readonly name: string;
  readonly parameters: readonly string[];
  /** `refuse` is for values on which the function is not defined. */
  apply(forms: Forms, operands: readonly Form[], refuse: (cause: string) => never): Work<Form>;
}

/** The functions of `calc`. */
export const FUNCTIONS: readonly GameFunction[] = [
  {
    name: "cool",
    parameters: ["G", "t"],
    apply: (forms, [g, t], refuse) =>
      t.isNumber && t.leftStop.compare(LOWEST) > 0
        ? cool(forms, g, t.leftStop)
        : refuse("in cool(G, t), t must be a number above -1"),
  },
  { name: "heat", parameters: ["G", "t"], apply: (forms, [g, t]) => heat(forms, g, t) },
  { name: "reduced", parameters: ["G"], apply: (forms, [g]) => reduced(forms, g) },
  {
    name: "atomicWeight",
    parameters: ["G"],
    *apply(forms, [g], refuse) {
      const number = yield* reachedNumber(forms, g);
      if (!number) return yield* atomicWeight(forms, g);
      return refuse(
        `only an all-small game has an atomic weight, and this is not all-small: play can reach the number ${shorten(String(number), 40)}`,
      );
    },
  },
  { name: "times", parameters: ["G", "H"], apply: (forms, [g, h]) => times(forms, g, h) },
  { name: "ordinalSum", parameters: ["G", "H"], apply: (forms, [g, h]) => ordinalSum(forms, g, h) },
];

/** `cool(G, t)`. */
export function signature({ name, parameters }: GameFunction): string {
  return `${name}(${parameters.join(", ")})`;
}
