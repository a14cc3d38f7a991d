import { Unsupported } from "../../../lang/syntax.js";
import type { AnyGame, Rules } from "../../../rules/game.js";
import type { Player } from "../../../rules/players.js";
import type { IntShape, Shape } from "../../../rules/shapes.js";
import { asksLead } from "../../../rules/winner-only.js";
import { runsOf } from "../../../theory/heaps/runs.js";
import { type Model, Obstacle, type Option, type Position, type RuleHazard, type Side } from "../model.js";
import { withPayoff } from "../payoff.js";
import { atMost, between, minus, ZERO } from "../terms/arithmetic.js";
import { and, not, or } from "../terms/logic.js";
import { bool, FALSE, int, type SmtTerm, TRUE, variable } from "../terms/term.js";
import type { VariablesAround } from "./inline.js";
import { fixedItems, iterate } from "./lists.js";
import type { Machine } from "./machine.js";
import { type Locate, type Located, locator } from "./module.js";
import { decide, isNullish, truthOf, wholeOf } from "./operators.js";
import { invoke } from "./statements.js";
import { describe, freeze, number, type Symbolic, string, UNDEFINED } from "./values.js";
import { IS_FREE } from "./variables.js";

/** A run of takes longer than this becomes one option with a counter. */
const LONGEST_LISTED_RUN = 8;
const MAX_OPTIONS = 300;

function fieldsOf(shape: Shape): [name: string, shape: IntShape][] {
  if (shape.kind === "int") return [["n", shape]];
  const fields = shape.kind === "tuple" ? shape.fields : [shape];
  return fields.map((field, index) => {
    if (shape.kind === "tuple" && field.kind === "int") return [shape.names[index], field];
    throw new Obstacle(`a position here holds a ${field.kind}, and proofs cover an int or a tuple of ints`, {
      rule: "position",
    });
  });
}

function requireCovered(game: AnyGame): void {
  const { rules } = game;
  if (asksLead(game)) throw new Obstacle("proofs do not cover scores", { rule: "moves" });
  // `parts` and `canonical` only help the search. The game is what `moves` says.
  if (rules.start) throw new Obstacle("proofs do not cover `start`", { rule: "start" });
}

function obstacleIn(located: Located | undefined, rule: string, reason: string, line: number | undefined): Obstacle {
  if (located?.lost && reason.endsWith(IS_FREE))
    return new Obstacle(located.lost.message, { rule, line: located.lost.line });
  if (located?.inFile !== false) return new Obstacle(reason, { rule, line });
  return new Obstacle(line ? `${reason} (line ${line} of \`${rule}\`)` : reason, { rule });
}

class Translator {
  private readonly locate: Locate;
  private readonly shape: Shape;
  private readonly variables: Position;

  constructor(locate: Locate, shape: Shape, variables: Position) {
    this.locate = locate;
    this.shape = shape;
    this.variables = variables;
  }

  /** Runs one of the rules on the unknown position, and hands its result to `read`. */
  run<T>(
    rule: string,
    running: unknown,
    rest: readonly Symbolic[],
    read: (machine: Machine, result: Symbolic) => T,
  ): [T, RuleHazard[]] {
    let located: Located | undefined;
    try {
      located = this.locate(rule, running);
      const { machine, closure } = located;
      Object.assign(machine, { hazards: [], path: TRUE });
      const numbers = this.variables.map((term) => number(term));
      const position = this.shape.kind === "int" ? numbers[0] : machine.list(numbers);
      freeze(position);
      const result = machine.at(closure.node, () => read(machine, invoke(machine, closure, [position, ...rest])));
      const hazards = [...machine.loadingHazards, ...machine.hazards].map(({ reason, line, ...hazard }) => ({
        ...hazard,
        obstacle: obstacleIn(located, rule, reason, line),
      }));
      return [result, hazards];
    } catch (error) {
      if (error instanceof RangeError) throw new Obstacle("the rules nest too deep to be translated", { rule });
      throw error instanceof Unsupported ? obstacleIn(located, rule, error.message, error.line) : error;
    }
  }

  test(rule: string, running: unknown, absent: SmtTerm): [SmtTerm, RuleHazard[]] {
    return running ? this.run(rule, running, [], truthOf) : [absent, []];
  }

  payoff({ payoff }: Rules, player: Player): [SmtTerm, RuleHazard[]] {
    if (!payoff) return [ZERO, []];
    return this.run("payoff", payoff, [string(player)], (machine, result) => wholeOf(machine, result, false));
  }

  side(rules: Rules, player: Player): Side {
    const who = rules.kind === "impartial" ? UNDEFINED : string(player);
    const [[over, overWonByAlice, overDrawn], endingHazards] = rules.ending
      ? this.run("ending", rules.ending, [who], readEnding)
      : [[FALSE, FALSE, FALSE], []];
    const [options, hazards] = this.run("moves", rules.moves, [who], (machine, result) =>
      this.options(machine, result),
    );
    const inPlay = hazards.map((hazard) => ({ ...hazard, when: and(not(over), hazard.when) }));
    return { options, over, overWonByAlice, overDrawn, hazards: [...endingHazards, ...inPlay] };
  }

  private options(machine: Machine, result: Symbolic): Option[] {
    const options: Option[] = [];
    const take = (item: Symbolic, wrapped: boolean): Symbolic =>
      machine.each(item, (next) => {
        if (next.kind === "move" && !wrapped) return take(next.to, true);
        const listed = this.shape.kind === "tuple" && next.kind === "list" && next.type === "array";
        const values = listed ? fixedItems(machine, next) : [next];
        if (listed !== (this.shape.kind === "tuple") || values.length !== this.variables.length) {
          machine.refuse(`a move may give ${describe(next)} that is no position`);
        }
        const to = values.map((value) => wholeOf(machine, value, false));
        options.push({ counters: machine.regions.flatMap((region) => region.counters), guard: machine.path, to });
        return UNDEFINED;
      });
    iterate(machine, result, (item) => take(item, false));
    return options;
  }
}

function readEnding(machine: Machine, result: Symbolic): [over: SmtTerm, wonByAlice: SmtTerm, drawn: SmtTerm] {
  const is = (winner: string): SmtTerm =>
    decide(machine, result, (single) => {
      if (single.kind === "undefined" || single.kind === "null") return FALSE;
      if (single.kind === "string" && /^(alice|bob|draw)$/.test(single.text ?? "")) return bool(single.text === winner);
      return machine.refuse(`\`ending\` may give ${describe(single)} that is no result`);
    });
  return [not(isNullish(machine, result)), is("alice"), is("draw")];
}

/** A subtraction game needs no text: it says what its set is. */
function subtraction(takes: readonly number[], heap: SmtTerm): Side {
  const options: Option[] = [];
  for (const [first, last] of runsOf(takes, LONGEST_LISTED_RUN + 1)) {
    if (options.length > MAX_OPTIONS) break;
    const [low, high] = [int(first), int(last)];
    const take = first === last ? low : variable("take");
    const guard = and(between(low, take, high), atMost(take, heap));
    const counters = first === last ? [] : [{ variable: take, from: low, step: 1n, proceeds: guard }];
    options.push({ counters, guard, to: [minus(heap, take)] });
  }
  return { options, over: FALSE, overWonByAlice: FALSE, overDrawn: FALSE, hazards: [] };
}

/** `valid` only narrows what must be covered, so where it cannot be translated it is taken to hold. */
function validOf(translator: Translator, game: AnyGame): Pick<Model, "valid" | "validHazards" | "validLeftOut"> {
  try {
    const [valid, validHazards] = translator.test("valid", game.valid, TRUE);
    const faults = validHazards.filter((hazard) => hazard.kind === "fault");
    if (faults.some((fault) => fault.counters.length > 0)) throw faults[0].obstacle;
    return { valid: or(valid, ...faults.map((fault) => fault.when)), validHazards, validLeftOut: undefined };
  } catch (error) {
    if (error instanceof Obstacle) return { valid: TRUE, validHazards: [], validLeftOut: error };
    throw error;
  }
}

/** The unknown position of `shape`, and its bounds. */
export function positionOf(shape: Shape): Pick<Model, "variables" | "bounds"> {
  const fields = fieldsOf(shape);
  const variables = fields.map(([name]) => variable(name));
  const bounds = fields.map(([, { min, max }], index) =>
    and(atMost(int(min), variables[index]), max === undefined ? TRUE : atMost(variables[index], int(max))),
  );
  return { variables, bounds: and(...bounds) };
}

/** The rules of `game`, which is no sum, as formulas. Throws an Obstacle where they are outside what is modelled. */
export async function translate(game: AnyGame, around: VariablesAround): Promise<Model> {
  const { rules } = game;
  requireCovered(game);
  const { variables, bounds } = positionOf(game.position);
  const { heap } = rules.normalPlay ?? rules;
  // A subtraction game needs no text, and may hold a million takes.
  const read = heap && !game.source ? { ...game, source: { path: "rules.js", text: "" } } : game;
  const locate = await locator(read, around).catch((error: unknown) => {
    throw error instanceof Unsupported ? new Obstacle(error.message, { line: error.line }) : error;
  });
  const translator = new Translator(locate, game.position, variables);
  if (heap && heap.kind !== "subtract") throw new Obstacle("proofs do not cover moves that split a heap");
  const partizan = rules.kind !== "impartial";
  const alice = heap ? subtraction(heap.takes, variables[0]) : translator.side(rules, "alice");
  const bob = partizan ? translator.side(rules, "bob") : alice;
  if (alice.options.length * (partizan ? Math.max(bob.options.length / 10, 1) : 1) > MAX_OPTIONS) {
    throw new Obstacle("the rules list too many separate moves for a proof", { rule: "moves" });
  }
  const [goal, goalHazards] = translator.test("goal", rules.goal, FALSE);
  const misere = rules.misere === true;
  const model = {
    partizan,
    misere,
    variables,
    bounds,
    ...validOf(translator, game),
    goal,
    goalHazards,
    sides: { alice, bob },
  };
  return rules.kind === "scored" ? withPayoff(model, (player) => translator.payoff(rules, player)) : model;
}
