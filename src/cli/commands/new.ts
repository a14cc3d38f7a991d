import { existsSync } from "node:fs";
import { standAlone } from "../../games/stand-alone.js";
import { decodeText } from "../../io/text.js";
import { readUserFile, writeUserFile } from "../../node/files.js";
import { findBuiltIn, resolveGame } from "../../node/resolve-game.js";
import { InputError } from "../../rules/errors.js";
import type { HeapRules } from "../../rules/game.js";
import { shellWord } from "../../rules/print.js";
import { plainCommand } from "../command.js";
import { words } from "../flags.js";
import { heapRulesText, TEMPLATE } from "../templates.js";

async function textLike(name: string): Promise<string> {
  // A user's file is copied without being run.
  if (!(await findBuiltIn(name)) && existsSync(name)) return decodeText(readUserFile(name));
  const { source, rules, about = name } = await resolveGame(name);
  return source ? standAlone(source.text) : heapRulesText(rules.heap as HeapRules, about);
}

async function withoutTypes(text: string): Promise<string> {
  const { transform } = await import("sucrase");
  try {
    return transform(text, { transforms: ["typescript"], disableESTransforms: true }).code.replace(/\n{3,}/g, "\n\n");
  } catch (error) {
    throw new InputError(`the rules to copy have a syntax error: ${(error as Error).message}`);
  }
}

export default plainCommand({
  arguments: { "<file>": "the file to write: .ts, .js or .mjs" },
  flags: { like: words("game", "start from this game's rules") },
  examples: ["new my-game.ts", "new my-chomp.ts --like chomp"],
  async run({ args: [file], flags: { like }, report }) {
    if (!/\.(m?ts|m?js)$/.test(file)) throw new InputError(`a rules file ends in .ts, .js or .mjs: try ${file}.ts`);
    const text = like === undefined ? TEMPLATE : await textLike(like);
    writeUserFile(file, file.endsWith("ts") ? text : await withoutTypes(text), { overwrite: false });
    const lines = [
      `Wrote ${file}. Edit its rules, then run: whowins solve ${shellWord(file)} ${like ? "POSITION" : "12"}`,
    ];
    if (like && /^ {2}solution\b/m.test(text))
      lines.push("If you change the moves, delete `solution` and `examples`: they speak of the old game.");
    report({ file }, () => lines.join("\n"));
  },
});
