// What GAME means on the command line: a built-in name first, and otherwise a path.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BUILT_IN_NAMES, builtIn } from "../games/catalog.js";
import { InputError } from "../rules/errors.js";
import type { Game } from "../rules/game.js";
import { inspect } from "../rules/print.js";
import { refuseOtherLanguage } from "./other-languages.js";

const EXTENSIONS = [".ts", ".js", ".mjs"];

async function suggestion(typed: string, kinds: readonly string[]): Promise<string | undefined> {
  const file = EXTENSIONS.map((extension) => typed + extension).find(existsSync);
  if (file) return file;
  if (/^[04]?\.[0-7]+$/.test(typed)) return `octal:${typed}`;
  if (/^\d+(,\d+)+$/.test(typed)) return `subtract:${typed}`;
  const [word, code] = typed.toLowerCase().split(":");
  const names = ["subtract", "octal", ...(code === undefined ? [...BUILT_IN_NAMES, "grundy", ...kinds] : [])];
  const [name] = (await import("../io/near-words.js")).nearWords(word, names);
  if (name === "subtract" || name === "octal") return `${name}:${code ?? (name === "octal" ? "0.77" : "2,3,5")}`;
  return name;
}

/** The built-in game called `name`, with the text of its rules file where it has one. */
export async function findBuiltIn(name: string): Promise<Game | undefined> {
  const game = await builtIn(name);
  if (!game || !BUILT_IN_NAMES.includes(name)) return game;
  const path = fileURLToPath(new URL(`../../src/games/${name}.ts`, import.meta.url));
  return { ...game, source: { path, text: readFileSync(path, "utf8") } };
}

/** `kinds` are other names that the caller takes, for the message about an unknown one. */
export async function resolveGame(name: string, kinds: readonly string[] = []): Promise<Game> {
  const game = await findBuiltIn(name);
  if (game) return game;
  refuseOtherLanguage(name);
  if (/[/\\]|\.[cm]?[jt]s$/.test(name) || existsSync(name)) return (await import("./load.js")).loadGame(name);
  const meant = await suggestion(name, kinds);
  const advice = "`whowins games` lists the built-in games, and a rules file is named by its path.";
  const others = kinds.length > 0 ? ` The kinds of problem to start from are ${kinds.join(", ")}.` : "";
  throw new InputError(`there is no game ${inspect(name)}. ${meant ? `Did you mean ${meant}?` : advice}${others}`);
}
