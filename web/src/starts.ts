// The texts that the editor starts from: every built-in's own rules file, and short ones to make one's own.
import { KINDS, type Kind } from "../../src/cli/kinds.js";
import { standAlone } from "../../src/games/stand-alone.js";
import grid from "./starts/grid.ts?raw";
import heap from "./starts/heap.ts?raw";
import own from "./starts/own.ts?raw";
import pair from "./starts/pair.ts?raw";

export interface Start {
  readonly name: string;
  readonly title: string;
  /** What a starting file for one's own rules is about. */
  readonly blurb?: string;
  /** GAME for the whowins command, if it has these rules built in. */
  readonly command?: string;
  readonly rules: string;
  readonly position: string;
  /** A true law, offered under Check and Prove. */
  readonly claim: string;
  /** Drawn otherwise than from its shape. */
  readonly picture?: "board" | "tables" | "purses" | "bar";
}

const SOURCES = import.meta.glob<string>(
  ["../../src/games/*.ts", "!**/{catalog,contest,heap-games,index,stand-alone,*-solution,*-parse}.ts"],
  {
    eager: true,
    query: "?raw",
    import: "default",
  },
);

/** Every built-in, in the order of the menu. */
const OPENINGS: Readonly<Record<string, Partial<Start>>> = {
  queens: {
    position: "(2,9) (7,9) (10,3)",
    picture: "board",
    claim: "a.some(([x, y]) => x == 0 || y == 0 || x == y) || xor(a.map((q) => grundy(q))) != 0",
  },
  "buddy-nim": {
    position: "1 2 4 | 2 5",
    picture: "tables",
    claim: "!same(a.filter((n) => n > 0), b.filter((n) => n > 0))",
  },
  coins: { position: "4 11", picture: "purses", claim: "floor(x / 2) > floor(y / 2)" },
  nim: { position: "3 5 7 9", claim: "xor(a) != 0" },
  wythoff: { position: "9 7", picture: "board" },
  kayles: { position: "11" },
  chomp: { position: "6 6 6 6", picture: "bar" },
  "fibonacci-nim": { position: "20" },
  "row-ends": { position: "3 9 1 2" },
  domineering: { position: "4x4" },
  cram: { position: "4x5" },
  clobber: { position: "3x4" },
  "toads-and-frogs": { position: "TT..FF" },
};

function builtIn(name: string): Start {
  // A checkout on Windows may have CRLF, which the editor would change at the first key.
  const rules = standAlone((SOURCES[`../../src/games/${name}.ts`] ?? "").replaceAll("\r\n", "\n"));
  return { name, title: name, command: name, rules, position: "", claim: "", ...OPENINGS[name] };
}

const FILES: ReadonlyMap<string, Kind> = new Map([
  ...KINDS,
  ["own", { rules: own, position: "30" }],
  ["pair", { rules: pair, position: "5 4" }],
  ["grid", { rules: grid, position: "3x3" }],
  ["heap", { rules: heap, position: "20" }],
]);

/** The starting files for one's own rules, in the order in which they are offered. */
export const OWN_STARTS: readonly Start[] = [
  ["own", "One pile", "A turn takes 1, 3 or 4 stones. The shortest start."],
  ["pair", "Two sides", "Alice and Bob have different moves."],
  ["piles", "Many piles", "A turn takes from one pile, within two limits."],
  ["row", "A row, for points", "Each takes numbers, and wants the larger total."],
  ["grid", "A grid", "A turn marks a cell of a board."],
  ["tree", "A tree", "A turn cuts an edge, and a branch falls off."],
  ["graph", "A graph", "A turn moves a token along an edge."],
  ["heap", "A heap game by name", "A subtraction set or an octal code, in one line."],
].map(([name, title, blurb]) => ({ name, title, blurb, claim: "", ...(FILES.get(name) as Kind) }));

export const BUILT_IN_STARTS: readonly Start[] = Object.keys(OPENINGS).map(builtIn);
export const [OWN_START] = OWN_STARTS;
export const FIRST_START = findStart("queens") as Start;

export function findStart(name: string | undefined): Start | undefined {
  return [...OWN_STARTS, ...BUILT_IN_STARTS].find((start) => start.name === name);
}
