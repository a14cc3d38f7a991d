import { writeCpp } from "../../backends/cpp.js";
import { writeJavaScript } from "../../backends/javascript.js";
import { writePython } from "../../backends/python.js";
import { type Routine, sortingOf, type Unit } from "../../backends/unit.js";
import { wrapped } from "../../backends/writer.js";
import { judgingOf } from "../../io/judge/layout.js";
import { type Law, parseLaw } from "../../lang/law.js";
import { optimize } from "../../lang/optimize.js";
import { printLaw } from "../../lang/print.js";
import { reference } from "../../lang/terms.js";
import { isLiteral } from "../../lang/tree.js";
import { BOOL, INT, namesOf, type Type } from "../../lang/types.js";
import { typeLaw } from "../../lang/typing.js";
import { InputError } from "../../rules/errors.js";
import { type AnyGame, requireGame } from "../../rules/game.js";
import { Budget, type Limits } from "../../rules/limits.js";
import { inspect } from "../../rules/print.js";
import { mayDraw } from "../check/draws.js";
import { usesGrundy } from "../check/law-claim.js";
import { tableOf } from "./grundy-table.js";

export type Language = "js" | "cpp" | "python";

export interface EmitOptions extends Limits {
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

const WRITERS: Readonly<Record<Language, (unit: Unit) => string>> = {
  js: writeJavaScript,
  cpp: writeCpp,
  python: writePython,
};

const MISSED_DRAWS =
  "These rules may allow a draw, and this program would give it to Bob. Say when play is drawn with --draw-claim.";

/** Lines that stay inside a line comment in all three languages. */
function commentLines(sentence: string): string[] {
  return wrapped(sentence.replace(/[\p{Cc}\u2028\u2029]/gu, " ").split(" "), " ").map((line) =>
    line.replace(/(\\|\?\?\/)$/, "$1."),
  );
}

function routineOf({ expr, shape }: Law, result: Type): Routine {
  const scope = optimize(typeLaw(expr, shape, result));
  return {
    scope,
    sorting: namesOf(shape).map((field, index) => sortingOf(field.shape, reference(scope.params[index]))),
  };
}

/**
 * A law as code. `js` is a stand-alone ES module, whose default export takes a position and gives true when Alice wins,
 * or her lead. `cpp` and `python` are whole programs in the game's judge format. The law is not checked here.
 */
export async function emit(
  given: Law | string,
  game: AnyGame,
  language: Language,
  options: EmitOptions = {},
): Promise<string> {
  requireGame(game, "emit");
  if (!Object.hasOwn(WRITERS, language))
    throw new InputError(`the language must be js, cpp or python, not ${inspect(language)}`);
  const shape = game.position;
  const read = (law: Law | string): Law => (typeof law === "string" ? parseLaw(law, shape) : law);
  const law = read(given);
  const drawGiven = options.draw === undefined || language === "js" ? undefined : read(options.draw);
  const draw = drawGiven && !isLiteral(drawGiven.expr, false) ? drawGiven : undefined;
  const judging = judgingOf(game);
  if (judging.read && language !== "js") {
    throw new InputError(
      "this game's judge has its own `read`, which a program cannot follow. Give it a `layout`, or emit js.",
    );
  }
  const scored = game.kind === "scored";
  const table =
    usesGrundy(law) || (draw && usesGrundy(draw)) ? await tableOf(game, options.to, new Budget(options)) : undefined;
  const missesDraws = !drawGiven && !scored && language !== "js" && (await mayDraw(game, new Budget(options)));
  const warnings = [table?.shortfall, missesDraws && MISSED_DRAWS].filter((warning) => typeof warning === "string");
  for (const warning of warnings) options.onWarning?.(warning);
  const sentences = [
    `${scored ? "Alice's lead is" : "Alice wins when"} ${printLaw(law.expr, shape)}`,
    draw && `Otherwise it is a draw when ${printLaw(draw.expr, shape)}`,
    options.status,
    ...warnings,
  ];
  return WRITERS[language]({
    comment: sentences.flatMap((sentence) => (sentence ? commentLines(sentence) : [])),
    shape,
    ...routineOf(law, scored ? INT : BOOL),
    draw: draw && routineOf(draw, BOOL),
    table,
    judging,
    single: options.single === true,
  });
}
