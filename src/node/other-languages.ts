// A contestant's first try is often the solution that they have, in the place of the rules.
import { extname } from "node:path";
import { InputError } from "../rules/errors.js";
import { shellWord } from "../rules/print.js";

interface Language {
  readonly name: string;
  readonly extensions: readonly string[];
  /** What runs a source file. Without it, the file is compiled first. */
  readonly runner?: string;
}

const LANGUAGES: readonly Language[] = [
  { name: "Python", extensions: [".py"], runner: "python3" },
  { name: "C++", extensions: [".cpp", ".cc", ".cxx", ".c++", ".hpp"] },
  { name: "C", extensions: [".c", ".h"] },
  { name: "Java", extensions: [".java"], runner: "java" },
  { name: "Kotlin", extensions: [".kt"] },
  { name: "C#", extensions: [".cs"] },
  { name: "Rust", extensions: [".rs"] },
  { name: "Go", extensions: [".go"] },
  { name: "Pascal", extensions: [".pas"] },
  { name: "Haskell", extensions: [".hs"] },
  { name: "Ruby", extensions: [".rb"], runner: "ruby" },
];

/** Refuses a path whose ending names a language that rules are not written in. The file need not exist. */
export function refuseOtherLanguage(path: string): void {
  const language = LANGUAGES.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));
  if (!language) return;
  const { name, runner } = language;
  const program = runner ? shellWord(`${runner} ${shellWord(path)}`) : "./solution";
  throw new InputError(
    `${path} is ${name}, but rules are written in TypeScript or JavaScript. Start with: whowins new game.ts\n` +
      `To test a solution in ${name} against those rules, ${runner ? "" : "compile it and "}run: ` +
      `whowins check game.ts --program ${program}`,
  );
}
