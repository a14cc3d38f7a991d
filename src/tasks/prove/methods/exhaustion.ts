// Where there are only so many positions, search on each of them is a proof. In a sum, those of one part are enough.
import { countAll, extentOfShape, restricted } from "../../../explore/extent.js";
import { type Answer, COSTLY, Oracle } from "../../../explore/oracle.js";
import { LawError } from "../../../lang/errors.js";
import { compileLaw } from "../../../lang/evaluate.js";
import { BOOL, INT } from "../../../lang/types.js";
import { positionsUpTo } from "../../../rules/enumerate.js";
import type { AnyGame } from "../../../rules/game.js";
import { narrow } from "../../../rules/integer.js";
import { type Budget, until, type Work } from "../../../rules/limits.js";
import { counted, formatPosition } from "../../../rules/print.js";
import { isAdmissible, opening } from "../../../rules/referee.js";
import { namesOf, type Shape } from "../../../rules/shapes.js";
import { asksLead } from "../../../rules/winner-only.js";
import { answersOf } from "../../check/law-claim.js";
import type { Conjecture, Mismatch, Proof } from "../conjecture.js";
import { hasLists, Layout } from "../layout.js";
import { NoPositions, Obstacle } from "../obstacle.js";
import { and } from "../terms/logic.js";
import { rangesWhere } from "../terms/ranges.js";
import { validityOf } from "../translate/translate.js";
import { besideOthers, gameOfPart, theoremStep } from "./by-parts.js";
import type { PartLaws } from "./part-laws.js";

/** Search is not tried on more positions than this. */
const MAX_POSITIONS = 5_000_000;
const BETWEEN_PAUSES = 64;
/** After this share of its time, a search that lags far behind is given up. */
const PATIENCE = 0.25;

/** Every position that may be asked about is among these. */
export interface Space {
  readonly shape: Shape;
  readonly count: number;
}

/** The shape of `game`. Where that is a few numbers, it has the bounds that `valid` plainly sets. */
export async function boundedShape(game: AnyGame): Promise<Shape> {
  const shape = game.position;
  const fields = namesOf(shape).map((field) => field.shape);
  if (!game.valid || fields.some(({ kind }) => kind !== "int")) return shape;
  const layout = new Layout(shape);
  const ranges = rangesWhere(and(layout.bounds, (await validityOf(game, layout, false)).valid));
  const narrowed = fields.map((field, at): Shape => {
    const range = ranges.get(layout.variables[at]);
    return range && range[0] <= range[1] ? { kind: "int", min: narrow(range[0]), max: narrow(range[1]) } : field;
  });
  return shape.kind === "tuple" ? { ...shape, fields: narrowed } : narrowed[0];
}

/** With lists up to `length`. Undefined if there are too many positions. */
export async function spaceOf(game: AnyGame, length: number | undefined): Promise<Space | undefined> {
  const shape = restricted(await boundedShape(game), { length: length ?? Infinity });
  const count = countAll(shape);
  return count <= MAX_POSITIONS ? { shape, count } : undefined;
}

/** `parts` and `canonical` are promises that search takes on trust, and a proof does not. */
function withoutHints(game: AnyGame): AnyGame {
  const part = game.part && withoutHints(game.part);
  return { ...game, part, rules: part?.rules ?? { ...game.rules, parts: undefined, canonical: undefined } };
}

/** How many positions `agrees` was true of; or the first that it was not. Undefined if search could not finish. */
async function searchAll(
  game: AnyGame,
  { shape, count: total }: Space,
  oracle: Oracle,
  seconds: number,
  agrees: (position: unknown) => Work<boolean>,
): Promise<number | { readonly position: unknown } | undefined> {
  let seen = 0;
  const started = performance.now();
  // Later positions are seldom easier than the first ones.
  const isHopeless = (): boolean => {
    const share = (performance.now() - started) / 1000 / seconds;
    return share > PATIENCE && seen < (share * total) / 4;
  };
  function* all(): Work<number | { readonly position: unknown }> {
    let count = 0;
    for (const position of positionsUpTo(shape, extentOfShape(shape))) {
      if (++seen % BETWEEN_PAUSES === 0) yield;
      if (!isAdmissible(game, position)) continue;
      try {
        if (!(yield* agrees(position))) return { position };
      } catch (error) {
        if (!(error instanceof LawError)) throw error;
        throw new Obstacle(
          `the law ${error.tooLarge ? "is too costly" : "may have no value"} at ${formatPosition(game.position, position)}`,
        );
      }
      count++;
    }
    if (count === 0) throw new NoPositions();
    return count;
  }
  const result = await oracle.within(seconds, until(all(), isHopeless, COSTLY)).finally(() => oracle.dispose());
  return result === COSTLY ? undefined : result;
}

export async function proveByExhaustion(
  conjecture: Conjecture,
  space: Space,
  budget: Budget,
  seconds: number,
): Promise<Proof | Mismatch | undefined> {
  const { law, grundy, drawsWon } = conjecture;
  const game = withoutHints(conjecture.game);
  const measure = grundy ? "grundy" : asksLead(game) ? "score" : "winner";
  const oracle = new Oracle(game, budget, { measure });
  const claimed = answersOf({ game, measure, law }, budget, { steps: Infinity, check: () => budget.check() });
  const result = await searchAll(game, space, oracle, seconds, function* (position) {
    const [truth, claim] = [yield* oracle.answer(position), claimed(position)];
    if (typeof truth === "symbol") throw new Obstacle(`${formatPosition(game.position, position)} has no Grundy value`);
    const isWon = (answer: Answer): boolean => answer === "alice" || (drawsWon === true && answer === "draw");
    return measure === "winner" ? isWon(truth) === isWon(claim) : BigInt(truth) === BigInt(claim);
  });
  if (typeof result !== "number") return result && { kind: "mismatch", suspects: [result.position] };
  const steps = [
    [
      `By exhaustion: there ${result === 1 ? "is" : "are"} only ${counted(result, "position")}. Search on the rules has solved each, and the law agrees.`,
    ],
  ];
  return {
    kind: "proof",
    basis: "exhaustion",
    steps,
    obligations: [],
    mayGoOn: oracle.draws > 0,
    isShort: hasLists(game.position),
  };
}

/** `space` is that of one part of the sum `whole`. */
export async function proveByExhaustionOfPart(
  whole: AnyGame,
  laws: PartLaws,
  space: Space,
  budget: Budget,
  seconds: number,
): Promise<Proof | Mismatch | undefined> {
  const game = withoutHints(gameOfPart(whole));
  const oracle = new Oracle(game, budget, { measure: "grundy" });
  const [value, near] = [laws.value, laws.near].map(
    (law, at) => law && compileLaw(law, { result: at === 0 ? INT : BOOL, check: () => budget.check() }),
  );
  const result = await searchAll(game, space, oracle, seconds, function* (part) {
    const sum = yield* oracle.ask((solver) => solver.nimSum(opening(game, part).parts));
    if (!sum)
      throw new Obstacle(
        `the Sprague-Grundy theorem does not hold: a cycle or an extra turn follows ${formatPosition(game.position, part)}`,
      );
    const isNear = sum.nearGoal > 0;
    return isNear === (near?.(part) ?? false) && (isNear || !value || value(part) === sum.xor);
  });
  if (typeof result !== "number") return result && { kind: "mismatch", suspects: besideOthers(whole, result.position) };
  const found = [
    laws.near && `Those with a move to the goal are those where ${laws.near.text}.`,
    `${laws.near ? "Each other" : "Each"} has ${laws.value ? `the Grundy value ${laws.value.text}` : "a Grundy value, since play ends"}.`,
  ];
  const first = `By exhaustion: one part has only ${counted(result, "position")}, and search on the rules has solved them all.`;
  const steps = [[first], [found.filter(Boolean).join(" ")], ...theoremStep(laws, true)];
  return { kind: "proof", basis: "exhaustion of one part, and the Sprague-Grundy theorem", steps, obligations: [] };
}
