// A law of a sum, by the Grundy value of one part and the Sprague-Grundy theorem.
//
// With a `goal`, a part that has a move to it wins at once, so nobody moves to such a part while another move is left.
// The sum of the other parts is then won exactly as in normal play without those moves.
import type { AnyGame } from "../../../rules/game.js";
import type { Effort, Failure, Proof } from "../conjecture.js";
import { caveats, explainInduction, type Steps } from "../explain/steps.js";
import { proveByInduction } from "../induction/induction.js";
import { refusing } from "../induction/reductions.js";
import { hasLists, Layout } from "../layout.js";
import { admissible } from "../model.js";
import { Obstacle } from "../obstacle.js";
import type { Session } from "../session.js";
import { not } from "../terms/logic.js";
import { FALSE } from "../terms/term.js";
import { translateLaw } from "../translate/law.js";
import { hazardsWhere, surroundingsOf, translate } from "../translate/translate.js";
import { companions, type Part } from "./list-sums.js";
import { lawOfSum, type PartLaws, partsOfSum } from "./part-laws.js";
import { prepare } from "./prepare.js";

/** The game of one part of a `sumOf`; or the game itself, if it is no sum. */
export function gameOfPart(game: AnyGame): AnyGame {
  return game.part ? { ...game.part, ...surroundingsOf(game) } : game;
}

/** The positions of `game` that would show a law to be wrong about one `part`. */
export function besideOthers(game: AnyGame, part: unknown): unknown[] {
  return game.part
    ? companions(game.part.position).map((other) => (other === undefined ? [part] : [other, part]))
    : [part];
}

export async function partOfSum(game: AnyGame, length: number | undefined, session: Session): Promise<Part> {
  const part = gameOfPart(game);
  if (part.part) throw new Obstacle("a sum of sums has no one shape for its parts; write it as one sum");
  if (part.rules.start)
    throw new Obstacle("with `start`, a proof needs a law for all states of one part", { rule: "start" });
  if (hasLists(part.position) && length === undefined)
    throw new Obstacle("a part holds a list of any length", { rule: "position" });
  const layout = new Layout(part.position, length);
  const prepared = await prepare(part, session, (isLenient) => translate(part, layout, isLenient));
  return { ...prepared, parts: partsOfSum(part.position), obligations: [], suspects: (own) => besideOthers(game, own) };
}

/** The last step, from one part to the sum. */
export function theoremStep({ value, near }: PartLaws, isPlain: boolean): Steps {
  const without = near ? "Without such a part, nobody moves to one unless forced, and then loses. So by" : "By";
  const when = value && isPlain && !near ? `when ${lawOfSum(value)}` : "when the XOR of their Grundy values is not 0";
  return [
    [
      `${near ? "A part with a move to the goal wins at once. " : ""}${without} the Sprague-Grundy theorem, Alice wins a sum of such parts ${when}.`,
    ],
  ];
}

/** `game` labels the moves of the part, if it is given. */
export async function proveByParts(
  part: Part,
  laws: PartLaws,
  session: Session,
  { readable }: Effort,
  game?: AnyGame,
): Promise<Proof | Failure> {
  const model = refusing(part.model, ({ again }) => again, "the Sprague-Grundy theorem does not hold with `again`");
  const [value, near] = [laws.value, laws.near].map(
    (law, at) => law && translateLaw(law, model.layout, at === 0, admissible(model)),
  );
  const hazards = [...(near?.hazards ?? []), ...hazardsWhere(not(near?.value ?? FALSE), value?.hazards ?? [])];
  const hints = [value, near].flatMap((claim) => claim?.value ?? []);
  const problem = {
    model,
    points: part.points,
    claim: { value: value?.value, hazards },
    grundy: true,
    near: near?.value,
    hints,
  };
  const result = await proveByInduction(problem, session);
  if (result.kind === "failure")
    return {
      ...result,
      suspects: part.suspects,
      step: laws.value
        ? `the step that ${laws.value.text} is a part's Grundy value`
        : "the step on the parts next to the goal",
    };
  const subject = { law: laws.value, labelled: game && ([game, part.model] as const) };
  const steps = await explainInduction(result, subject, readable ? session : undefined);
  const isSum =
    part.obligations.length > 0
      ? [
          [
            "Each move changes one item and looks at no other, at any length. So the list is a sum, and this is about one item.",
          ],
        ]
      : [];
  return {
    kind: "proof",
    basis: "induction on one part, and the Sprague-Grundy theorem",
    steps: [...isSum, ...steps, ...theoremStep(laws, game !== undefined)],
    notes: caveats(result),
    obligations: [...part.obligations, ...result.obligations],
  };
}
