// Variables of the source that are assigned to.

import { ref } from "../form/build.js";
import { kept, leavesAs, once, valueOfKind, variablesFor } from "./convert.js";
import type { Slot } from "./kinds.js";
import type { Assignable, Naming, Value } from "./meanings.js";
import type { Reader } from "./reader.js";
import { kindOf } from "./values.js";

export function assignable(reader: Reader, slot: Slot, naming: Naming, first: Value, observed = false): Assignable {
  const value = kept(reader, first, observed);
  reader.inference.widen(slot, kindOf(value));
  const { kind } = slot;
  const [variables, leaves] = [variablesFor(kind, naming, true), leavesAs(reader, value, kind)];
  for (const [at, variable] of variables.entries()) reader.emit({ kind: "let", variable, value: leaves[at] });
  return { is: "assignable", variables, kind, slot, observed };
}

export function present(reader: Reader, { variables, kind }: Assignable): Value {
  for (const variable of variables) reader.effects.reads.add(variable);
  return valueOfKind(kind, variables);
}

export function reassign(reader: Reader, { variables, kind, slot, observed }: Assignable, given: Value): void {
  const value = kept(reader, given, observed);
  if (slot) reader.inference.widen(slot, kindOf(value));
  // The next reading has wider variables.
  const leaves = slot && slot.kind !== kind ? variables.map(ref) : leavesAs(reader, value, kind);
  // A later leaf may be worked out from an earlier variable.
  const held = leaves.length > 1 ? leaves.map((leaf) => once(reader, leaf)) : leaves;
  for (const [at, variable] of variables.entries()) reader.assign(variable, held[at]);
}
