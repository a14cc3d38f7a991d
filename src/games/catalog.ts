import type { Game } from "../rules/game.js";

/** The games that are a rules file in this folder, in the order in which they are listed. */
export const BUILT_IN_NAMES: readonly string[] = [
  "queens",
  "buddy-nim",
  "coins",
  "nim",
  "wythoff",
  "kayles",
  "chomp",
  "fibonacci-nim",
  "row-ends",
  "domineering",
  "cram",
  "clobber",
  "toads-and-frogs",
];

/** The built-in game or heap game called `name`, if there is one. Only that game's code is loaded. */
export async function builtIn(name: string): Promise<Game | undefined> {
  if (BUILT_IN_NAMES.includes(name)) return (await import(/* @vite-ignore */ `./${name}.js`)).default;
  if (!/^(subtract:|octal:|grundy$)/.test(name)) return undefined;
  const { heapGame } = await import("./heap-games.js");
  return heapGame(name);
}
