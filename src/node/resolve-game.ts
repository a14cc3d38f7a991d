// What GAME means on the command line: a built-in name first, and otherwise a path.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BUILT_IN_NAMES, builtIn } from "../games/catalog.js";
import { InputError } from "../rules/errors.js";
import type { Game } from "../rules/game.js";
import { inspect } from "../rules/print.js";

const EXTENSIONS = [".ts", ".js", ".mjs"];

/** Edits between two words, where swapping neighbours is one (the optimal string alignment distance). */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    rows.push([i]);
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      const replace = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, replace, swap);
    }
  }
  return rows[a.length][b.length];
}

function suggestion(typed: string): string | undefined {
  const file = EXTENSIONS.map((extension) => typed + extension).find(existsSync);
  if (file) return file;
  if (/^[04]?\.[0-7]+$/.test(typed)) return `octal:${typed}`;
  if (/^\d+(,\d+)+$/.test(typed)) return `subtract:${typed}`;
  const [word, code] = typed.toLowerCase().slice(0, 100).split(":");
  const names = ["subtract", "octal", ...(code === undefined ? [...BUILT_IN_NAMES, "grundy"] : [])];
  const [nearest] = names.toSorted((a, b) => distance(word, a) - distance(word, b));
  const close = distance(word, nearest) <= (word.length > 4 ? 2 : 1);
  const name = close ? nearest : names.find((known) => word.length > 2 && known.startsWith(word));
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

export async function resolveGame(name: string): Promise<Game> {
  const game = await findBuiltIn(name);
  if (game) return game;
  if (/[/\\]|\.[cm]?[jt]s$/.test(name) || existsSync(name)) return (await import("./load.js")).loadGame(name);
  const meant = suggestion(name);
  const advice = "`whowins games` lists the built-in games, and a rules file is named by its path.";
  throw new InputError(`there is no game ${inspect(name)}. ${meant ? `Did you mean ${meant}?` : advice}`);
}
