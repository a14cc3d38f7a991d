import { readsAsEnd } from "../io/judge/writer.js";
import { drawPosition, type Style } from "../rules/draw.js";
import { type AnyGame, hasValid } from "../rules/game.js";
import { inBounds, normalize } from "../rules/positions.js";
import type { Random } from "../rules/random.js";
import { isAdmissible } from "../rules/referee.js";
import type { Shape } from "../rules/shapes.js";
import type { Extent } from "../rules/size.js";
import { restricted } from "./extent.js";
import { Mender } from "./mender.js";
import { nearby } from "./mutations.js";
import { anyLength, anyNumber, longLength, mixedNumber, patterned } from "./styles.js";

const TRIES = 30;
/** Chance gives more variety than mending, so it has this many tries first. */
const TRIES_BEFORE_MENDING = 4;

export interface SamplerOptions {
  /** The game's shape with tighter bounds. */
  readonly shape?: Shape | undefined;
  /** Numbers to come close to, such as the constants of a law. */
  readonly landmarks?: readonly number[] | undefined;
  /** The positions are for a judge's input, so none may look like the words that end it. */
  readonly forInput?: boolean | undefined;
}

/** Seeded random positions that a user may ask about. They are normalised. */
export class Sampler {
  readonly game: AnyGame;
  readonly shape: Shape;
  readonly random: Random;
  /** The shape without the numbers past 2^53, which the rules cannot be given. */
  private readonly playable: Shape;
  private readonly forInput: boolean;
  private readonly usualStyles: readonly Style[];
  private readonly mender: Mender | undefined;

  constructor(
    game: AnyGame,
    random: Random,
    { shape = game.position, landmarks = [], forInput = false }: SamplerOptions = {},
  ) {
    this.game = game;
    this.forInput = forInput;
    this.shape = shape;
    this.random = random;
    this.playable = restricted(shape, { to: Number.MAX_SAFE_INTEGER });
    this.mender = hasValid(game) ? new Mender(shape, (position) => this.isAdmissible(position), random) : undefined;
    this.usualStyles = [anyNumber, mixedNumber(landmarks, false), mixedNumber(landmarks, true)].flatMap((numbers) => [
      patterned(numbers, anyLength),
      patterned(numbers, longLength),
    ]);
  }

  allows(position: unknown): boolean {
    return inBounds(this.shape, position) && this.isAdmissible(position);
  }

  /** `value`, or a mended copy where `valid` refuses it. Undefined if neither is allowed. */
  admit(value: unknown): unknown {
    const { shape } = this;
    if (!inBounds(shape, value)) return undefined;
    if (this.mender) return this.mender.mend(value);
    return this.isAdmissible(value) ? normalize(shape, value) : undefined;
  }

  /**
   * A position whose numbers lie within about `extent.to` of the least allowed, unless `valid` ties them to a length.
   * Undefined if `valid` refuses every try.
   */
  position(extent: Extent, style?: Style): unknown {
    const { random, mender } = this;
    const draw = (): unknown =>
      drawPosition(this.playable, { ...extent, random }, style ?? random.pick(this.usualStyles));
    if (!mender) return this.firstAllowed(draw);
    return (
      this.firstAllowed(draw, TRIES_BEFORE_MENDING) ??
      this.firstAllowed(() => mender.mend(draw()), TRIES_BEFORE_MENDING) ??
      this.firstAllowed(draw)
    );
  }

  /** `position` with one small change. */
  near(position: unknown): unknown {
    return this.firstAllowed(() => nearby(this.playable, position, this.random));
  }

  /** Of a position that is within the bounds. */
  private isAdmissible(position: unknown): boolean {
    const { game } = this;
    if ((hasValid(game) || game.rules.goal) && !isAdmissible(game, position)) return false;
    return !(this.forInput && readsAsEnd(game, position));
  }

  private firstAllowed(make: () => unknown, most = TRIES): unknown {
    for (let tries = 0; tries < most; tries++) {
      const position = make();
      if (inBounds(this.playable, position) && this.isAdmissible(position)) return normalize(this.shape, position);
    }
    return undefined;
  }
}
