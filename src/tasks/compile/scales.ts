// Positions that are hard for a search, at each scale from the smallest up to the shape's bounds.
import { extentOfShape, restricted } from "../../explore/extent.js";
import { anyNumber, cornerNumber, fullLength, highNumber, largest, patterned } from "../../explore/styles.js";
import { drawPosition, type Style, uniform } from "../../rules/draw.js";
import { isMatrix } from "../../rules/format.js";
import type { AnyGame } from "../../rules/game.js";
import { clamp } from "../../rules/integer.js";
import { normalize } from "../../rules/positions.js";
import { Random } from "../../rules/random.js";
import { isAdmissible } from "../../rules/referee.js";
import { type Lengths, type Shape, someShape } from "../../rules/shapes.js";
import type { Extent } from "../../rules/size.js";

/** What stands in for a bound that the rules do not give. */
const UNBOUNDED = { to: 1e9, length: 1e5, side: 3000 };
/** A `valid` that refuses less than this is taken to promise something other than a bound. */
const LEAST_BOUND = 8;

function sizeFields(shape: Shape): readonly string[] {
  return shape.kind === "tuple"
    ? shape.names.filter((_, at) => shape.fields[at].kind === "int")
    : [""].filter(() => shape.kind === "int");
}

export class Scales {
  /** The largest number and the greatest length. */
  readonly most: Extent;
  /** Whether those are the game's own. */
  readonly isBounded: boolean;
  private readonly game: AnyGame;
  private readonly shape: Shape;
  private readonly random = new Random(1);

  constructor(game: AnyGame) {
    this.game = game;
    const own = extentOfShape(game.position);
    const caps = { to: UNBOUNDED.to, length: someShape(game.position, isMatrix) ? UNBOUNDED.side : UNBOUNDED.length };
    const [to, length] = (["to", "length"] as const).map((side) =>
      own[side] < Infinity ? own[side] : this.boundByValid(side, caps[side]),
    );
    this.isBounded = to !== undefined && length !== undefined;
    this.most = { to: to ?? caps.to, length: length ?? caps.length };
    this.shape = restricted(game.position, {
      to: Math.min(this.most.to, Number.MAX_SAFE_INTEGER),
      length: this.most.length,
    });
  }

  /** Rising scales from near 0 to 1. Lengths grow by small steps at first, since the cost may be exponential in them. */
  *steps(): Generator<number> {
    const { to, length } = this.most;
    for (let scale = 0; scale < 1; ) {
      const now = this.extentAt(scale);
      const step = Math.min(
        Math.log(now.length < 40 ? 1.25 : 1.6) / Math.log(Math.max(length, 2)),
        Math.log(length > 0 && now.length < 40 ? 30 : 1.6) / Math.log(Math.max(to, 2)),
      );
      scale = Math.min(scale + (length > 0 ? step : Math.log(1.6) / Math.log(Math.max(to, 2))), 1);
      yield scale;
    }
  }

  extentAt(scale: number): Extent {
    return { to: Math.round(this.most.to ** scale), length: Math.round(this.most.length ** scale) };
  }

  /** The first has everything at its most. `valid` may refuse some, since few large positions that are drawn keep a promise. */
  *positionsAt(scale: number): Generator<unknown> {
    const shape = scaled(this.shape, scale);
    const sizes = sizeFields(shape);
    // A number that stands alone is most often a size, which the items of lists may not pass.
    const sized =
      (items: Style): Style =>
      (space) => {
        const choices = items(space);
        return {
          ...choices,
          length: fullLength(space),
          number: (low, high, field) => (sizes.includes(field) ? high : choices.number(low, high, field)),
        };
      };
    const few: Style = (space) => ({
      ...uniform(space),
      number: (low, high) => clamp(this.random.between(1, 3), low, high),
    });
    const corner = patterned(cornerNumber, fullLength);
    const space = {
      random: this.random,
      to: Number.MAX_SAFE_INTEGER,
      length: this.most.length,
    };
    for (const style of [
      largest,
      sized(uniform),
      sized(few),
      corner,
      corner,
      patterned(highNumber, fullLength),
      patterned(anyNumber, fullLength),
    ])
      yield normalize(shape, drawPosition(shape, space, style));
  }

  /** Where `valid` allows positions up to some size, and none that is 1 larger. */
  private boundByValid(side: keyof Extent, cap: number): number | undefined {
    const { game, random } = this;
    const allows = (size: number, style = largest): boolean =>
      isAdmissible(game, drawPosition(game.position, { random, to: 1, length: 1, [side]: size }, style));
    if (!game.valid || !allows(LEAST_BOUND)) return undefined;
    let [low, high] = [LEAST_BOUND, 2 * LEAST_BOUND];
    while (allows(high)) {
      if (high >= cap) return undefined;
      [low, high] = [high, Math.min(2 * high, cap)];
    }
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      [low, high] = allows(middle) ? [middle, high] : [low, middle];
    }
    return allows(high + 1) || allows(high + 2) ? undefined : low;
  }
}

/** `shape` with the width of each range raised to the power `scale`. */
function scaled(shape: Shape, scale: number): Shape {
  const shortened = <S extends Lengths>(own: S): S => ({
    ...own,
    maxLength: Math.max(Math.round((own.maxLength as number) ** scale), own.minLength),
  });
  if (shape.kind === "tuple") return { ...shape, fields: shape.fields.map((field) => scaled(field, scale)) };
  if (shape.kind === "int") {
    const { to, length } = extentOfShape(shape);
    return restricted(shape, {
      to: Math.max(Math.round(to ** scale), Number(shape.min)),
      length: Math.round(length ** scale),
    });
  }
  if (shape.kind === "grid") return { ...shortened(shape), columns: shortened(shape.columns) };
  return shape.kind === "text" ? shortened(shape) : { ...shortened(shape), item: scaled(shape.item, scale) };
}
