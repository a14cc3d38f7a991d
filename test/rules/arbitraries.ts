import fc from "fast-check";
import { grid, impartial, int, list, multiset, text, tuple } from "whowins";

export const gameOf = (position, fields = {}) => impartial({ position, moves: () => [], ...fields });

const alphabet = fc.constantFrom("ab", ".#", "01", "()", "+-", "x0123", 'a "|', "[],;:=", "\\/n", "é·");

export const anyShape = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 3, depthSize: "large" },
    fc.constantFrom(int(), int({ min: -(10n ** 30n) })),
    alphabet.map((letters) => text(letters, { minLength: 0 })),
    alphabet.map((letters) => grid(letters)),
    fc
      .array(tie("shape"), { minLength: 1, maxLength: 3 })
      .map((fields) => tuple(Object.fromEntries(fields.map((field, at) => ["xyz"[at], field])))),
    tie("shape").map((item) => list(item, { minLength: 0 })),
    tie("shape").map((item) => multiset(item, { minLength: 0 })),
  ),
})).shape;

function anyPosition(shape) {
  const word = (lengths) => fc.string({ unit: fc.constantFrom(...shape.alphabet), ...lengths });
  switch (shape.kind) {
    case "int":
      return fc.oneof(
        fc.integer({ min: shape.min < 0 ? -1200 : 0, max: 1200 }),
        fc.bigInt({ min: 2n ** 53n, max: 10n ** 25n }),
      );
    case "text":
      return word({ maxLength: 4 });
    case "grid":
      return fc
        .integer({ min: 1, max: 3 })
        .chain((width) => fc.array(word({ minLength: width, maxLength: width }), { minLength: 1, maxLength: 3 }));
    case "tuple":
      return fc.tuple(...shape.fields.map(anyPosition));
    default:
      return fc.array(anyPosition(shape.item), { maxLength: 3 });
  }
}

export const shapeAndPosition = anyShape.chain((shape) => fc.tuple(fc.constant(shape), anyPosition(shape)));
