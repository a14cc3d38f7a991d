// How many wrong laws 20 cases catch. The mutants here are made by other changes than those that `generate` aims at.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { generate } from "whowins";
import { loadGame } from "whowins/node";
import { restricted } from "../../dist/explore/extent.js";
import { Sampler } from "../../dist/explore/sampler.js";
import { compileLaw } from "../../dist/lang/evaluate.js";
import { makeLaw, parseLaw } from "../../dist/lang/law.js";
import { binary, childrenOf, literal, mapChildren, variable } from "../../dist/lang/tree.js";
import { positionsBySize } from "../../dist/rules/enumerate.js";
import { Budget } from "../../dist/rules/limits.js";
import { normalize } from "../../dist/rules/positions.js";
import { Random } from "../../dist/rules/random.js";
import { namesOf } from "../../dist/rules/shapes.js";
import { partValues } from "../../dist/tasks/check/part-values.js";

const CASES = "test/fixtures/cases/laws";
const LAWS = JSON.parse(readFileSync(new URL("../mutants/laws.json", import.meta.url), "utf8"));
const SETTINGS = [
  { what: "with --claim, to 1e6", to: 1e6, length: 8, isClaimed: true },
  { what: "by search, to 20", to: 20, length: 4, isClaimed: false },
];
/** A mutant differs from its law if it does so on this many of the smallest positions, or as many random ones. */
const SAMPLE = 2000;
const OPERATORS = {
  "==": ["!=", "<", ">"],
  "!=": ["==", "<=", ">="],
  "<": [">", "=="],
  ">": ["<", "=="],
  "<=": [">=", "!="],
  ">=": ["<=", "!="],
  "+": ["*", "^", "|"],
  "-": ["^", "%"],
  "*": ["+", "<<"],
  "%": ["&", "-"],
};
const FUNCTIONS = {
  xor: "max",
  sum: "max",
  max: "sum",
  gcd: "min",
  bitLength: "popcount",
  findIndex: "findLastIndex",
  alternatingSum: "sum",
  reversed: "sorted",
};

function changes(expr, names) {
  if (expr.kind === "literal" && typeof expr.value === "number")
    return [expr.value + 2, expr.value - 2, 2 * expr.value + 3].map(literal);
  if (expr.kind === "name")
    return [...names.map(variable), binary("*", expr, literal(2)), binary("%", expr, literal(2 ** 16))];
  if (expr.kind === "conditional") return [{ ...expr, yes: expr.no, no: expr.yes }];
  if (expr.kind === "call") return FUNCTIONS[expr.name] ? [{ ...expr, name: FUNCTIONS[expr.name] }] : [];
  if (expr.kind !== "binary") return [];
  return [
    { ...expr, left: expr.right, right: expr.left },
    ...(OPERATORS[expr.op] ?? []).map((op) => ({ ...expr, op })),
  ];
}

function mutantsOf(expr, names) {
  const inner = childrenOf(expr).flatMap((child, place) =>
    mutantsOf(child, names).map((mutant) => {
      let at = 0;
      return mapChildren(expr, (own) => (at++ === place ? mutant : own));
    }),
  );
  return [...changes(expr, names), ...inner];
}

/** A law's answer as a number, or NaN where a program would crash or hang. Undefined if its types are wrong. */
function runnable(game, expr, grundy) {
  let checks = 0;
  const check = () => assert(++checks < 100);
  try {
    const run = compileLaw(makeLaw(expr, game.position), { grundy, check });
    return (position) => {
      try {
        checks = 0;
        return Number(run(position));
      } catch {
        return Number.NaN;
      }
    };
  } catch {
    return undefined;
  }
}

function sampleOf(game, { to, length }) {
  const random = new Random(99);
  const sampler = new Sampler(game, random, { shape: restricted(game.position, { to, length }) });
  const smallest = positionsBySize(sampler.shape);
  return Array.from({ length: SAMPLE }, () => [
    smallest.next().value,
    sampler.position({ to: Math.ceil(to ** random.next()), length }),
  ])
    .flat()
    .filter((position) => position !== undefined && sampler.allows(position));
}

export default async function mutants(bench) {
  for (const setting of SETTINGS) {
    const shares = [];
    for (const [name, claim] of Object.entries(LAWS)) {
      const game = await loadGame(`${CASES}/${name}.js`);
      const grundy = game.part && partValues(game, new Budget(), { steps: 100, check() {} });
      const { expr } = parseLaw(claim, game.position);
      const law = runnable(game, expr, grundy);
      for (const { position, answer } of JSON.parse(readFileSync(`${CASES}/${name}.json`, "utf8")).small)
        assert.equal(law(normalize(game.position, position)), Number(answer), name);
      const { to, length, isClaimed } = setting;
      const { cases } = await generate(game, { to, length, claim: isClaimed ? claim : undefined });
      const [tests, sample] = [
        cases.map(({ position }) => normalize(game.position, position)),
        sampleOf(game, setting),
      ];
      const names = namesOf(game.position).map((field) => field.name);
      const wrong = mutantsOf(expr, names).flatMap((mutant) => runnable(game, mutant, grundy) ?? []);
      const differsOn = (positions) => (mutant) => positions.some((own) => mutant(own) !== law(own));
      const killed = wrong.filter(differsOn(tests));
      const alive = wrong.filter((mutant) => !killed.includes(mutant)).filter(differsOn(sample));
      shares.push({ name, killed: killed.length, total: killed.length + alive.length });
    }
    const sum = (field) => shares.reduce((all, share) => all + share[field], 0);
    const missed = shares.filter(({ killed, total }) => killed < total);
    const detail = missed.map(({ name, killed, total }) => `${name} ${killed}/${total}`).join(", ");
    const least = Math.min(...shares.map(({ killed, total }) => (100 * killed) / total));
    const atLeast = setting.isClaimed ? 95 : undefined;
    bench.record(`killed ${setting.what}: the worst of ${shares.length} laws`, least, { atLeast, unit: "%", detail });
    bench.record(`killed ${setting.what}: all`, (100 * sum("killed")) / sum("total"), {
      unit: "%",
      detail: `${sum("killed")} of ${sum("total")}`,
    });
  }
}
