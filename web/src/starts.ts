// The texts that the editor starts from: every built-in's own rules file, and short ones to make one's own.
import { KINDS } from "../../src/cli/kinds.js";
import { standAlone } from "../../src/games/stand-alone.js";
import heap from "./starts/heap.ts?raw";
import own from "./starts/own.ts?raw";

export interface Start {
  readonly name: string;
  readonly title: string;
  /** GAME for the whowins command, if it has these rules built in. */
  readonly command?: string;
  readonly rules: string;
  readonly position: string;
  /** Offered under Check and Prove. */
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
  "buddy-nim": { position: "1 2 4 | 2 5", picture: "tables", claim: "sum(a) != sum(b)" },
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

export const OWN_START: Start = { name: "own", title: "your own", rules: own, position: "30", claim: "" };
const HEAP_START: Start = { name: "heap", title: "heap games", rules: heap, position: "52", claim: "" };
const KIND_STARTS = Array.from(
  KINDS,
  ([name, kind]): Start => ({ name, title: `your own ${name}`, claim: "", ...kind }),
);
export const STARTS: readonly Start[] = [OWN_START, ...KIND_STARTS, ...Object.keys(OPENINGS).map(builtIn), HEAP_START];
export const FIRST_START = findStart("queens") as Start;

export function findStart(name: string | undefined): Start | undefined {
  return STARTS.find((start) => start.name === name);
}
