// Finds positions for rules whose `valid` refuses nearly all that is drawn, by guessing what the statement promises.
import { drawPosition } from "../rules/draw.js";
import { positionsBySize } from "../rules/enumerate.js";
import { inBounds, normalize } from "../rules/positions.js";
import type { Random } from "../rules/random.js";
import type { Shape } from "../rules/shapes.js";
import { extentOf, mostValues } from "./extent.js";
import { repairsOf } from "./repairs/catalogue.js";
import type { Repair } from "./repairs/repair.js";

/** Repairs to make together, in the catalogue's order. */
type Recipe = readonly Repair[];

/** One repair may undo another, so a recipe is gone through again, up to this many times. */
const PASSES = 3;
/** A recipe is sought on this many refused positions. They are short, as `valid` may be slow on long ones. */
const SAMPLES = 24;
const SAMPLE_LENGTH = 8;
const GUESSES = 400;
/** Fewer guesses are made where the bounds force positions of more numbers and letters than this. */
const SAMPLE_VALUES = 500;

export class Mender {
  private readonly shape: Shape;
  private readonly admits: (position: unknown) => boolean;
  private readonly random: Random;
  private catalogue: Recipe | undefined;
  /** The promises that no admitted position has broken. Those that `valid` demands are among them. */
  private unbroken: Recipe = [];
  /** Each was found on positions that those before it do not mend. */
  private readonly recipes: Recipe[] = [];
  private failures = 0;
  /** A recipe is sought ever more rarely, so that failing stays cheap. */
  private nextSearch = 1;

  /** `admits` is asked only about normalised positions within the bounds. */
  constructor(shape: Shape, admits: (position: unknown) => boolean, random: Random) {
    this.shape = shape;
    this.admits = admits;
    this.random = random;
  }

  /** `position` if it is admitted, else an admitted one of about its size that is made from it, or undefined. Normalised. */
  mend(position: unknown): unknown {
    const mended = this.admitted(position) ?? this.byKnownRecipe(position);
    if (mended !== undefined || ++this.failures < this.nextSearch) return mended;
    this.nextSearch *= 3;
    return this.learn(position) ? this.byKnownRecipe(position) : undefined;
  }

  private admitted(value: unknown): unknown {
    if (!inBounds(this.shape, value)) return undefined;
    const position = normalize(this.shape, value);
    return this.admits(position) ? position : undefined;
  }

  /** `position` after the repairs, if that is admitted. It is refused as it stands. */
  private follow(recipe: Recipe, position: unknown): unknown {
    let value = position;
    for (let pass = 0; pass < PASSES; pass++) {
      const before = value;
      for (const repair of recipe) if (!repair.holds(value)) value = repair.mend(value, this.random);
      if (value === before) break;
    }
    return value === position ? undefined : this.admitted(value);
  }

  private byKnownRecipe(position: unknown): unknown {
    for (const recipe of this.recipes) {
      const mended = this.follow(recipe, position);
      if (mended !== undefined) return mended;
    }
    return undefined;
  }

  /** Whether `found` is a position. If so, the promises that it breaks are not demanded. */
  private witness(found: unknown): boolean {
    if (found !== undefined) this.unbroken = this.unbroken.filter((repair) => repair.holds(found));
    return found !== undefined;
  }

  /** Seeks a recipe for positions like `refused`, and says whether it found one. */
  private learn(refused: unknown): boolean {
    const effort = Math.ceil(GUESSES * Math.min(1, SAMPLE_VALUES / mostValues(this.shape, SAMPLE_LENGTH)));
    this.catalogue ??= this.survey(effort);
    const samples = this.samplesLike(refused, effort);
    const mends = (recipe: Recipe, sample: unknown): boolean => this.witness(this.follow(recipe, sample));
    const score = (recipe: Recipe): number => samples.filter((sample) => mends(recipe, sample)).length;
    let [best, most]: [Recipe, number] = [[], 0];
    for (let guesses = 0, scored = 0; guesses < effort && scored < SAMPLES && most < samples.length; guesses++) {
      const recipe = guesses === 0 ? this.unbroken : this.guess(this.catalogue, best);
      if (!mends(recipe, this.random.pick(samples))) continue;
      const count = score(recipe);
      scored++;
      if (count > most) [best, most] = [recipe, count];
    }
    if (most > 0) this.recipes.push(this.pruned(best, most, score));
    return most > 0;
  }

  /** `recipe` without the repairs that add nothing to its score, since each costs variety. */
  private pruned(recipe: Recipe, least: number, score: (recipe: Recipe) => number): Recipe {
    const rank = (repair: Repair): number => Number(this.unbroken.includes(repair));
    let kept = recipe;
    for (const repair of recipe.toSorted((a, b) => rank(a) - rank(b))) {
      const shorter = kept.filter((other) => other !== repair);
      if (score(shorter) >= least) kept = shorter;
    }
    // A repair may have been needed only to make up for one that has gone since.
    return kept === recipe ? kept : this.pruned(kept, Math.max(least, score(kept)), score);
  }

  /** The catalogue. The smallest positions are admitted most often, and rule out much of it. */
  private survey(count: number): Recipe {
    const catalogue = repairsOf(this.shape);
    this.unbroken = catalogue;
    let left = count;
    for (const position of positionsBySize(this.shape)) {
      this.witness(this.admitted(position));
      if (--left === 0) break;
    }
    return catalogue;
  }

  /** Short positions with numbers like those of `refused`, which are refused too, and which no known recipe mends. */
  private samplesLike(refused: unknown, draws: number): unknown[] {
    const { shape, random } = this;
    const extent = extentOf(shape, refused);
    const samples = extent.length <= 4 * SAMPLE_LENGTH ? [refused] : [];
    for (let drawn = 0; drawn < draws && samples.length < SAMPLES; drawn++) {
      const to = random.pick([SAMPLE_LENGTH, Math.min(Math.max(extent.to, 100), Number.MAX_SAFE_INTEGER)]);
      const sample = drawPosition(shape, { random, to, length: SAMPLE_LENGTH });
      if (!this.witness(this.admitted(sample) ?? this.byKnownRecipe(sample))) samples.push(sample);
    }
    return samples.length > 0 ? samples : [refused];
  }

  /** Some of the unbroken promises, or a few of any, alone or added to `best`. */
  private guess(catalogue: Recipe, best: Recipe): Recipe {
    const { random, unbroken } = this;
    const share = random.pick([0, 0, 0.2, 0.5, 0.8, 1]);
    const chosen = new Set([...random.pick([[], best]), ...unbroken.filter(() => random.next() < share)]);
    for (let more = random.below(3) + Number(share === 0); more > 0; more--) {
      chosen.add(random.pick(random.pick([catalogue, unbroken])));
    }
    return catalogue.filter((repair) => chosen.has(repair));
  }
}
