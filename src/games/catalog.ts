import type { AnyGame, Game } from "../rules/game.js";

const RULES_FILES: Readonly<Record<string, () => Promise<{ default: AnyGame }>>> = {
  queens: () => import("./queens.js"),
  "buddy-nim": () => import("./buddy-nim.js"),
  coins: () => import("./coins.js"),
  nim: () => import("./nim.js"),
  wythoff: () => import("./wythoff.js"),
  kayles: () => import("./kayles.js"),
  chomp: () => import("./chomp.js"),
  "fibonacci-nim": () => import("./fibonacci-nim.js"),
  "row-ends": () => import("./row-ends.js"),
  domineering: () => import("./domineering.js"),
  cram: () => import("./cram.js"),
  clobber: () => import("./clobber.js"),
  "toads-and-frogs": () => import("./toads-and-frogs.js"),
};

/** The games that are a rules file in this folder, in the order in which they are listed. */
export const BUILT_IN_NAMES: readonly string[] = Object.keys(RULES_FILES);

/** The built-in game or heap game called `name`, if there is one. Only that game's code is loaded. */
export async function builtIn(name: string): Promise<Game | undefined> {
  if (BUILT_IN_NAMES.includes(name)) return (await RULES_FILES[name]()).default;
  if (!/^(subtract:|octal:|grundy$)/.test(name)) return undefined;
  const { heapGame } = await import("./heap-games.js");
  return heapGame(name);
}
