// Puts what answers a position into a whole program: a `main` for the judge's input, or a function for a judge to call.
import { commentLines } from "../../backends/code.js";
import { CPP_WORDS, writeCpp } from "../../backends/cpp.js";
import { JAVASCRIPT_WORDS, writeJavaScript } from "../../backends/javascript.js";
import { JAVASCRIPT } from "../../backends/javascript-runtime.js";
import { PYTHON_WORDS, writePython } from "../../backends/python.js";
import { PYTHON } from "../../backends/python-runtime.js";
import type { Signature, Unit } from "../../backends/writer.js";
import { type Judging, judgingOf } from "../../io/judge/layout.js";
import { INT, type Integers, listOf, type Routine, TEXT, type Type } from "../../lang/form/form.js";
import { readScript } from "../../lang/reader/reading.js";
import { PRELUDE, Script, scriptName } from "../../lang/reader/script.js";
import { namesOf } from "../../lang/types.js";
import { InputError } from "../../rules/errors.js";
import type { AnyGame } from "../../rules/game.js";
import { inspect } from "../../rules/print.js";
import { isList, type Shape } from "../../rules/shapes.js";

export type Language = "js" | "cpp" | "python";

/** Each routine takes the position's names, as a law has them. */
export interface Answerer {
  /** Whether Alice wins; or a number that is above 0 if she does, and 0 for a draw. In a scored game that is her lead. */
  readonly verdict: Routine;
  /** Whether a position that Alice does not win is drawn. */
  readonly draw?: Routine | undefined;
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

const READERS = `
function readNatural() {
  const n = readNumber();
  if (n < 0) throw "a number of the input is negative";
  return n;
}

function readGrid() {
  const height = readNatural();
  readNatural();
  return Array.from({ length: height }, () => $readWord());
}

function readArray() {
  if (!$skip($toText("{"))) throw "a { is missing";
  const numbers = [];
  while (!$skip($toText("}"))) numbers.push(readNumber());
  return numbers;
}
`;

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
      "this game's judge has its own `read`, which a program cannot follow. Give it a `layout`, or ask for a function.",
    );
}

function alphabetOf(shape: Shape): string {
  if (shape.kind === "tuple") return shape.fields.map(alphabetOf).join("");
  return isList(shape) ? alphabetOf(shape.item) : shape.kind === "int" ? "" : shape.alphabet;
}

/** The tuples that equally long lists make. */
function zipped(lists: readonly string[]): string {
  const names = lists.map((_, at) => `column${at}`);
  const check = names.map((name) => `${name}.length !== column0.length`).join(" || ");
  return `((${names}) => { if (${check}) throw "the arrays differ in length"; return column0.map((_, i) => [${names.map((name) => `${name}[i]`)}]); })(${lists})`;
}

function reading(shape: Shape, braces: boolean, length = "readNatural()"): string {
  if (shape.kind === "tuple") return `[${shape.fields.map((field) => reading(field, braces)).join(", ")}]`;
  if (shape.kind === "int") return shape.min < 0 ? "readNumber()" : "readNatural()";
  if (!isList(shape)) return shape.kind === "grid" ? "readGrid()" : "$readWord()";
  if (!braces) return `Array.from({ length: ${length} }, () => ${reading(shape.item, false)})`;
  return shape.item.kind === "tuple" ? zipped(shape.item.fields.map(() => "readArray()")) : "readArray()";
}

/** The statements that read one case into `names`. */
function readingCase(position: Shape, { layout }: Judging, names: readonly string[]): string[] {
  const [first, then]: string[][] = [[], []];
  for (const [at, { shape }] of namesOf(position).entries()) {
    const hasLength = layout === "lengths-first" && isList(shape);
    if (hasLength) first.push(`const length$${at} = readNatural();`);
    const code = reading(shape, layout === "braces", hasLength ? `length$${at}` : undefined);
    (layout === "lengths-first" && shape.kind === "int" ? first : then).push(`const ${names[at]} = ${code};`);
  }
  return [...first, ...then];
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
  return judgingOf(game).layout === "braces" && isList(shape) && shape.item.kind === "tuple";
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
  const params = namesOf(game.position).flatMap(({ name, shape }) => {
    const fields = isColumns(game, shape)
      ? namesOf(shape.item).map((field) => ({ ...field, type: listOf(INT) }))
      : [{ name, shape, type: typeForJudge(shape) }];
    if (language === "cpp" && JSON.stringify(fields[0].type).includes("tuple"))
      throw new InputError(
        `a C++ function cannot take ${name}: a tuple is passed as a vector, so it must hold numbers alone`,
      );
    return fields.map((field) => ({ ...field, narrow: fitsInt(field.shape) }));
  });
  return { owner: words.at(-2), name: words[words.length - 1], params };
}

function fitsInt(shape: Shape): boolean {
  if (shape.kind === "tuple") return shape.fields.every(fitsInt);
  return isList(shape)
    ? fitsInt(shape.item)
    : shape.kind !== "int" || (shape.max !== undefined && shape.max < 2 ** 31 && shape.min >= -(2 ** 31));
}

function functionSource(game: AnyGame, answerer: Answerer, { params }: Signature): string {
  const names = params.map(({ name }, at) => scriptName(name, at));
  const unused = names.toReversed();
  const next = (): string => unused.pop() as string;
  const args = namesOf(game.position).map(({ shape }) =>
    isColumns(game, shape) ? zipped(shape.item.fields.map(next)) : next(),
  );
  const words = game.judge?.words && judgingOf(game).words;
  if (!words && game.kind !== "scored" && (answerer.draw || answerer.verdict.results[0].kind === "int"))
    throw new InputError(
      'this game can be drawn, so true or false is no answer. Give the rules `judge: { words: { alice: "…", bob: "…", draw: "…" } }`',
    );
  return `function answer(${names.join(", ")}) { ${answering(answerer, args, words, "return ")} }`;
}

function mainSource(game: AnyGame, answerer: Answerer, single: boolean): string {
  const judging = judgingOf(game);
  const names = namesOf(game.position).map(({ name }, at) => scriptName(name, at));
  const one = [
    ...readingCase(game.position, judging, names),
    answering(answerer, names, judging.lead ? undefined : judging.words, "$print"),
  ].join(" ");
  const loop = single
    ? ""
    : judging.counted
      ? "for (let cases = readNatural(); cases > 0; cases--)"
      : "while (!$atEnd())";
  const number = answerer.limit
    ? `function readNumber() { return $within($readInt(), ${answerer.limit}n); }`
    : "const readNumber = () => $readInt();";
  return `function main() { ${loop} { ${one} } }\n\n${number}\n${READERS}`;
}

export function unitOf(game: AnyGame, { about }: Answerer): Unit {
  return {
    comment: about.flatMap(commentLines),
    alphabet: alphabetOf(game.position),
    braces: judgingOf(game).layout === "braces",
  };
}

export function writeProgram(game: AnyGame, answerer: Answerer, language: Language, options: ProgramOptions): string {
  const signature = options.function === undefined ? undefined : signatureOf(game, language, options.function);
  const source = signature
    ? functionSource(game, answerer, signature)
    : mainSource(game, answerer, options.single === true);
  const script = new Script(source, { verdict: answerer.verdict, draw: answerer.draw }, PRELUDE);
  const [entry] = readScript(script, signature ? { answer: signature.params.map(({ type }) => type) } : { main: [] });
  return WRITERS[language](entry, answerer.integers, { ...unitOf(game, answerer), signature });
}
