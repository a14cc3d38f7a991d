import { existsSync } from "node:fs";
import { standAlone } from "../../games/stand-alone.js";
import { decodeText } from "../../io/text.js";
import { readUserFile, writeUserFile } from "../../node/files.js";
import { refuseOtherLanguage } from "../../node/other-languages.js";
import { findBuiltIn, resolveGame } from "../../node/resolve-game.js";
import { InputError } from "../../rules/errors.js";
import type { HeapRules } from "../../rules/game.js";
import { shellWord } from "../../rules/print.js";
import { plainCommand } from "../command.js";
import { words } from "../flags.js";
import { KINDS } from "../kinds.js";
import { heapRulesText, TEMPLATE } from "../templates.js";

const KIND_NAMES = [...KINDS.keys()];

async function textLike(name: string): Promise<string> {
  refuseOtherLanguage(name);
  // A user's file is copied without being run.
  if (!(await findBuiltIn(name)) && existsSync(name)) return decodeText(readUserFile(name));
  const { source, rules, about = name } = await resolveGame(name, KIND_NAMES);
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
  flags: { like: words("game", `start from this game's rules, or from a kind of problem: ${KIND_NAMES.join(", ")}`) },
  examples: ["new my-game.ts", "new my-tree.ts --like tree", "new my-chomp.ts --like chomp"],
  async run({ args: [file], flags: { like }, report }) {
    refuseOtherLanguage(file);
    if (!/\.(m?ts|m?js)$/.test(file)) throw new InputError(`a rules file ends in .ts, .js or .mjs: try ${file}.ts`);
    const kind = like === undefined ? { rules: TEMPLATE, position: "12" } : KINDS.get(like);
    const text = kind?.rules ?? (await textLike(like as string));
    writeUserFile(file, file.endsWith("ts") ? text : await withoutTypes(text), { overwrite: false });
    const lines = [
      `Wrote ${file}. Edit its rules, then run: whowins solve ${shellWord(file)} ${shellWord(kind?.position ?? "POSITION")}`,
    ];
    if (like && /^ {2}solution\b/m.test(text))
      lines.push("If you change the moves, delete `solution` and `examples`: they speak of the old game.");
    report({ file }, () => lines.join("\n"));
  },
});
