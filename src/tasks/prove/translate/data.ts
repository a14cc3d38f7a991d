// A position's data as the values that the typed form takes, and back.
import type { Type } from "../../../lang/form/form.js";
import type { Shape } from "../../../rules/shapes.js";
import { type Data, partsOf } from "../layout.js";
import { indicator, nonzero } from "../terms/arithmetic.js";
import { and } from "../terms/logic.js";
import { FALSE, type SmtTerm, TRUE } from "../terms/term.js";
import { fixedCases } from "./lists.js";
import type { Machine } from "./machine.js";
import { listed, type Tuple, tupleOf, type Value } from "./values.js";

const MAX_CASES = 200;

/** It is `data` where `guard` holds. */
export interface DataCase {
  readonly guard: SmtTerm;
  readonly data: Data;
}

/** A condition is kept as 1 or 0, and a letter as text of that one letter. */
export function valueOfData(machine: Machine, data: Data, type: Type): Value {
  if ("op" in data) return type.kind === "bool" ? nonzero(data) : data;
  if (type.kind === "tuple") return tupleOf(data.map((field, at) => valueOfData(machine, field, type.fields[at])));
  if (type.kind === "list") return machine.allocate(listed(data.map((item) => valueOfData(machine, item, type.item))));
  return type.kind === "letter" ? (data[0] as SmtTerm) : listed(data as SmtTerm[]);
}

/** The ways that a row of values may be, as one list of data. */
export function casesOfAll(machine: Machine, values: readonly Value[], typeAt: (at: number) => Type): DataCase[] {
  const add = (rows: readonly DataCase[], value: Value, at: number): DataCase[] => {
    const all = casesOf(machine, value, typeAt(at)).flatMap(({ guard, data }) =>
      rows.map((row) => ({ guard: and(row.guard, guard), data: [...partsOf(row.data), data] })),
    );
    return all.length > MAX_CASES
      ? machine.refuse("the lists here may have too many lengths")
      : all.filter(({ guard }) => guard !== FALSE);
  };
  return values.reduce(add, [{ guard: TRUE, data: [] }]);
}

function casesOf(machine: Machine, value: Value, type: Type): DataCase[] {
  if (type.kind === "tuple") return casesOfAll(machine, machine.known<Tuple>(value).fields, (at) => type.fields[at]);
  if (type.kind === "list" || type.kind === "text") {
    return fixedCases(machine, machine.contentsOf(value)).flatMap(({ guard, values }) => {
      const inner =
        type.kind === "list"
          ? casesOfAll(machine, values, () => type.item)
          : [{ guard: TRUE, data: values.map(machine.known<SmtTerm>) }];
      return inner.map((own) => ({ ...own, guard: and(guard, own.guard) }));
    });
  }
  if (type.kind === "real" || type.kind === "map")
    machine.refuse(`a state holds ${type.kind === "map" ? "a dictionary" : "a fraction"}`);
  const term = machine.known<SmtTerm>(value);
  return [{ guard: TRUE, data: type.kind === "letter" ? [term] : type.kind === "bool" ? indicator(term) : term }];
}

/** The fields that the typed form has for a position: all that is in its tuples. */
export function fieldsOf(shape: Shape, data: Data): Data[] {
  return shape.kind === "tuple" ? shape.fields.flatMap((field, at) => fieldsOf(field, partsOf(data)[at])) : [data];
}

export function fromFields(shape: Shape, fields: readonly Data[]): Data {
  let next = 0;
  const take = (own: Shape): Data => (own.kind === "tuple" ? own.fields.map(take) : fields[next++]);
  return take(shape);
}
