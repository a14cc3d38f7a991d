// Words for laws are made by filling patterns of law text. No name can hold the marks `@` and `#`.

export interface Word {
  readonly text: string;
  readonly cost: number;
  /** The same for words that say one thing of different fields or letters. */
  readonly form: string;
  /** Where it has no value, such as the second item of a short list, it may stand as `guard ? text : 0`. */
  readonly guard?: string | undefined;
}

/** A pattern in which `@` stands for a list, its cost, and the least length that it needs. */
export type Pattern = readonly [pattern: string, cost: number, needs?: number];

export const OF_NUMBERS: readonly Pattern[] = [
  ["@.length", 2],
  ["sum(@)", 2],
  ["xor(@)", 3],
  ["max(@)", 3, 1],
  ["min(@)", 3, 1],
  ["@[0]", 3, 1],
  ["@.at(-1)", 3, 1],
  ["alternatingSum(@)", 4],
  ["@[1]", 5, 2],
  ["@.at(-2)", 5, 2],
  ["mex(@)", 5],
  ["gcd(@)", 5],
];

export const OF_FIELDS: readonly Pattern[] = [
  ["@[floor(@.length / 2)]", 5, 1],
  ["@[floor((@.length - 1) / 2)]", 6, 1],
  ["count(@, max(@))", 5, 1],
  ["count(@, min(@))", 5, 1],
  ["@.indexOf(min(@))", 5, 1],
  ["@.indexOf(max(@))", 6, 1],
  ["@.lastIndexOf(min(@))", 8, 1],
  ["@.lastIndexOf(max(@))", 8, 1],
  ["@[2]", 7, 3],
  ["@.at(-3)", 7, 3],
  ["mex(@.concat([0]))", 6],

  ["floor(@.length * (@.length - 1) / 2)", 6],
];

export const OF_SEQUENCES: readonly Pattern[] = [
  ["@.length", 2],
  ["@[0] == @.at(-1)", 4, 1],
  ["same(@, reversed(@))", 5],
  ["same(@, sorted(@))", 5],
  ["distinct(@).length", 4],
  ["floor((@.length - cancelled(@).length) / 2)", 6],
];

export function fill(source: Word, [pattern, cost, needs]: Pattern): Word {
  const guards = [source.guard, needs ? `${source.text}.length > ${needs - 1}` : undefined].filter(Boolean);
  return {
    text: pattern.split("@").join(source.text),
    cost: source.cost + cost,
    form: pattern.split("@").join(source.form),
    guard: guards.join(" && ") || undefined,
  };
}

export type Letter = string | number;
/** Of a larger alphabet, single letters get no words. */
export const MANY_LETTERS = 6;

/** A pattern in which `#` stands for a letter. Its form leaves the letter out. */
export function fillLetter(source: Word, [pattern, ...rest]: Pattern, letter: Letter): Word {
  const { form } = fill(source, [pattern, ...rest]);
  const marked = fill(source, [pattern.replaceAll("#", "\0"), ...rest]);
  return { ...marked, text: marked.text.split("\0").join(JSON.stringify(letter)), form };
}

export function word(text: string, cost: number, form = text): Word {
  return { text, cost, form };
}

/** The first of `wishes` that `taken` does not hold. */
export function freshName(taken: readonly string[], ...wishes: string[]): string {
  const free = wishes.find((name) => !taken.includes(name));
  return free ?? freshName(taken, ...wishes.map((name) => `${name}2`));
}

/** A string literal with no `@` in it, which patterns would take for the list. */
export function quoted(text: string): string {
  return JSON.stringify(text).replaceAll("@", "\\x40");
}
