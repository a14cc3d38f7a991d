// Puts what answers a position into a whole program: a `main` for the judge's input, or a function for a judge to call.

import { commentLines } from "../../backends/code.js";
import { CPP_WORDS, writeCpp } from "../../backends/cpp.js";
import { JAVASCRIPT_WORDS, writeJavaScript } from "../../backends/javascript.js";
import { JAVASCRIPT } from "../../backends/javascript-runtime.js";
import { PYTHON_WORDS, writePython } from "../../backends/python.js";
import { PYTHON } from "../../backends/python-runtime.js";
import type { Signature, Unit } from "../../backends/writer.js";
import { isSingle, type Judging, judgingOf } from "../../io/judge/layout.js";
import { INT, type Integers, listOf, type Routine, TEXT, type Type } from "../../lang/form/form.js";
import { readScript } from "../../lang/reader/reading.js";
import { PRELUDE, Script, scriptName } from "../../lang/reader/script.js";
import { Unsupported } from "../../lang/syntax.js";
import { InputError, LimitError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { inspect } from "../../rules/print.js";
import { isList, namesOf, type Shape, type TupleShape } from "../../rules/shapes.js";
import { lineOfRule } from "../../rules/source.js";
import { asksLead } from "../../rules/winner-only.js";
import { mainSource, zipped } from "./reading.js";

export type Language = "js" | "cpp" | "python";

/** Each routine takes the position's names, as a law has them. */
export interface Answerer {
  /** Whether Alice wins; or a number that is above 0 if she does, and 0 for a draw. In a scored game that is her lead.
   * Where the rules give `judge.answer`, it is that: as text, or for a function as it is returned. */
  readonly verdict: Routine;
  /** Whether a position that Alice does not win is drawn. */
  readonly draw?: Routine | undefined;
  /** In a scored game: whether search met a lead of 0. */
  readonly sawTie?: boolean;
  readonly integers: Integers;
  /** The numbers of the input are below this, where the program counts on that. */
  readonly limit?: bigint | undefined;
  /** The sentences of the opening comment. */
  readonly about: readonly string[];
}

export interface ProgramOptions {
  readonly single?: boolean | undefined;
  readonly function?: string | undefined;
}

const WRITERS = { js: writeJavaScript, cpp: writeCpp, python: writePython };
const WORDS = { js: JAVASCRIPT_WORDS, cpp: CPP_WORDS, python: PYTHON_WORDS };

/** In C++ these are within a namespace. */
const HELPERS = { js: JAVASCRIPT, python: PYTHON, cpp: undefined };

export function requireLanguage(language: unknown): asserts language is Language {
  if (!Object.hasOwn(WRITERS, String(language)))
    throw new InputError(`the language must be js, cpp or python, not ${inspect(language)}`);
}

/** Refuses what no program can be written for, before any time is spent on it. */
export function requireProgram(game: AnyGame, language: Language, options: ProgramOptions): void {
  requireLanguage(language);
  if (options.function !== undefined) signatureOf(game, language, options.function);
  else if (judgingOf(game).read)
    throw new InputError(
      "this game's judge has its own `read`, which a program cannot follow. Describe a case in `format` in its place, or use `compile --function`.",
    );
}

/** False where only the winner of a scored game is asked, and the judge has the same word for a tie as for Bob's win. */
export function tellsDraws(game: AnyGame): boolean {
  const { words, answer } = judgingOf(game);
  return !game.winnerOnly || answer !== undefined || words.draw !== words.bob;
}

/** The error for what cannot be compiled, with its place. Any other error stays as it is. */
export function refusal({ source }: AnyGame, error: unknown): unknown {
  if (!(error instanceof Unsupported)) return error;
  const line =
    source && (error.line ?? lineOfRule(source.text, /`(answer|valid)`/.exec(error.message)?.[1] ?? "moves") ?? 1);
  const place = source ? `${source.path.split(/[\\/]/).at(-1)}:${line}: ` : "";
  return new LimitError("size", `${place}cannot compile the rules: ${error.message}.`);
}

function alphabetOf(shape: Shape): string {
  if (shape.kind === "tuple") return shape.fields.map(alphabetOf).join("");
  return isList(shape) ? alphabetOf(shape.item) : shape.kind === "int" ? "" : shape.alphabet;
}

/** The statements that work out the answer, and hand it to `give`. */
function answering(
  { verdict, draw }: Answerer,
  args: readonly string[],
  words: Judging["words"] | undefined,
  give: string,
): string {
  const result = `verdict(${args.join(", ")})`;
  if (!words) return `${give}(${result});`;
  const [alice, bob, drawn] = [words.alice, words.bob, words.draw].map((word) => `$toText(${JSON.stringify(word)})`);
  if (verdict.results[0].kind === "int")
    return `const result = ${result}; ${give}(result > 0 ? ${alice} : result < 0 ? ${bob} : ${drawn});`;
  if (!draw) return `${give}(${result} ? ${alice} : ${bob});`;
  return `if (${result}) ${give}(${alice}); else ${give}(draw(${args.join(", ")}) ? ${drawn} : ${bob});`;
}

function typeForJudge(shape: Shape): Type {
  if (shape.kind === "tuple")
    return shape.fields.every(({ kind }) => kind === "int")
      ? listOf(INT)
      : { kind: "tuple", fields: shape.fields.map(typeForJudge) };
  return isList(shape)
    ? listOf(typeForJudge(shape.item))
    : shape.kind === "grid"
      ? listOf(TEXT)
      : shape.kind === "text"
        ? TEXT
        : INT;
}

function isColumns(game: AnyGame, shape: Shape): shape is Shape & { item: Shape & { kind: "tuple" } } {
  return game.judge?.layout === "braces" && isList(shape) && shape.item.kind === "tuple";
}

/** C++ has no type for a graph, or for another tuple that holds more than numbers, so it takes the parts one by one. */
function isInParts(language: Language, shape: Shape): shape is TupleShape {
  return language === "cpp" && typeForJudge(shape).kind === "tuple";
}

function paramsOf(
  game: AnyGame,
  language: Language,
  { name, shape }: { name: string; shape: Shape },
): Signature["params"] {
  if (isColumns(game, shape))
    return namesOf(shape.item).map((field) => ({ name: field.name, type: listOf(INT), narrow: fitsInt(field.shape) }));
  if (isInParts(language, shape)) return namesOf(shape).flatMap((field) => paramsOf(game, language, field));
  return [{ name, type: typeForJudge(shape), narrow: fitsInt(shape) }];
}

function signatureOf(game: AnyGame, language: Language, given: string): Signature {
  const words = String(given).split(".");
  if (
    words.length > 2 ||
    !words.every((word) => /^[A-Za-z_]\w*$/.test(word) && !WORDS[language].has(word) && word !== "main") ||
    words[0] === words[1] ||
    HELPERS[language]?.has(words[0])
  )
    throw new InputError(
      `the function must be a name such as canWin or Solution.canWin that the language has free, not ${inspect(given)}`,
    );
  const params = namesOf(game.position).flatMap((field) => paramsOf(game, language, field));
  const odd = params.find(({ type }) => language === "cpp" && JSON.stringify(type).includes("tuple"));
  if (odd)
    throw new InputError(
      `a C++ function cannot take ${odd.name}: a tuple in a list is passed as a vector, so it must hold numbers alone`,
    );
  return { owner: words.at(-2), name: words[words.length - 1], params };
}

/** A vertex or a length with no bound fits too, since the input must hold that many. */
function fitsInt(shape: Shape): boolean {
  if (shape.kind === "tuple") return shape.fields.every(fitsInt);
  return isList(shape)
    ? fitsInt(shape.item)
    : shape.kind !== "int" ||
        (shape.role !== undefined && shape.max === undefined) ||
        (shape.max !== undefined && shape.max < 2 ** 31 && shape.min >= -(2 ** 31));
}

function functionSource(game: AnyGame, language: Language, answerer: Answerer, { params }: Signature): string {
  const names = params.map(({ name }, at) => scriptName(name, at));
  const unused = names.toReversed();
  const next = (): string => unused.pop() as string;
  const argument = (shape: Shape): string =>
    isColumns(game, shape)
      ? zipped(shape.item.fields.map(next))
      : isInParts(language, shape)
        ? `[${shape.fields.map(argument)}]`
        : next();
  const args = namesOf(game.position).map(({ shape }) => argument(shape));
  const { answer, words: own } = game.judge ?? {};
  const words = own && !answer ? judgingOf(game).words : undefined;
  const isYesOrNo = !words && !answer && !asksLead(game);
  const isNumber = answerer.verdict.results[0].kind === "int";
  if (isYesOrNo && (answerer.draw || (answerer.sawTie ?? isNumber)))
    throw new InputError(
      'this game can be drawn, so true or false is no answer. Give the rules `judge: { words: { alice: "…", bob: "…", draw: "…" } }`',
    );
  return `function answer(${names.join(", ")}) { ${isYesOrNo && isNumber ? `return verdict(${args.join(", ")}) > 0;` : answering(answerer, args, words, "return ")} }`;
}

function caseSource(game: AnyGame, answerer: Answerer, single: boolean): string {
  const judging = judgingOf(game);
  const names = namesOf(game.position).map(({ name }, at) => scriptName(name, at));
  const body = answering(answerer, names, judging.lead || judging.answer ? undefined : judging.words, "$print");
  return mainSource(game.position, judging, { names, body, single, limit: answerer.limit });
}

export function unitOf(game: AnyGame, { about }: Pick<Answerer, "about">): Unit {
  return {
    comment: about.flatMap(commentLines),
    alphabet: alphabetOf(game.position),
    braces: game.judge?.layout === "braces",
  };
}

export function writeProgram(game: AnyGame, answerer: Answerer, language: Language, options: ProgramOptions): string {
  const signature = options.function === undefined ? undefined : signatureOf(game, language, options.function);
  const source = signature
    ? functionSource(game, language, answerer, signature)
    : caseSource(game, answerer, isSingle(game, options));
  const script = new Script(source, { verdict: answerer.verdict, draw: answerer.draw }, PRELUDE);
  const [entry] = readScript(script, signature ? { answer: signature.params.map(({ type }) => type) } : { main: [] });
  return WRITERS[language](entry, answerer.integers, { ...unitOf(game, answerer), signature });
}
