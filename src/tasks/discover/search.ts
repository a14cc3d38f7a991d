// The ways to a law, in the order in which they are tried: by a kernel, as a whole, by pieces, and by a number.
import type { Oracle } from "../../explore/oracle.js";
import type { Law } from "../../lang/law.js";
import { binary, type Expr, literal } from "../../lang/tree.js";
import { type Budget, unlessTimeIsUp } from "../../rules/limits.js";
import { HeapValues } from "../../theory/heaps/values.js";
import { constantsOf } from "../check/constants.js";
import { boundaryOf, type Reduction } from "./boundary.js";
import { beyondSearch } from "./challenge.js";
import { heapLaw } from "./heap-law.js";
import { guessHeapRules } from "./heap-rules.js";
import { obscurity, price, TRICK } from "./price.js";
import { outcomes } from "./questions.js";
import { recurs } from "./recursion.js";
import { FIRST_WORK, stageAt } from "./stages.js";
import { SumSynthesis } from "./sums.js";
import { Synthesis } from "./synthesis.js";

/** A law that costs more than this may be a clumsy form of a shorter one that the next stage would find. */
const CLUMSY = 26;
/** A law that was made from others is tested as hard as one of this cost: where it follows from them, and where it is a guess. */
const DERIVED_COST = { given: 3, guessed: 14 };
const KERNEL_STEPS = 2e8;

export class LawSearch {
  /** The law of Alice's lead, where that of the winner came from it. */
  lead: Expr | undefined;
  private readonly oracle: Oracle;
  private readonly main: Synthesis;
  private readonly budget: Budget;
  private sum: SumSynthesis | undefined;
  private reduced: (Reduction & { readonly synthesis: Synthesis }) | undefined;
  private depth = -1;

  constructor(oracle: Oracle, main: Synthesis, budget: Budget) {
    this.oracle = oracle;
    this.main = main;
    this.budget = budget;
  }

  /** In a `sumOf`, the search for the Grundy value of a part. */
  get part(): Synthesis | undefined {
    return this.oracle.game.part && this.sum?.syntheses[0];
  }

  /** A law that has survived the tester. Called again, it goes on from where it was. It throws when `time` is up. */
  async next(time: Budget): Promise<Law | undefined> {
    const { game } = this.oracle;
    if (this.depth < 0) {
      this.depth = 0;
      const law = await this.byKernel(time);
      if (law) return law;
    }
    // With every position solved, more time brings no more to learn from.
    for (; !(this.main.survey.complete && this.depth > 4); this.depth++) {
      // A short law of the whole is quicker to find than the values of pieces. But a lead tells far more than a winner.
      const ways =
        this.depth === 0
          ? [...(game.part ? [] : [this.asWhole]), this.byPieces, this.byNumber]
          : game.winnerOnly
            ? [this.byNumber, this.asWhole]
            : [this.byPieces, this.asWhole, this.byNumber];
      for (const way of ways) {
        const law = await way.call(this, time);
        if (law) return law;
      }
    }
    return undefined;
  }

  dispose(): void {
    this.sum?.dispose();
  }

  /** By the period of the heap game that the rules seem to be. */
  private async byKernel(time: Budget): Promise<Law | undefined> {
    const { game } = this.oracle;
    const heap =
      game.rules.heap || game.part?.part ? undefined : guessHeapRules(game, (await constantsOf(game)).numbers);
    if (!heap) return undefined;
    const values = new HeapValues(heap, this.budget);
    try {
      await values.findPeriod(time, KERNEL_STEPS);
      const expr = heapLaw(game, heap, values)?.expr;
      return expr && (await this.main.tester.test(expr, DERIVED_COST.given, true)).law;
    } finally {
      values.dispose();
    }
  }

  private async asWhole(time: Budget): Promise<Law | undefined> {
    const { main } = this;
    // The law of a sum nearly always comes from its pieces, so those are a stage ahead.
    if (this.sum && this.depth === 1) return undefined;
    const depth = this.depth - (this.sum && this.depth > 1 ? 1 : 0);
    const law = await main.attempt(stageAt(depth), time);
    if (!law || depth !== 1 || main.cost <= CLUMSY || obscurity(law.expr) < TRICK || recurs(law.expr)) return law;
    const limit = Math.min(main.cost - 2, stageAt(depth).limit);
    const shorter = {
      ...stageAt(depth + 1),
      limit,
      price: price(law.expr),
      work: 0,
      maxRules: 0,
      rounds: 1,
      leaves: undefined,
    };
    return (await unlessTimeIsUp(main.attempt(shorter, time))) ?? law;
  }

  private async byPieces(time: Budget): Promise<Law | undefined> {
    const { oracle, main, depth } = this;
    const { part, rules } = oracle.game;
    if (depth === 0) {
      await main.gather(FIRST_WORK, time);
      const challenge = part && !rules.goal ? beyondSearch(part, oracle, { grundy: true }) : undefined;
      this.sum = await time.run(SumSynthesis.of(oracle, main, this.budget, { challenge }));
    }
    const expr = (await this.sum?.attempt(stageAt(depth), time)) ?? this.sum?.byTable(depth);
    const law = expr && (await main.tester.test(expr, part ? DERIVED_COST.given : DERIVED_COST.guessed, true)).law;
    if (expr && !law) {
      this.sum?.dispose();
      this.sum = undefined;
    }
    return law;
  }

  /** By a number that tells the winner: the lead, or the value of a field at which the winner changes. */
  private async byNumber(time: Budget): Promise<Law | undefined> {
    const { oracle, main, depth } = this;
    const { game } = oracle;
    if (depth === (game.winnerOnly ? 0 : 1)) {
      const reduction: Reduction | undefined = game.winnerOnly
        ? { question: outcomes(oracle, "lead"), lawFrom: (lead) => binary(">", lead, literal(0)) }
        : await time.run(boundaryOf(main.survey));
      const challenge = game.winnerOnly ? beyondSearch(game, oracle, {}) : undefined;
      this.reduced = reduction && {
        ...reduction,
        synthesis: new Synthesis(reduction.question, this.budget, { challenge }),
      };
    }
    const number = await this.reduced?.synthesis.attempt(stageAt(depth), time);
    if (!number || !this.reduced) return undefined;
    const { law } = await main.tester.test(this.reduced.lawFrom(number.expr), DERIVED_COST.guessed, true);
    this.lead = law && game.winnerOnly ? number.expr : undefined;
    if (!law) this.reduced = undefined;
    return law;
  }
}
