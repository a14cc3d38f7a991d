// The mistakes that solutions make in a law, and the branches that tests should reach.
import { mapNumbers } from "../../explore/numbers.js";
import { Fault, LawError, tooLarge } from "../../lang/errors.js";
import { compileLaw, type Surroundings } from "../../lang/evaluate.js";
import { makeLaw } from "../../lang/law.js";
import { printExpr } from "../../lang/print.js";
import {
  type BinaryOperator,
  binary,
  call,
  childrenOf,
  type Expr,
  isBinary,
  isCall,
  literal,
  mapChildren,
  unary,
} from "../../lang/tree.js";
import { BOOL, INT, type Type } from "../../lang/types.js";
import type { AnyGame } from "../../rules/game.js";
import { add, type Integer, narrow } from "../../rules/integer.js";
import type { Budget } from "../../rules/limits.js";
import { normalize } from "../../rules/positions.js";
import { shorten } from "../../rules/print.js";
import { Random, shuffled } from "../../rules/random.js";
import { asksLead } from "../../rules/winner-only.js";
import { usesGrundy } from "../check/law-claim.js";
import { partValues } from "../check/part-values.js";
import { CRASH, type Mutant } from "./mutants.js";
import { itemsIn } from "./sizes.js";

const MOST_MUTANTS = 300;
const MOST_BRANCHES = 24;
/** One evaluation may make this many slow calls, or runs of 2^14 steps. A mutant that often needs more is given up. */
const CHECKS = { least: 40, forEachItem: 8 };
const MOST_TOO_COSTLY = 5;
const PART_STEPS = 200;

const OPERATOR_SLIPS: Partial<Record<BinaryOperator, readonly BinaryOperator[]>> = {
  "<": ["<=", "!="],
  "<=": ["<", "=="],
  ">": [">=", "!="],
  ">=": [">", "=="],
  "==": ["<=", ">="],
  "!=": ["<", ">"],
  "+": ["-"],
  "-": ["+"],
  "^": ["+"],
  "&&": ["||"],
  "||": ["&&"],
};
const FUNCTION_SLIPS: Readonly<Record<string, string>> = {
  min: "max",
  max: "min",
  sum: "xor",
  xor: "sum",
  every: "some",
  some: "every",
};

interface Slip {
  readonly expr: Expr;
  /** The piece that was changed, before and after. */
  readonly change: readonly [Expr, Expr];
  readonly overflows?: boolean;
}

/** Those of the wrong type are dropped later. */
function replacements(expr: Expr): Expr[] {
  const offByOne = [binary("+", expr, literal(1)), binary("-", expr, literal(1))];
  switch (expr.kind) {
    case "literal": {
      const { value } = expr;
      if (typeof value === "boolean") return [literal(!value)];
      return typeof value === "string" ? [] : [literal(add(value, 1)), literal(add(value, -1))];
    }
    case "name":
      return [...offByOne, call("slice", expr, literal(1)), call("slice", expr, literal(0), literal(-1))];
    case "unary":
      return [expr.operand];
    case "binary": {
      const others = (OPERATOR_SLIPS[expr.op] ?? []).map((op) => ({ ...expr, op }));
      return isBinary(expr, "&&", "||", "+", "-", "*", "^") ? [...others, expr.left, expr.right] : others;
    }
    case "divide":
      return [{ ...expr, round: expr.round === "floor" ? "ceil" : "floor" }];
    case "conditional":
      return [expr.no, expr.yes];
    case "call": {
      const name = FUNCTION_SLIPS[expr.name];
      return [...(name ? [{ ...expr, name }] : []), ...expr.args.slice(0, 1), ...offByOne];
    }
    default:
      return [];
  }
}

function in32Bits(expr: Expr): Expr {
  const half = literal(2 ** 31);
  return binary("-", binary("&", binary("+", expr, half), literal(2 ** 32 - 1)), half);
}

function slipsIn(expr: Expr): Slip[] {
  const slips = replacements(expr).map((other): Slip => ({ expr: other, change: [expr, other] }));
  if (isBinary(expr, "+", "*", "<<", "**") || isCall(expr, "sum", "product", "lcm", "pow", "alternatingSum"))
    slips.push({ expr: in32Bits(expr), change: [expr, expr], overflows: true });
  for (const [place, child] of childrenOf(expr).entries()) {
    for (const slip of slipsIn(child)) {
      let at = 0;
      const whole = mapChildren(expr, (own) => (at++ === place ? slip.expr : own));
      // A lone number or name would not show where it stands.
      slips.push({ ...slip, expr: whole, ...(childrenOf(child).length === 0 && { change: [expr, whole] }) });
    }
  }
  return slips;
}

/** The conditions under which each branch of `?:`, `||` and `&&` gives the value. */
function branchesIn(expr: Expr): Expr[] {
  const under = (test: Expr, rest: Expr): Expr[] => branchesIn(rest).map((inner) => binary("&&", test, inner));
  if (expr.kind === "conditional") return [...under(expr.test, expr.yes), ...under(unary("!", expr.test), expr.no)];
  if (!isBinary(expr, "||", "&&")) return [literal(true)];
  const goesOn = expr.op === "&&" ? expr.left : unary("!", expr.left);
  return [...under(unary("!", goesOn), expr.left), ...under(goesOn, expr.right)];
}

/** A law with its mutants and its branches. */
export class MutatedLaw {
  readonly original: Mutant;
  /** Whether the last evaluation used a slow function, such as factoring. */
  wasSlow = false;
  private readonly game: AnyGame;
  private readonly laws: readonly [wins: Expr, draws?: Expr];
  private readonly grundy: Surroundings["grundy"];

  constructor(game: AnyGame, budget: Budget, law: Expr, drawLaw?: Expr) {
    this.game = game;
    this.laws = drawLaw ? [law, drawLaw] : [law];
    const search = { steps: PART_STEPS, check: (): void => budget.check() };
    const asksGrundy = this.laws.some((expr) => expr && usesGrundy({ expr }));
    this.grundy = asksGrundy ? partValues(game, budget, search) : undefined;
    this.original = this.solution(shorten(printExpr(law), 200), law, drawLaw) as Mutant;
  }

  mutants(): Mutant[] {
    const { laws, original } = this;
    const all = laws.flatMap((law, at) => slipsIn(law as Expr).map((slip) => ({ ...slip, at })));
    const seen = new Set<string>();
    const mutants = [
      this.misreading("numbers read into 32 bits", (n) => Number(BigInt.asIntN(32, BigInt(n)))),
      this.misreading("numbers read as doubles", (n) => narrow(BigInt(Number(n)))),
    ];
    for (const { expr, change, overflows, at } of shuffled(all, new Random(1))) {
      if (mutants.length === MOST_MUTANTS) break;
      const [before, after] = change.map((piece) => shorten(printExpr(piece), 80));
      const [wins, draws] = laws.with(at, expr);
      const name = overflows ? `${before} in 32 bits` : `${after} in place of ${before}`;
      const text = printExpr(expr);
      const mutant = seen.has(text) ? undefined : this.solution(name, wins as Expr, draws);
      seen.add(text);
      if (mutant) mutants.push({ ...mutant, namesDraws: original.namesDraws });
    }
    return mutants;
  }

  /** For each branch, whether a position takes it. */
  branches(): ((position: unknown) => boolean)[] {
    return branchesIn(this.laws[0])
      .slice(0, MOST_BRANCHES)
      .flatMap((test) => this.evaluator(test, BOOL) ?? [])
      .map((run) => (position) => run(position) === true);
  }

  /** What a program that answers by these laws does. Undefined if their types are wrong. */
  solution(name: string, law: Expr, drawLaw?: Expr): Mutant | undefined {
    const isLead = asksLead(this.game);
    const [run, isDrawn] = [this.evaluator(law, isLead ? INT : BOOL), drawLaw && this.evaluator(drawLaw, BOOL)];
    if (!run || (drawLaw && !isDrawn)) return undefined;
    const answer: Mutant["answer"] = (position) => {
      const value = run(position);
      if (typeof value !== "boolean") return value;
      return value ? "alice" : isDrawn?.(position) === true ? "draw" : "bob";
    };
    return { name, namesDraws: drawLaw !== undefined, answer };
  }

  private misreading(name: string, read: (n: Integer) => Integer): Mutant {
    const own = this.solution(name, ...this.laws) as Mutant;
    return { ...own, answer: (position) => own.answer(normalize(this.game.position, mapNumbers(position, read))) };
  }

  private evaluator(
    expr: Expr,
    result: Type,
  ): ((position: unknown) => Integer | boolean | typeof CRASH | undefined) | undefined {
    let [checks, tooCostly] = [0, 0];
    let asked: unknown;
    const check = (): void => {
      this.wasSlow = true;
      if (++checks > CHECKS.least && checks > CHECKS.forEachItem * itemsIn(asked))
        throw tooLarge("this takes too long");
    };
    let run: (position: unknown) => unknown;
    try {
      run = compileLaw(makeLaw(expr, this.game.position), { result, check, grundy: this.grundy });
    } catch (error) {
      if (error instanceof LawError || error instanceof Fault) return undefined;
      throw error;
    }
    return (position) => {
      [asked, checks, this.wasSlow] = [position, 0, false];
      try {
        return tooCostly < MOST_TOO_COSTLY ? (run(position) as Integer | boolean) : undefined;
      } catch (error) {
        if (!(error instanceof LawError)) throw error;
        if (!error.tooLarge) return CRASH;
        tooCostly++;
        return undefined;
      }
    };
  }
}
