// The source of the solvers. Each defines `solve`, which gives the value of a state for its mover, and `forget`.
import { BOOL, isShared } from "../form/form.js";
import type { Field, Play } from "../reader/rules.js";
import { glanceSource } from "./glance.js";
import { isDense, tableSource } from "./table-source.js";
import { listed, namesFor, optionLoop } from "./wrappers.js";

export type Method = "outcome" | "grundy" | "score" | "retrograde";

export const [LOSS, DRAW, WIN] = [-1, 0, 1];
/** In place of a Grundy value. */
export const NEAR_GOAL = -1;
export const CYCLE = "play goes round in a cycle";

export interface Solving {
  readonly play: Play;
  readonly method: Method;
  readonly misere: boolean;
  readonly isDraft: boolean;
  /** Whether the value of a state depends on who is to move. */
  readonly isSided: boolean;
  /** A lead is below this. */
  readonly limit: bigint;
  /** For the engine, `solve` gives `OPEN` once `isTired(depth)`, and `resume` goes on. `known` looks a state up. */
  readonly pauses: boolean;
}

/** What stands in a table for a state that has no value yet, and for one that is being searched. */
export function marksOf(method: Method): { unknown: number; open: number } {
  return method === "score" ? { unknown: -(2 ** 61), open: -(2 ** 60) } : { unknown: -3, open: -2 };
}

/** The pieces of source that all solvers are made of. */
function wordsOf({ play, isSided, misere }: Solving) {
  const state = namesFor(play.fields);
  const side = isSided ? "aliceMoves" : "true";
  const option = optionLoop(play, state, side);
  const key: readonly Field[] = [...play.fields, ...(isSided ? [{ name: "aliceMoves", type: BOOL }] : [])];
  const names = [...state, ...(isSided ? [side] : [])];
  const ended = `result === 3 ? DRAW : (result === 1) === aliceMoves ? WIN : LOSS`;
  return {
    ...option,
    key,
    names,
    nextKey: [...option.next, ...(isSided ? [`${option.again} === aliceMoves`.replace("false === ", "!")] : [])],
    // A rule may use its lists again for the next option.
    copied: (all: readonly string[]): string =>
      `[${all.map((name, at) => (isShared(key[at].type) ? `structuredClone(${name})` : name)).join(", ") || "0"}]`,
    ending: (give: (value: string) => string): string =>
      play.ending ? `const result = ending(${listed(state, side)});\n  if (result !== 0) ${give(ended)}` : "",
    payoff: play.payoff ? `(aliceMoves ? 1 : -1) * payoff(${listed(state, side)})` : "0",
    isGoal: play.goal ? `goal(${option.next})` : "false",
    stuck: misere ? "WIN" : "LOSS",
  };
}

function outcome(solving: Solving): string {
  const { names, key, loop, nextKey, again, ending, isGoal, stuck } = wordsOf(solving);
  const lookAhead = `// An option that is known to win saves the search of those before it.
  ${loop} {
    const place = placeOf(${nextKey});
    if (${isGoal} || table[place] === (${again} ? WIN : LOSS)) return WIN;
  }`;
  return `// A state is won if some move leaves the other side lost.
function evaluate(${listed(names, "depth")}) {
  ${ending((value) => `return ${value};`)}
  ${key.some(({ type }) => isShared(type) || type.kind === "text") ? lookAhead : ""}
  let best = UNKNOWN;
  ${loop} {
    const value = ${isGoal} ? (${again} ? WIN : LOSS) : valueOf(${listed(nextKey, "depth + 1")});
    best = value === OPEN ? OPEN : Math.max(best, ${again} ? value : -value);
    if (best === WIN || best === OPEN) break;
  }
  return best === UNKNOWN ? ${stuck} : best;
}`;
}

function score(solving: Solving): string {
  const { names, loop, nextKey, again, points, payoff } = wordsOf(solving);
  return `// The mover's lead is the best of a move's points, less the lead that the other side then has.
function evaluate(${listed(names, "depth")}) {
  let best = UNKNOWN;
  ${loop} {
    const value = valueOf(${listed(nextKey, "depth + 1")});
    best = value === OPEN ? OPEN : Math.max(best, $within(${again} ? ${points} + value : ${points} - value, ${solving.limit}n));
    if (best === OPEN) break;
  }
  return best === UNKNOWN ? ${payoff === "0" ? 0 : `$within(${payoff}, ${solving.limit}n)`} : best;
}`;
}

function grundy(solving: Solving): string {
  const { names, loop, nextKey, more, empty, isGoal } = wordsOf(solving);
  const glance = solving.pauses && !solving.isDraft ? glanceSource(solving.play) : undefined;
  const { goal } = solving.play;
  const splits = more !== "false";
  const bits = (value: string): string => `$promised(${value}, ${2 ** 30})`;
  return `// The values of the options of all the states that are being searched, one after another.
let values = $cells32(16, 0);

let top = 0;

// By value: the last round in which an option had it.
let seen = $cells32(0, 0);

let round = 0;

// The least number that is not among the values from \`start\` on. They are taken off.
function mex(start) {
  if ($length(seen) <= top - start) seen = $cells32(2 * (top - start) + 16, 0);
  round = $within(round + 1, ${2 ** 31});
  for (let i = start; i < top; i++) if (values[i] <= top - start) seen[values[i]] = round;
  top = start;
  let missing = 0;
  while (seen[missing] === round) missing++;
  return missing;
}

${glance ?? ""}

// The Grundy value of a state is the least number that none of its options has.${splits ? " That of several parts is their XOR." : ""}
function evaluate(${listed(names, "depth")}) {
  ${goal ? `// Such a state wins at once, and a move to it is as bad as no move.\n  ${loop} if (!${empty} && ${isGoal}) return NEAR_GOAL;` : ""}
  ${glance ? `const quick = glance(${listed(names, "depth")}); if (quick !== UNKNOWN) return quick;` : ""}
  const start = top;
  let isOpen = false;
  let sum = 0;
  ${loop} {
    const value = ${empty} ? 0 : valueOf(${listed(nextKey, "depth + 1")});
    isOpen = value === OPEN;
    if (isOpen) break;
    ${splits ? `sum = ${goal ? "sum === NEAR_GOAL || value === NEAR_GOAL ? NEAR_GOAL : " : ""}${bits("sum")} ^ ${bits("value")};\n    if (more) continue;` : ""}
    if (top === $length(values)) values = $grown(values, 2 * top, 0);
    if (${goal ? `${splits ? "sum" : "value"} !== NEAR_GOAL` : "true"}) {
      values[top] = ${splits ? "sum" : "value"};
      top++;
    }
    sum = 0;
  }
  if (isOpen) top = start;
  return isOpen ? OPEN : mex(start);
}`;
}

function depthFirst(solving: Solving): string {
  const { method, pauses } = solving;
  const { key, names, copied } = wordsOf(solving);
  const pattern = `[${names}]`;
  const isBox = isDense(key) && !solving.isDraft;
  return `${tableSource(key, names, isBox, method === "outcome" ? 8 : method === "grundy" ? 32 : 64)}

const forget = () => forgetTable();

${{ outcome, grundy, score, retrograde }[method](solving)}

// Recursion goes no deeper than this, so that a long game needs no large stack.
const DEEPEST = 400;

// The states whose search is to be taken up again, the next one last.
let waiting = [];

// The states whose search has just been left because it went too deep, the deepest first.
let putOff = [];

// A state whose search would go too deep is put off, and so are all that wait for it. Their value is then OPEN.
function explore(${listed(names, "place", "depth")}) {
  table[place] = OPEN;
  const value = depth < DEEPEST${pauses ? " && (depth === 0 || !isTired(depth))" : ""} ? evaluate(${listed(names, "depth")}) : OPEN;
  if (value === OPEN) putOff.push(${copied(names)});
  const now = ${isBox ? `placeOf(${names})` : "place"};
  table[now] = value;
  return value;
}

function valueOf(${listed(names, "depth")}) {
  const place = placeOf(${names});
  const known = table[place];
  if (known > OPEN) return known;
  if (known === OPEN) throw "${CYCLE}";
  return explore(${listed(names, "place", "depth")});
}

function resume() {
  let value = OPEN;
  while (putOff.length + waiting.length > 0) {
    while (putOff.length > 0) waiting.push(putOff.pop());
    ${pauses ? "if (isTired(0)) return OPEN;" : ""}
    const ${pattern} = waiting.pop();
    value = explore(${listed(names, `placeOf(${names})`, "0")});
  }
  return value;
}

function known(${names}) {
  const place = placeOf(${names});
  return table[place];
}

// The states of a question that was dropped are no longer being searched.
function abandon() {
  while (putOff.length > 0) waiting.push(putOff.pop());
  while (waiting.length > 0) {
    const ${pattern} = waiting.pop();
    const place = placeOf(${names});
    table[place] = UNKNOWN;
  }
}

const solve = (${names}) => {
  const value = valueOf(${listed(names, "0")});
  return value === OPEN ? resume() : value;
};`;
}

function retrograde(solving: Solving): string {
  const { names, copied, loop, nextKey, again, ending, isGoal, stuck } = wordsOf(solving);
  const lists = ["states", "outcomes", "untried", "lastMove", "sources", "earlierMove", "decided"];
  return `let ids = $ids();

let states = [];

// By state: DRAW until it is decided, and how many of its moves are not yet known to lose.
let outcomes = [];

let untried = [];

// The moves that lead to each state, as linked lists. A source is twice its state, plus 1 if the same side moves again.
let lastMove = [];

let sources = [];

let earlierMove = [];

// The states whose result has not yet been passed back, and how many states have had their moves listed.
let decided = [];

let explored = 0;

function forget() {
  ids = $ids();
  explored = 0;
  ${lists.map((list) => `${list}.length = 0;`).join(" ")}
}

function numberOf(${names}) {
  const id = $idOf(${listed("ids", names)});
  if (id < states.length) return id;
  states.push(${copied(names)});
  outcomes.push(DRAW);
  untried.push(1);
  lastMove.push(-1);
  return id;
}

// A state is won once one of its moves wins, and lost once all of them lose.
function learn(id, result) {
  if (outcomes[id] + 0 !== DRAW) return;
  if (result === LOSS) untried[id]--;
  if (result === LOSS && untried[id] + 0 > 0) return;
  outcomes[id] = result;
  decided.push(id);
}

function expand(id) {
  const [${names}] = states[id];
  ${ending((value) => `{ const own = ${value}; if (own !== DRAW) learn(id, own); return; }`)}
  let canMove = false;
  ${loop} {
    canMove = true;
    if (${isGoal}) { learn(id, WIN); break; }
    const to = numberOf(${nextKey});
    untried[id]++;
    if (outcomes[to] + 0 !== DRAW) learn(id, ${again} ? outcomes[to] : -outcomes[to]);
    else {
      sources.push(2 * id + Number(${again}));
      earlierMove.push(lastMove[to]);
      lastMove[to] = sources.length - 1;
    }
  }
  // Until now, the count was one too many, so that the state was not lost too early.
  learn(id, canMove ? LOSS : ${stuck});
}

// Retrograde analysis: list all that can follow, and pass each result back. What is never decided is a draw.
function resume() {
  for (; explored < states.length; explored++) {
    ${solving.pauses ? "if (isTired(0)) return OPEN;" : ""}
    expand(explored);
  }
  while (decided.length > 0) {
    const id = decided.pop();
    for (let move = lastMove[id] + 0; move >= 0; move = earlierMove[move]) learn(Math.floor(sources[move] / 2), sources[move] % 2 === 1 ? outcomes[id] : -outcomes[id]);
  }
  return outcomes[asked] + 0;
}

let asked = 0;

function known(${names}) {
  return UNKNOWN;
}

function abandon() {
  if (explored < states.length) forget();
}

function solve(${names}) {
  asked = numberOf(${names});
  return resume();
}`;
}

export function solverSource(solving: Solving): string {
  const { unknown, open } = marksOf(solving.method);
  const constants = { UNKNOWN: `${BigInt(unknown)}n`, OPEN: `${BigInt(open)}n`, NEAR_GOAL, LOSS, DRAW, WIN };
  const definitions = Object.entries(constants).map(
    ([name, value]) => `const ${name} = ${String(value).replace(/^(-\d)n$/, "$1")};`,
  );
  // A line that has nothing on it would end a definition.
  return [...definitions, solving.method === "retrograde" ? retrograde(solving) : depthFirst(solving)]
    .join("\n\n")
    .replace(/\n +(?=\n)/g, "");
}
