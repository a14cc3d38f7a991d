/** A rules file for one pile, with `moves` on line 4. */
export function pileRules(moves: string, more = ""): string {
  return `import { impartial, int, move } from "whowins";\nexport default impartial({\n  position: int(),\n  moves: ${moves},\n  ${more}\n});\n`;
}

export const TAKE_ONE_TO_THREE = pileRules("(n: number) => [1, 2, 3].filter((k) => k <= n).map((k) => n - k)");
