// What a validator checks beyond the layout and the bounds: trees and graphs, tied sizes, `valid`, and that no goal is reached.
// It is source in the language of the rules, so `valid` goes through the same compiler as they do.
import { writeCpp } from "../../../backends/cpp.js";
import { extentOfShape } from "../../../explore/extent.js";
import { numberFields } from "../../../explore/fields.js";
import { Sampler } from "../../../explore/sampler.js";
import { judgingOf } from "../../../io/judge/layout.js";
import type { Integers, Routine } from "../../../lang/form/form.js";
import { sortedSource } from "../../../lang/law-source.js";
import { FUNCTIONS_OF_LAWS } from "../../../lang/prelude/functions.js";
import { at } from "../../../lang/reader/expressions.js";
import { apply } from "../../../lang/reader/functions.js";
import type { Site } from "../../../lang/reader/kinds.js";
import type { Value } from "../../../lang/reader/meanings.js";
import { truthOf } from "../../../lang/reader/operators.js";
import { Outside } from "../../../lang/reader/outside.js";
import { readScript } from "../../../lang/reader/reading.js";
import { typeOfPosition, unshared } from "../../../lang/reader/rules.js";
import { type External, PRELUDE, Script, scriptName } from "../../../lang/reader/script.js";
import { scalar } from "../../../lang/reader/values.js";
import { Unsupported } from "../../../lang/syntax.js";
import { drawPosition } from "../../../rules/draw.js";
import { positionsBySize } from "../../../rules/enumerate.js";
import type { AnyGame } from "../../../rules/game.js";
import type { Budget } from "../../../rules/limits.js";
import { shorten } from "../../../rules/print.js";
import { Random } from "../../../rules/random.js";
import { formatWhole, isAdmissible } from "../../../rules/referee.js";
import { EACH, isList, namesOf, type Shape, type Structure, type Tie, tiesOf } from "../../../rules/shapes.js";
import { refusal, unitOf } from "../../compile/program.js";
import { mainSource } from "../../compile/reading.js";
import { runnable } from "../../compile/trial.js";

/** The compiled checks are held against the rules on this many of the smallest positions, and as many random ones. */
const TRIED = 300;

const STRUCTURES = `function isPermutation(items, first) {
  return sorted(items).every((item, i) => item === first + i);
}

// Whether the edges join vertices of the graph, with no loop and no edge twice.
function isSimple(n, edges, first, directed) {
  if (edges.some(([u, v]) => u === v || u >= first + n || v >= first + n)) return false;
  const keys = sorted(edges.map(([u, v]) => (directed || u < v ? u * (n + 1) + v : v * (n + 1) + u)));
  return keys.every((key, i) => i === 0 || key !== $present(keys[i - 1]));
}

// Takes away vertices that no edge enters or, without directions, leaves. With no cycle, that uses up every edge.
function isAcyclic(n, edges, directed) {
  const adjacent = Array.from({ length: n + 1 }, () => []);
  const degree = Array.from({ length: n + 1 }, () => 0);
  for (const [u, v] of edges) {
    adjacent[u].push(v);
    degree[v]++;
    if (!directed) {
      adjacent[v].push(u);
      degree[u]++;
    }
  }
  const most = directed ? 0 : 1;
  const free = [];
  for (let u = 0; u <= n; u++) if (degree[u] <= most) free.push(u);
  for (let i = 0; i < free.length; i++) {
    for (const v of adjacent[free[i]]) {
      degree[v]--;
      if (degree[v] === most) free.push(v);
    }
  }
  return free.length > n;
}`;

const FIRST_FAULT = `let caseNumber = 0;

let message = "";

function note(fault) {
  caseNumber++;
  if (message.length === 0 && fault.length > 0) message = "case " + String(caseNumber) + ": " + fault;
}

function firstFault() {
  main();
  return message;
}`;

/** Statements that return what is wrong with a position, if anything is. */
class Checks {
  readonly externals: Record<string, External> = {};
  private readonly outside: Outside;
  private variables = 0;

  constructor(game: AnyGame) {
    this.outside = new Outside(game);
  }

  ofShape(shape: Shape, code: string, name: string): string[] {
    if (shape.kind === "int") return [];
    const own = [
      ...(shape.structure ? [this.ofStructure(shape.structure, code, name)] : []),
      ...tiesOf(shape).map((tie) => this.ofTie(tie, code, name)),
    ];
    if (shape.kind === "tuple")
      return [...shape.fields.flatMap((field, at) => this.ofShape(field, `${code}[${at}]`, shape.names[at])), ...own];
    return isList(shape)
      ? [...this.forEach(code, (item) => this.ofShape(shape.item, item, `an item of ${name}`)), ...own]
      : own;
  }

  ofRules({ valid, part, rules, position }: AnyGame, code: string): string[] {
    const sorted = sortedSource(position, code) ?? code;
    const lines = valid
      ? [this.unless(`${this.rule("valid", [valid])}(${sorted})`, "it breaks the promise in `valid`")]
      : [];
    if (part) return [...lines, ...this.forEach(code, (item) => this.ofRules(part, item))];
    if (!rules.goal) return lines;
    const isGoal = this.rule("goal", rules.start ? [rules.start, rules.goal] : [rules.goal]);
    return [...lines, this.unless(`!${isGoal}(${sorted})`, "it is already a goal")];
  }

  private unless(test: string, fault: string): string {
    return `if (!(${test})) return $toText(${JSON.stringify(fault)});`;
  }

  private forEach(list: string, body: (item: string) => string[]): string[] {
    const item = scriptName("item", ++this.variables);
    const lines = body(item);
    return lines.length === 0 ? [] : [`for (const ${item} of ${list}) { ${lines.join(" ")} }`];
  }

  private ofStructure({ is, first, directed, acyclic }: Structure, code: string, name: string): string {
    if (is === "permutation") return this.unless(`isPermutation(${code}, ${first})`, `${name} is no permutation`);
    const [n, list] = is === "tree" ? [`${code}.length + 1`, code] : [`${code}[0]`, `${code}[1]`];
    const edges = `${list}.map(([u, v]) => [u, v])`;
    return [
      this.unless(
        `isSimple(${n}, ${edges}, ${first}, ${directed})`,
        `the ${is} has a loop, an edge twice, or a vertex out of range`,
      ),
      acyclic ? this.unless(`isAcyclic(${n}, ${edges}, ${directed})`, `the ${is} has a cycle`) : "",
    ].join(" ");
  }

  private ofTie(tie: Tie, code: string, name: string): string {
    const x = scriptName("size", ++this.variables);
    const checks = tie.flatMap(({ path, measure, times, plus }) => {
      const follow = (value: string, [step, ...rest]: readonly number[]): string[] => {
        if (step === EACH) return this.forEach(value, (item) => follow(item, rest));
        if (step !== undefined) return follow(`${value}[${step}]`, rest);
        const wanted = `${times} * ${x} + ${plus}`;
        if (measure === "vertex") return [this.unless(`${value} <= ${wanted}`, "a vertex is not in its graph")];
        const size = { number: value, length: `${value}.length`, width: `${value}[0].length` }[measure];
        return [
          `if (${x} < 0) ${x} = ${times === 0 ? 0 : `Math.floor((${size} - ${plus}) / ${times})`};`,
          this.unless(`${size} === ${wanted}`, `the lengths in ${name} do not go together`),
        ];
      };
      return follow(code, path);
    });
    return `let ${x} = -1; ${checks.join(" ")}`;
  }

  /** A name for the test that applies `functions` in turn. They may meet undefined and fractions, as JavaScript allows. */
  private rule(rule: string, functions: readonly unknown[]): string {
    const name = `${rule}${++this.variables}`;
    this.externals[name] = (reader) => {
      const call = ([position]: readonly Value[], site: Site): Value => {
        const applied = (given: Value, running: unknown, place: number): Value => {
          const closure = this.outside.closureOf(reader, running, place < functions.length - 1 ? "start" : rule);
          return at(closure.scope, closure.node, () => apply(reader, closure, [given], site.at(place)));
        };
        return reader.apart(true, () =>
          scalar(truthOf(reader, functions.reduce(applied, unshared(reader, position, site.at("copy"))))),
        ).result;
      };
      return { is: "builtin", name, call };
    };
    return name;
  }
}

/** Throws where the compiled checks and the rules as written differ. */
async function holdToRules(game: AnyGame, faultOf: Routine, integers: Integers, budget: Budget): Promise<void> {
  const run = runnable(game, faultOf, integers, budget);
  const space = { random: new Random(1), to: Math.min(extentOfShape(game.position).to, 100), length: 8 };
  const [sampler, smallest] = [new Sampler(game, space.random), positionsBySize(game.position)];
  for (let tried = 0; tried < TRIED; tried++) {
    if (budget.due) await budget.pause();
    for (const position of [smallest.next().value, drawPosition(game.position, space), sampler.position(space)]) {
      if (position === undefined) continue;
      let admits = false;
      try {
        admits = run(position) === "";
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
      }
      if (admits !== isAdmissible(game, position))
        throw new Unsupported(
          `a validator would differ from \`valid\` as written at ${shorten(formatWhole(game, position), 80)}`,
        );
    }
  }
}

/**
 * C++ for `std::string brokenPromise()`, which reads a well-formed input and says what is wrong with its first bad case.
 * Undefined where the game promises nothing.
 */
export async function promisesInCpp(game: AnyGame, single: boolean, budget: Budget): Promise<string | undefined> {
  const { position: shape } = game;
  const [checks, fields] = [new Checks(game), namesOf(shape)];
  const lines = [...checks.ofShape(shape, "position", "the case"), ...checks.ofRules(game, "position")];
  if (lines.length === 0) return undefined;
  const names = fields.map(({ name }, at) => scriptName(name, `9${at}`));
  const source = `function faultOf(${names}) {
  const position = ${shape.kind === "tuple" ? `[${names}]` : names[0]};
  ${lines.join("\n  ")}
  return $toText("");
}\n\n${STRUCTURES}`;
  const isLarge = numberFields(shape).some(({ shape: { min, max } }) =>
    [min, max].some((bound) => typeof bound === "bigint"),
  );
  const integers = isLarge ? "large rules" : "rules";
  try {
    const types = fields.map((field) => typeOfPosition(field.shape, false));
    const [faultOf] = readScript(new Script(source, checks.externals, FUNCTIONS_OF_LAWS), { faultOf: types });
    await holdToRules(game, faultOf, integers, budget);
    const body = `note(faultOf(${names}));`;
    const reading = `${mainSource(shape, judgingOf(game), { names, body, single, limit: undefined })}\n\n${FIRST_FAULT}`;
    const [entry] = readScript(new Script(reading, { faultOf }, PRELUDE), { firstFault: [] });
    const signature = { owner: undefined, name: "brokenPromise", params: [] };
    return writeCpp(entry, integers, { ...unitOf(game, { about: [] }), signature });
  } catch (error) {
    throw refusal(game, error);
  }
}
