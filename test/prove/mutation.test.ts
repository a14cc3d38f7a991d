import { expect, test } from "vitest";
import { LawError } from "../../src/lang/errors.js";
import { compileLaw } from "../../src/lang/evaluate.js";
import { parseLaw } from "../../src/lang/law.js";
import { positionsUpTo } from "../../src/rules/enumerate.js";
import { Budget } from "../../src/rules/limits.js";
import { Random, shuffled } from "../../src/rules/random.js";
import { isAdmissible } from "../../src/rules/referee.js";
import { partValues } from "../../src/tasks/check/part-values.js";
import { solveByDefinition } from "../engine/definition.js";
import { attemptOn, parts, sharedZ3 } from "./helpers.js";
import { mutantsOf, ORIGINALS } from "./mutants.js";

const start = sharedZ3();
/** MUTANTS=99 tries them all. */
const EACH = Number(process.env.MUTANTS ?? 3);

/** By the definition of the game, on small positions. A law that has no value is wrong too. */
function searchRefutes({ game, claim }, { draws, length = 3 }) {
  const grundy = claim.includes("grundy") ? partValues(game, new Budget(), { steps: Infinity, check() {} }) : undefined;
  const [law, isDrawn] = [claim, draws ?? "false"].map((text) => compileLaw(parseLaw(text, game.position), { grundy }));
  const extent = {
    to: game.position.kind === "int" ? 30 : game.part?.position.kind === "tuple" ? 3 : 4,
    length: game.part ? 2 : length,
  };
  return [...positionsUpTo(game.position, extent)].some((position) => {
    if (!isAdmissible(game, position)) return false;
    const { winner, score } = solveByDefinition(game, position, "alice");
    try {
      if (game.kind === "scored") return law(position) !== score;
      return (
        Boolean(law(position)) !== (winner === "alice") ||
        (draws && winner !== "alice" && isDrawn(position) !== (winner === "draw"))
      );
    } catch {
      return true;
    }
  });
}

test.each(Object.entries(ORIGINALS))(
  "%s: the law is proved, and no mutant that search refutes is",
  async (_, original) => {
    const result = await attemptOn(start, await parts(original.text), { ...original, readable: true });
    expect(result.obstacle?.message ?? result.status).toBe("proved");
    expect(result.proofs.flatMap(({ steps }) => steps.flat()).join("\n")).toContain(original.says);
    let refuted = 0;
    for (const text of shuffled(mutantsOf(original.text), new Random(6))) {
      const mutant = await parts(text);
      if (!searchRefutes(mutant, original)) continue;
      const { status } = await attemptOn(start, mutant, original).catch((error) =>
        error instanceof LawError ? {} : Promise.reject(error),
      );
      expect(status, text).not.toBe("proved");
      if (++refuted === EACH) break;
    }
    expect(refuted).toBeGreaterThanOrEqual(3);
  },
);
