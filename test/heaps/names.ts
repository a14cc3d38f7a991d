import fc from "fast-check";

export const octalNames = fc
  .tuple(fc.constantFrom(0, 0, 4), fc.array(fc.nat(7), { minLength: 1, maxLength: 5 }))
  .map(([first, digits]) => `octal:${first}.${digits.join("")}`);

/** Sets of lone takes and ranges, which start at `largest` at most. */
export function subtractionNames(largest) {
  const take = fc.integer({ min: 1, max: largest });
  const range = fc.tuple(take, fc.nat(largest)).map(([first, more]) => `${first}-${first + more}`);
  return fc.array(fc.oneof(take, take, range), { minLength: 1, maxLength: 6 }).map((items) => `subtract:${items}`);
}
