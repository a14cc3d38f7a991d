/**
 * A built-in's text as a user's own rules file, which cannot import the files beside it. Their `solution` and `parse`
 * are taken from "whowins/games" instead. A board search is dropped, and the copy is searched like any other rules.
 */
export function standAlone(text: string): string {
  const name = /^import .* from "\.\/(.+)-solution\.js";$/m.exec(text)?.[1];
  if (!name) return text.replace(/^ {2}solution: .*import\("\.\/.*\n/m, "");
  // `buddyNim` is the contest's function.
  const game = name === "buddy-nim" ? "buddyNimGame" : name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return text
    .replace(/(^import .* from "\.\/.*\n)+/m, `import { ${game} } from "whowins/games";\n`)
    .replace(/^ {2}(solution|parse),$/gm, `  $1: ${game}.$1,`);
}
