// A law for lists of every length, where each move changes one item and the law reads only totals of the list: sums,
// counts, XORs and extremes. A list is then one item and the totals of the rest, and the induction runs on those.
import { type Law, makeLaw } from "../../../lang/law.js";
import { printExpr } from "../../../lang/print.js";
import { binary, call, type Expr, isCall, literal, mapChildren, variable as named } from "../../../lang/tree.js";
import { Random } from "../../../rules/random.js";
import { int as intShape, type Shape } from "../../../rules/shapes.js";
import { negated } from "../../discover/simplify.js";
import type { Proof } from "../conjecture.js";
import { caveats, groundSteps, oppositeOf } from "../explain/steps.js";
import { meets } from "../induction/hazards.js";
import { ENDLESS, layGroundwork } from "../induction/induction.js";
import { hasOption } from "../induction/reductions.js";

import { WHOLE } from "../induction/splits.js";
import { findStrategy } from "../induction/strategy.js";
import { Layout, type Point, type Position } from "../layout.js";
import { at, canMove, type Model, type Move, type Option, optionsAt, some } from "../model.js";
import { Obstacle } from "../obstacle.js";
import type { Obligation, Session } from "../session.js";
import { atMost, equal, less, max, min, nonzero, ONE, plus, residue, ZERO } from "../terms/arithmetic.js";
import { xor } from "../terms/bits.js";
import { and, choose, implies, not, or } from "../terms/logic.js";
import { substitute } from "../terms/substitute.js";
import { FALSE, type SmtTerm, subterms, TRUE, variable } from "../terms/term.js";
import { Valuation } from "../terms/valuation.js";
import { translateLaw } from "../translate/law.js";
import type { Part } from "./list-sums.js";
import { holds, imageOf, lawOf, type Parts, shareOf } from "./part-laws.js";

const MAX_TOTALS = 5;
const SAMPLED = { lists: 300, longest: 5, small: 4 };

type Kind = "sum" | "xor" | "max" | "min";

interface Total {
  readonly kind: Kind;
  /** What one item adds to it. */
  readonly share: Law;
  readonly text: string;
}

/** A law in terms of totals. The first of those is the length. */
export interface Summary {
  readonly totals: readonly Total[];
  readonly law: Law;
}

/** Undefined if `law` reads more of the list than totals. */
export function summaryOf(law: Law, parts: Parts): Summary | undefined {
  const totals: Total[] = [{ kind: "sum", share: makeLaw(literal(1), parts.shape), text: `${parts.list}.length` }];
  const nameOf = (kind: Kind, expr: Expr | undefined, whole: Expr): Expr | undefined => {
    const share = lawOf(expr, parts.shape);
    if (!share) return undefined;
    const known = totals.findIndex((total) => total.kind === kind && total.share.text === share.text);
    return named(`total${known < 0 ? totals.push({ kind, share, text: printExpr(whole) }) - 1 : known}`);
  };
  const replaced = (expr: Expr): Expr => {
    if (expr.kind !== "call") return expr.kind === "arrow" ? expr : mapChildren(expr, replaced);
    const [list, test] = expr.args;
    if (isCall(expr, "some", "includes")) return binary(">", replaced(call("count", list, test)), literal(0));
    if (isCall(expr, "every") && test.kind === "arrow")
      return binary("==", replaced(call("count", list, { ...test, body: negated(test.body) })), literal(0));
    const image = isCall(expr, "max", "min") && !test ? imageOf(list, parts) : undefined;
    const extreme = image && !image.test ? nameOf(expr.name as Kind, image.value, expr) : undefined;
    return (
      extreme ??
      nameOf("sum", shareOf(expr, "sum", parts), expr) ??
      nameOf("xor", shareOf(expr, "xor", parts), expr) ??
      mapChildren(expr, replaced)
    );
  };
  const expr = replaced(law.expr);
  if (totals.length > MAX_TOTALS || holds(expr, (part) => part.kind === "name" && part.name === parts.list))
    return undefined;
  const shape: Shape = {
    kind: "tuple",
    names: totals.map((_, index) => `total${index}`),
    fields: totals.map(() => intShape()),
  };
  const found = lawOf(expr, shape);
  return found && { totals, law: found };
}

/** One item, and the totals of the rest of its list. */
interface Choice {
  readonly item: Position;
  readonly rest: Position;
}

/** What is true of some item in every list that has one, given its `share` and the totals with and without it. */
type Witness = (pick: Choice, whole: Position) => SmtTerm;

class Totals {
  readonly layout: Layout;
  readonly shares: readonly SmtTerm[];
  private readonly model: Model;
  private readonly kinds: readonly Kind[];

  constructor(model: Model, { totals, law }: Summary, shares: readonly SmtTerm[]) {
    this.model = model;
    this.layout = new Layout(law.shape);
    this.kinds = totals.map(({ kind }) => kind);
    this.shares = shares;
  }

  newChoice(): Choice {
    return {
      item: this.model.variables.map(({ name }) => variable(name)),
      rest: this.kinds.map(() => variable("rest")),
    };
  }

  /** Those of the whole list. An empty list has 0 for each. */
  of({ item, rest }: Choice): Position {
    return this.kinds.map((kind, index) => {
      const [share, other] = [at(this.model, this.shares[index], item), rest[index]];
      if (kind === "sum" || kind === "xor") return (kind === "sum" ? plus : xor)(share, other);
      return choose(equal(rest[0], ZERO), share, (kind === "max" ? max : min)(share, other));
    });
  }

  ofList(items: readonly Point[]): Point {
    const pick = this.newChoice();
    const whole = this.of(pick);
    return items.reduce<Point>(
      (rest, item) => new Valuation([...pick.item, ...pick.rest], item.concat(rest)).all(whole),
      this.kinds.map(() => 0n),
    );
  }

  where(formula: SmtTerm, totals: Position): SmtTerm {
    return substitute(formula, this.layout.variables, totals);
  }

  /**
   * An extreme is some item's. A positive sum has a positive share, and an odd sum an odd one. By Bouton's lemma, an XOR of
   * natural numbers that is not 0 has a share that exceeds the XOR of the others.
   */
  witnesses(): Witness[] {
    return this.kinds.slice(1).flatMap((kind, before): Witness[] => {
      const index = before + 1;
      const share = ({ item }: Choice): SmtTerm => at(this.model, this.shares[index], item);
      if (kind === "xor") return [(pick, whole) => implies(nonzero(whole[index]), less(pick.rest[index], share(pick)))];
      if (kind !== "sum") return [(pick, whole) => equal(share(pick), whole[index])];
      return [
        (pick, whole) => implies(less(ZERO, whole[index]), less(ZERO, share(pick))),
        (pick, whole) => implies(nonzero(residue(whole[index], 2n)), nonzero(residue(share(pick), 2n))),
      ];
    });
  }
}

/** Statements about totals that may hold of every list: bounds and parities, each perhaps under a test of the law. */
function guessFacts({ variables }: Layout, law: SmtTerm): SmtTerm[] {
  const tests = subterms(law).filter(({ op }) => op === "<=" || op === "==");
  const pairs = variables.flatMap((a) => variables.filter((b) => b !== a).map((b) => [a, b]));
  const plain = [
    ...variables.flatMap((total) => [ZERO, ONE].flatMap((bound) => [atMost(bound, total), atMost(total, bound)])),
    ...pairs.flatMap(([a, b]) => [atMost(a, b), a.id < b.id ? equal(residue(a, 2n), residue(b, 2n)) : TRUE]),
  ];
  return [TRUE, equal(variables[0], ZERO), nonzero(variables[0]), ...tests, ...tests.map(not)].flatMap((test) =>
    plain.map((fact) => implies(test, fact)),
  );
}

/** Houdini's method, by induction on the list: the guesses that hold of the empty one, and that one more item keeps. */
async function findFacts(
  totals: Totals,
  law: SmtTerm,
  isCovered: (pick: Choice) => SmtTerm,
  samples: readonly Point[],
  session: Session,
): Promise<[SmtTerm, Obligation] | undefined> {
  const { variables } = totals.layout;
  const survive = (facts: readonly SmtTerm[], points: readonly Point[]): SmtTerm[] => {
    const valuations = points.map((point) => new Valuation(variables, point));
    return facts.filter((fact) => valuations.every((each) => each.holds(fact)));
  };
  const pick = totals.newChoice();
  for (let kept = survive([...new Set(guessFacts(totals.layout, law))], [totals.ofList([]), ...samples]); ; ) {
    const facts = and(...kept);
    const answer = await session.ask(
      and(isCovered(pick), totals.where(facts, pick.rest), not(totals.where(facts, totals.of(pick)))),
      totals.of(pick),
    );
    if (answer.kind === "unsat")
      return [
        facts,
        {
          title: "What is assumed of the totals of a list stays true when it gets one more item.",
          scripts: answer.scripts,
        },
      ];
    const fewer = answer.kind === "sat" ? survive(kept, [answer.values]) : kept;
    if (fewer.length === kept.length) return undefined;
    kept = fewer;
  }
}

/** `whole` is the law that `summary` restates. Undefined if a step does not go through. */
export async function proveBySummaries(
  { model, points, obligations: ofSum }: Part,
  summary: Summary,
  whole: Law,
  session: Session,
): Promise<Proof | undefined> {
  if (model.goal !== FALSE || hasOption(model, ({ into, again }) => again || into !== undefined)) return undefined;
  const groundwork = await layGroundwork(model, points, session);
  if (!groundwork.ranks) throw new Obstacle(ENDLESS, { rule: "moves" });
  const shares = summary.totals.map(({ share }) => translateLaw(share, model.layout, true));
  const totals = new Totals(
    model,
    summary,
    shares.map(({ value }) => value),
  );
  const claim = translateLaw(summary.law, totals.layout, false);
  const { covered } = groundwork.invariant;
  const isCovered = ({ item }: Choice): SmtTerm => at(model, covered, item);
  const random = new Random(1);
  const items = groundwork.context.samples.points;
  const lists = Array.from({ length: SAMPLED.lists }, (_, count) => {
    const pool = count % 2 === 0 ? items : items.slice(0, random.between(1, SAMPLED.small));
    return Array.from({ length: random.between(1, SAMPLED.longest) }, () => random.pick(pool));
  });
  const found =
    items.length > 0 &&
    (await findFacts(
      totals,
      claim.value,
      isCovered,
      lists.map((list) => totals.ofList(list)),
      session,
    ));
  if (!found) return undefined;
  const obligations = [...ofSum, ...groundwork.obligations, found[1]];
  const isList = (pick: Choice): SmtTerm => and(isCovered(pick), totals.where(found[0], pick.rest));
  const wins = (pick: Choice): SmtTerm => totals.where(claim.value, totals.of(pick));
  const optionsOf = (pick: Choice): Option[] =>
    optionsAt(model, "alice", pick.item).map((option) => ({ ...option, to: totals.of({ ...pick, item: option.to }) }));
  const leavesLost = ({ to }: Move): SmtTerm => not(totals.where(claim.value, to));

  const one = totals.newChoice();
  const isOdd = or(
    ...shares.map(({ value, hazards }, index) =>
      or(meets(hazards), summary.totals[index].kind === "xor" ? less(value, ZERO) : FALSE),
    ),
  );
  const checks = {
    "The law has a value for every list, and no XOR is of a negative number.": or(
      at(model, isOdd, one.item),
      totals.where(meets(claim.hazards), totals.of(one)),
    ),
    "No move from a lost list reaches a lost one.": and(not(wins(one)), some(optionsOf(one), leavesLost)),
  };
  for (const [title, violation] of Object.entries(checks)) {
    const answer = await session.ask(and(isList(one), violation), []);
    if (answer.kind !== "unsat") return undefined;
    obligations.push({ title, scripts: answer.scripts });
  }

  // A won list that has no move needs none, in misère play. If it has one, then some item has.
  const movable: Witness = ({ item }) => at(model, canMove(model, "alice"), item);
  const needs = [
    {
      title: "From a won list, a move in an item that a total points to wins.",
      isWon: true,
      good: leavesLost,
      more: model.misere ? [movable] : [],
    },
    ...(model.misere ? [{ title: "A lost list has a move.", isWon: false, good: () => TRUE, more: [] }] : []),
  ];
  for (const { title, isWon, good, more } of needs) {
    const witnesses: Witness[] = [() => TRUE, ...totals.witnesses(), ...more].slice(
      totals.witnesses().length + more.length > 0 ? 1 : 0,
    );
    const picks = witnesses.map(() => totals.newChoice());
    const common = totals.of(picks[0]);
    const isChosen = picks.map((pick, index) =>
      and(
        isList(pick),
        witnesses[index](pick, totals.of(pick)),
        ...totals.of(pick).map((total, place) => equal(total, common[place])),
      ),
    );
    const needed = and(...isChosen, isWon ? wins(picks[0]) : not(wins(picks[0])));
    const variables = picks.flatMap(({ item, rest }) => [...item, ...rest]);
    const samples = lists.flatMap((list): Point[] => {
      const rows = list.map((item, index) => [...item, ...totals.ofList(list.toSpliced(index, 1))]);
      const chosen = picks.map((pick, index) =>
        rows.find((row) =>
          new Valuation([...pick.item, ...pick.rest], row).holds(witnesses[index](pick, totals.of(pick))),
        ),
      );
      const point = chosen.flatMap((row) => row ?? []);
      return !chosen.includes(undefined) && new Valuation(variables, point).holds(needed) ? [point] : [];
    });
    const violation = (works: SmtTerm): SmtTerm => and(needed, not(works));
    const requirement = {
      title,
      player: "alice" as const,
      options: picks.flatMap(optionsOf),
      variables,
      samples,
      good,
      violation,
      wanted: variables,
    };
    const strategy = await findStrategy(session, requirement, WHOLE, []);
    if (strategy.kind !== "met") return undefined;
    obligations.push({ title, scripts: strategy.scripts });
  }

  const read = summary.totals.slice(1).map(({ text }) => text);
  const steps = [
    ["Each move changes one item and looks at no other, at any length. The next two steps are about one item."],
    ...groundSteps(groundwork),
    [
      `The law reads only ${[...read, ...(read.length === 0 || /\.length/.test(whole.text) ? ["the length"] : [])].join(", ")}. So any list is one item and the totals of the rest.`,
    ],
    [
      `The lost lists are those where ${oppositeOf(whole)}.${model.misere ? " Each has a move, as misère play requires." : ""} Whatever the rest is, no move leads from one to another.`,
    ],
    [
      `From any other list${model.misere ? " that has a move" : ""}, a move leads to a lost one. It is in an item that a total points to: an extreme one, one that a sum or a count needs, or one with the top bit of an XOR.`,
    ],
    ["So by induction on the length of play, the law holds for lists of every length."],
  ];
  return {
    kind: "proof",
    basis: "induction on the totals that the law reads",
    steps,
    notes: caveats(groundwork),
    obligations,
  };
}
