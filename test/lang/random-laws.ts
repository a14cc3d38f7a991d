// Random well-typed laws, built from the table of functions so that a new function is tested without a word here.
import { FUNCTIONS } from "../../src/lang/functions.js";
import { int, list, multiset, text, tuple } from "../../src/rules/shapes.js";

const signed = int({ min: -(10n ** 18n) });

/** `which` picks one of many laws, so that one program holds them all. Some names are keywords or helpers somewhere. */
export const SHAPE = tuple({
  which: int(),
  lambda: signed,
  max: int(),
  class: list(signed, { minLength: 0 }),
  b: multiset(int(), { minLength: 0 }),
  pairs: multiset(tuple({ x: int(), y: int() }), { minLength: 0 }),
  mixed: list(tuple({ k: int(), word: text("x1", { minLength: 0 }) }), { minLength: 0 }),
  s: text('x1 "', { minLength: 0 }),
});

export function randomCase(random, which) {
  const wide = random.below(3) === 0;
  const natural = () => {
    if (!wide || random.below(2) === 0) return random.below(5);
    const n = random.pick([10n ** 18n, 2n ** 53n, 2n ** 32n, 2n ** 31n, 1000n]) - BigInt(random.below(900));
    return n <= Number.MAX_SAFE_INTEGER ? Number(n) : n;
  };
  const any = () => (random.below(3) === 0 ? -natural() || 0 : natural());
  const some = (make) => Array.from({ length: random.below(6) }, make);
  const word = (letters) => some(() => random.pick(letters)).join("");
  const pairs = some(() => [natural(), random.below(2)]);
  return [
    which,
    any(),
    natural(),
    some(any),
    some(natural),
    pairs,
    some(() => [natural(), word("x1")]),
    word('x1x1 "'),
  ];
}

/** Arrows that search a list, or repeat work, in each of the ways that the optimiser knows. */
export const SEARCHES = [
  ...["==", "!=", "<", "<=", ">", ">="].map(
    (op) => `count(class, (w) => w ${op} v) + 7 * class.filter((w) => v - 1 ${op} w).length`,
  ),
  "class.indexOf(v) + 7 * class.lastIndexOf(v) + 49 * class.includes(v + 1)",
  "class.some((w) => w > v) + 2 * class.every((w) => w != v)",
  "count(pairs, [v, 0]) + 7 * count(pairs, (w) => same(w, [v, 1]))",
  'count(s, v % 2 ? "x" : "1")',
  "degree(pairs, v)",
  "distance(class.map((w, i) => [i + 1, abs(w) % (i + 1)]), v % 2, 0)",
  "v > 1 ? max(class) : count(class, (w) => w == 6 % v)",
  "sum(class.map((w) => w + min(b.filter((u) => u >= v)) + (w > 2 && max(pairs.flat()))))",
].map((body) => digest(`b.map((v) => ${body})`, "int[]"));

const ITEMS = ["int", "int", "int", "bool", "text", "int[]"];
const LEAVES = {
  int: ["lambda", "max", "0", "1", "2", "3", "-2", "7", "4000000000"],
  bool: ["true", "false", "lambda < 2", "max % 2 == 1"],
  text: ["s", "s", '"x"', '"1"', '""', '"x1"'],
  "int[]": ["class", "b", "[lambda, max, 2]", "pairs.map(([x, y]) => x - y)", "mixed.map(([k]) => k)"],
  "bool[]": ["b.map((v) => v > 1)"],
  "text[]": ['s.split("")', "mixed.filter(([k, word]) => k != 1).map((item) => item.word)"],
  "int[][]": ["pairs", "[class, b]", "pairs.filter(([, y]) => y == 0)"],
};

/** Functions that a law cannot call as their signature says. */
const SPECIAL = ["grundy", "again"];
export const CALLABLE = Object.keys(FUNCTIONS).filter((id) => !SPECIAL.includes(id));

/** The first three are trees with a vertex 0, unless they are empty. */
const EDGES = [
  "class.map((v, i) => [i + 1, abs(v) % (i + 1)])",
  "mixed.map(([k, word], i) => [k % (i + 1), i + 1, word])",
  "b.map((v, i) => [i + 1, floor(i / 2), v])",
  "pairs",
];

export class LawMaker {
  constructor(random) {
    this.random = random;
  }

  /** A number that depends on the whole of a call of the function `id`. */
  around(id, depth) {
    const { type, text } = this.call(id, this.random.pick(ITEMS), depth, []);
    return digest(text, type);
  }

  make(type, depth, scope) {
    const { random } = this;
    const inner = (wanted) => `(${this.make(wanted, depth - 1, scope)})`;
    const leaves = [...LEAVES[type], ...scope.filter((v) => v.type === type).flatMap((v) => Array(4).fill(v.name))];
    if (depth <= 0 || random.below(5) === 0) return random.pick(leaves);
    const form = random.below(10);
    if (form === 0) return `${inner("bool")} ? ${inner(type)} : ${inner(type)}`;
    if (form === 1 && LEAVES[`${type}[]`])
      return `${inner(`${type}[]`)}[${random.pick(["0", "1", `0 + ${inner("int")}`])}]`;
    if (form < 6 && type === "int") return this.arithmetic(inner);
    if (form < 6 && type === "bool") return this.condition(inner);
    for (let tries = 0; tries < 200; tries++) {
      const id = random.pick(CALLABLE);
      const item = random.pick(ITEMS);
      if (this.call(id, item, 0, scope).type === type) {
        const made = this.call(id, item, depth - 1, scope);
        if (made.type === type) return made.text;
      }
    }
    return random.pick(leaves);
  }

  arithmetic(inner) {
    const { random } = this;
    const [a, b] = [inner(random.pick(["int", "int", "int", "bool"])), inner("int")];
    const op = random.pick(["+", "-", "*", "%", "^", "&", "|", ">>", "&&", "||"]);
    const others = [
      `floor(${a} / ${b})`,
      `ceil(${a} / ${b})`,
      `${a} ** (${b} % 4)`,
      `${a} << (${b} % 70)`,
      `-${a}`,
      `~${a}`,
    ];
    return random.below(3) === 0 ? random.pick(others) : `+(${a} ${op} ${b})`;
  }

  condition(inner) {
    const { random } = this;
    const type = random.pick(["int", "int", "int", "text", "bool"]);
    if (type === "bool") return `!${inner("int")} ${random.pick(["&&", "||", "!=", "<"])} ${inner("bool")}`;
    return `${inner(type)} ${random.pick(["==", "!=", "<", "<=", ">", ">="])} ${inner(type)}`;
  }

  recur(depth, scope) {
    const { random } = this;
    const name = `e${scope.length}`;
    const type = random.pick(["int", "bool"]);
    const inner = (wanted) => `(${this.make(wanted, depth, [...scope, { name, type: "int" }])})`;
    const again = `again(${random.pick([`${name} - 1`, `floor(${name} / 2)`, `${name} - 3`])})`;
    const tail =
      type === "bool" && random.below(2) === 0
        ? `${inner("bool")} ${random.pick(["&&", "||"])} ${again}`
        : `${inner("bool")} ? ${again} : ${inner(type)}`;
    const start = `(${this.make("int", depth, scope)}) % 50`;
    return { type, text: `recur(${start}, (${name}) => ${name} < 2 ? ${inner(type)} : ${tail})` };
  }

  call(id, given, depth, scope) {
    if (id === "recur") return this.recur(depth, scope);
    const { name = id, params, result } = FUNCTIONS[id];
    const item = id === "flat" || (params[0] === "S" && given === "bool") ? "int" : given;
    const sequence = item === "text" ? "text" : `${item}[]`;
    const mapped = this.random.pick(["int", "bool", "text"]);
    const types = { T: item, "T[]": `${item}[]`, "T[][]": "int[][]", S: sequence, item, "U[]": `${mapped}[]` };
    const [v, i, total] = ["v", "i", "total"].map((stem) => `${stem}${scope.length % 4}`);
    const outer = scope.filter((other) => ![v, i, total].includes(other.name));
    const inside = [...outer, { name: v, type: item }, { name: i, type: "int" }];
    const args = params.map((slot) => {
      if (slot === "test" || slot === "mapper")
        return `(${v}, ${i}) => ${this.make(slot === "test" ? "bool" : mapped, depth, inside)}`;
      if (slot === "key") return `(${v}, ${i}) => ${this.make("int", depth, inside)}`;
      if (slot === "edges") return this.random.pick(EDGES);
      if (slot === "int" && params[0] === "edges") return `(${this.make("int", depth, scope)}) & 1`;
      if (slot === "combiner") {
        const own = [...outer, { name: v, type: "int[]" }, { name: i, type: "int" }];
        return `(${v}, ${i}) => alternatingSum(${v}) + (${this.make("int", depth, own)})`;
      }
      if (slot === "folder") return `(${total}, ${v}, ${i}) => 3 * ${total} + (${this.make("int", depth, inside)})`;
      const text = this.make(types[slot] ?? slot, depth, scope);
      // Neither the length of a range nor the count of primes may be large.
      return name === "range"
        ? `(${text}) % 9`
        : name === "primeCount"
          ? `(${text}) % 3000 + (max == 1 ? 2e7 : 0)`
          : text;
    });
    return { type: types[result] ?? result, text: `${name}(${args.join(", ")})` };
  }
}

function digest(text, type) {
  if (type === "int" || type === "bool") return `0 + (${text})`;
  const [list, item] = type === "text" ? [text, '"x1 ".indexOf(d)'] : [text, digest("d", type.slice(0, -2))];
  return `(${list}).reduce((h, d) => (h * 31 + (${item}) % 1000003 + 5) % 1000003, 1)`;
}
