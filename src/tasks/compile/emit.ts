// A law as code.

import { writeJavaScript } from "../../backends/javascript.js";
import type { Routine } from "../../lang/form/form.js";
import { type Law, parseLaw } from "../../lang/law.js";
import { formOf, LawSource } from "../../lang/law-source.js";
import { optimize } from "../../lang/optimize.js";
import { FUNCTIONS_OF_LAWS } from "../../lang/prelude/functions.js";
import { printLaw } from "../../lang/print.js";
import { Ranges, rangeOfShape } from "../../lang/ranges.js";
import { readScript } from "../../lang/reader/reading.js";
import { Script } from "../../lang/reader/script.js";
import { isLiteral } from "../../lang/tree.js";
import { BOOL, INT, typeOfShape } from "../../lang/types.js";
import { typeLaw } from "../../lang/typing.js";
import { InputError, WhowinsError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { Budget, handedOn, type Limits } from "../../rules/limits.js";
import { hasPromises, namesOf } from "../../rules/shapes.js";
import { asAsked, asksLead, type WinnerOnly } from "../../rules/winner-only.js";
import { mayDraw } from "../check/draws.js";
import { usesGrundy } from "../check/law-claim.js";
import { quickCheck } from "../check/with-claim.js";
import { tableOf } from "./grundy-table.js";
import { answerByLaw, askedIn, BeyondLaw } from "./law-asks.js";
import {
  type Answerer,
  type Language,
  type ProgramOptions,
  refusal,
  requireLanguage,
  requireProgram,
  tellsDraws,
  unitOf,
  writeProgram,
} from "./program.js";
import { AnswerStops, holdOutputs, trialOf } from "./trial.js";

export type { Language };

export interface EmitOptions extends WinnerOnly, Limits {
  /** The program reads one case, with no count before it. */
  readonly single?: boolean | undefined;
  /** The largest number in the table of `grundy()`. Unless given, the table stops at about 10,000 values. */
  readonly to?: number | undefined;
  /**
   * A second law: when a position that Alice does not win is drawn. A JS module leaves it out. Without it, a program
   * for rules that may allow a draw gets a warning; `"false"` says that there is none.
   */
  readonly draw?: Law | string | undefined;
  /** A sentence for the opening comment, such as how far the law was tested. */
  readonly status?: string | undefined;
  /** Told of draws that a program would miss, and of a table of `grundy()` that stops short. The opening comment says so too. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

const MISSED_DRAWS =
  "These rules may allow a draw, and this program would give it to Bob. Say when play is drawn with --draw-claim.";

/** In C++, numbers in the input may be this large, or as large as the shape says. */
const INPUT_LIMIT = 1e18;

interface LawAnswerer extends Answerer {
  /** False where its table of Grundy values stops short of the bounds. */
  readonly isWhole: boolean;
  /** A proof of the law may not cover all that the rules' `answer` asks about. */
  readonly isBeyondProof?: boolean;
}

type LawOptions = EmitOptions & ProgramOptions;

async function lawsOf(
  given: Law | string,
  game: AnyGame,
  language: Language,
  options: LawOptions,
): Promise<LawAnswerer> {
  const shape = game.position;
  const read = (law: Law | string): Law => (typeof law === "string" ? parseLaw(law, shape) : law);
  const [law, drawGiven] = [read(given), options.draw === undefined ? undefined : read(options.draw)];
  const draw = drawGiven && !isLiteral(drawGiven.expr, false) ? drawGiven : undefined;
  const scored = asksLead(game);
  const table =
    usesGrundy(law) || (draw && usesGrundy(draw)) ? await tableOf(game, options.to, new Budget(options)) : undefined;
  const missesDraws = !drawGiven && !scored && tellsDraws(game) && (await mayDraw(game, new Budget(options)));
  const warnings = [table?.shortfall, missesDraws && MISSED_DRAWS].filter((warning) => typeof warning === "string");
  for (const warning of warnings) options.onWarning?.(warning);
  const about = [
    `${scored ? "Alice's lead is" : "Alice wins when"} ${printLaw(law.expr, shape)}`,
    draw && `Otherwise it is a draw when ${printLaw(draw.expr, shape)}`,
    options.status,
    ...warnings,
  ];

  const shapes = namesOf(shape).map((name) => name.shape);
  const [ranges, limit] = [new Ranges(), language === "cpp" ? INPUT_LIMIT : Infinity];
  const source = new LawSource(ranges);
  const laws = Object.entries({ [scored ? "aliceLead" : "aliceWins"]: law, ...(draw && { isDrawn: draw }) });
  const functions = laws.map(([name, { expr }]) => {
    const scope = optimize(typeLaw(expr, shape, name === "aliceLead" ? INT : BOOL));
    ranges.add(
      scope,
      shapes.map((own) => rangeOfShape(own, limit)),
    );
    return source.functionOf(name, scope, shapes);
  });
  const script = new Script(
    [...functions, table?.source ?? ""].join("\n\n"),
    { ...source.casts.externals, ...table?.globals },
    FUNCTIONS_OF_LAWS,
  );
  const types = shapes.map((own) => formOf(typeOfShape(own)));
  const [verdict, drawn] = readScript(script, Object.fromEntries(laws.map(([name]) => [name, types])));
  const { low, high } = rangeOfShape(shape, INPUT_LIMIT);
  // The prelude may go a few times past the widest number.
  const fits = ranges.widest < 2 ** (game.judge?.answer ? 60 : 61);
  return {
    verdict,
    draw: drawn,
    isWhole: table?.shortfall === undefined,
    integers: fits ? "law" : "large law",
    limit: fits && language === "cpp" ? BigInt(Math.max(-low, high, INPUT_LIMIT)) + 1n : undefined,
    about: about.filter((sentence) => typeof sentence === "string"),
  };
}

/** Refuses, before any search, an `answer` that no law can serve. It throws `BeyondLaw` and `Unsupported`. */
export function requireAnswerByLaw(game: AnyGame, options: ProgramOptions): void {
  if (game.judge?.answer) answerByLaw(game, { shape: game.position }, options.function !== undefined);
}

/** It throws `BeyondLaw` and `Unsupported` where the rules' `answer` cannot rest on the law. */
export async function lawAnswerer(
  given: Law | string,
  game: AnyGame,
  language: Language,
  options: LawOptions,
): Promise<LawAnswerer> {
  if (!game.judge?.answer) return lawsOf(given, game, language, options);
  const trial = await trialOf(game, options);
  const { game: wide, hasOthers } = askedIn(game, trial);
  const [claim, drawClaim] = [given, options.draw].map((law) => (typeof law === "object" ? law.text : law));
  try {
    if (wide !== game) await quickCheck(wide, claim, { ...handedOn(options), drawClaim });
  } catch (error) {
    if (!(error instanceof WhowinsError)) throw error;
    throw new BeyondLaw(`an ask outside the bounds unless it holds there too. There, ${error.message}`);
  }
  const laws = await lawsOf(claim as string, wide, language, { ...options, draw: drawClaim });
  const held = async (isLenient: boolean): Promise<Routine> => {
    const answer = answerByLaw(game, { ...laws, shape: wide.position }, options.function !== undefined, isLenient);
    await holdOutputs(game, answer, "law", trial, options);
    return answer;
  };
  const verdict = await held(false).catch((error) =>
    error instanceof AnswerStops ? held(true) : Promise.reject(error),
  );
  const hasRules = game.valid ?? game.part?.valid ?? game.rules.goal ?? hasPromises(game.position);
  const isBeyondProof = wide !== game || (hasOthers && hasRules !== false);
  const beyond = "The answer also asks about other positions than the case. There the law is tested, not proved.";
  return {
    ...laws,
    verdict,
    draw: undefined,
    integers: laws.integers === "law" && language === "cpp" ? "checked law" : laws.integers,
    isBeyondProof,
    about: isBeyondProof ? [...laws.about, beyond] : laws.about,
  };
}

/** Refuses what `emit` could write no code for, whatever the law. */
export function requireEmittable(game: AnyGame, language: Language): void {
  requireLanguage(language);
  if (language === "js") return;
  requireProgram(game, language, {});
  try {
    requireAnswerByLaw(game, {});
  } catch (error) {
    throw error instanceof BeyondLaw
      ? new InputError(`${error.message} with \`whowins compile\``)
      : refusal(game, error);
  }
}

/**
 * A law as code. `js` is a stand-alone ES module, whose default export takes a position and gives true when Alice wins,
 * or her lead. `cpp` and `python` are whole programs in the game's judge format. The law is not checked here.
 */
export async function emit(
  given: Law | string,
  rules: AnyGame,
  language: Language,
  options: EmitOptions = {},
): Promise<string> {
  requireGame(rules, "emit");
  const game = asAsked(rules, options);
  requireEmittable(game, language);
  if (language !== "js") {
    const answerer = await lawAnswerer(given, game, language, options).catch((error) =>
      Promise.reject(refusal(game, error)),
    );
    return writeProgram(game, answerer, language, { single: options.single });
  }
  const answerer = await lawsOf(given, game, language, { ...options, draw: "false" });
  return writeJavaScript({ ...answerer.verdict, name: "byLaw" }, answerer.integers, {
    ...unitOf(game, answerer),
    exported: game.position.kind === "tuple" ? "tuple" : "single",
  });
}
