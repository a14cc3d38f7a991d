// Any expression as a noun or as a clause. The logic is here: junctions, quantifiers, cases and loops.
import { printExpr } from "../../../lang/print.js";
import { call, conditional, type Expr, type ExprOf, isBinary, isCall, literal, unary } from "../../../lang/tree.js";
import { arithmetic, lookUp, table } from "./arithmetic.js";
import { callAsNoun } from "./calls.js";
import { casesOf } from "./cases.js";
import { simpleClause } from "./comparisons.js";
import { isCondition } from "./facts.js";
import { applied } from "./glossary.js";
import { type Phrase, Reach } from "./phrases.js";
import { bodyOf, Speaker } from "./speaker.js";

/** That `expr`, which is no negation, is `wanted`. */
interface Claim {
  readonly expr: Expr;
  readonly wanted: boolean;
}

type Joiner = "and" | "or";

function claimOf(expr: Expr, wanted = true): Claim {
  if (expr.kind === "unary" && expr.op === "!") return claimOf(expr.operand, !wanted);
  if (isBinary(expr, "==", "!=") && isCondition(expr.left) && expr.right.kind === "literal") {
    const { value } = expr.right;
    const isTruth = typeof value === "boolean" || value === 0 || value === 1;
    if (isTruth) return claimOf(expr.left, (Boolean(value) === (expr.op === "==")) === wanted);
  }
  return { expr, wanted };
}

/** By De Morgan's laws, a denied junction is the other one. */
function joinerOf({ expr, wanted }: Claim): Joiner | undefined {
  return isBinary(expr, "&&", "||") ? ((expr.op === "&&") === wanted ? "and" : "or") : undefined;
}

function operandsOf(claim: Claim, joiner: Joiner): Claim[] {
  if (joinerOf(claim) !== joiner) return [claim];
  const { left, right } = claim.expr as ExprOf<"binary">;
  return [left, right].flatMap((side) => operandsOf(claimOf(side, claim.wanted), joiner));
}

function termsOfXor(expr: Expr): Expr[] {
  return isBinary(expr, "^") ? [...termsOfXor(expr.left), ...termsOfXor(expr.right)] : [expr];
}

function comparesConditions(expr: Expr): boolean {
  return isBinary(expr, "==", "!=", "^") && isCondition(expr.left) && isCondition(expr.right);
}

function isQuantified(expr: Expr): boolean {
  return isCall(expr, "some", "every");
}

function isLoop(expr: Expr): boolean {
  return isCall(expr, "recur") && expr.args.length === 2;
}

function isCompound(claim: Claim): boolean {
  const { expr } = claim;
  return joinerOf(claim) !== undefined || expr.kind === "conditional" || comparesConditions(expr) || isQuantified(expr);
}

export class Wording extends Speaker {
  inside(expr: ExprOf<"call">): Wording {
    return new Wording(this.glossary, this.names.inside(expr));
  }

  noun(expr: Expr): Phrase {
    if (expr.kind === "literal") {
      return {
        text: printExpr(typeof expr.value === "boolean" ? literal(Number(expr.value)) : expr),
        reach: Reach.atom,
      };
    }
    if (isCondition(expr)) return this.choice(conditional(expr, literal(1), literal(0)));
    // As in JavaScript, these give one of their sides.
    if (isBinary(expr, "&&")) return this.choice(conditional(expr.left, expr.right, literal(0)));
    if (isBinary(expr, "||")) return this.choice(conditional(expr.left, expr.left, expr.right));
    if (isBinary(expr, "^")) return this.noun(call("xor", ...termsOfXor(expr)));
    switch (expr.kind) {
      case "name":
      case "arrow":
        return { text: printExpr(expr), reach: Reach.atom };
      case "array":
        return table(this, expr);
      case "index":
        return lookUp(this, expr);
      case "conditional":
        return this.choice(expr);
      case "call":
        return isLoop(expr) ? { text: this.loop(expr), reach: Reach.atom } : callAsNoun(this, expr);
      default:
        return arithmetic(this, expr);
    }
  }

  clause(expr: Expr): string {
    return this.whole(claimOf(expr));
  }

  /** A clause that more words will follow, as after "if". */
  test(expr: Expr): string {
    const claim = claimOf(expr);
    return joinerOf(claim) ? this.whole(claim) : this.operand(claim);
  }

  private whole(claim: Claim): string {
    const { expr, wanted } = claim;
    const joiner = joinerOf(claim);
    if (joiner) {
      const operands = operandsOf(claim, joiner);
      const comma = joiner === "or" || operands.some(isCompound) ? "," : "";
      return operands.map((operand) => this.operand(operand)).join(`${comma} ${joiner} `);
    }
    if (expr.kind === "conditional")
      return this.alternatives(expr, (value) => this.test(wanted ? value : unary("!", value)));
    if (isQuantified(expr)) {
      const [quantifier, inner, body] = this.quantified(claim);
      return `${quantifier}, ${isQuantified(body.expr) ? inner.whole(body) : inner.operand(body)}`;
    }
    if (!comparesConditions(expr)) return this.simple(claim);
    const { op, left, right } = expr as ExprOf<"binary">;
    const count = (op === "==") === wanted ? "both or neither of these hold" : "exactly one of these holds";
    return `${count}: ${this.test(left)}; ${this.test(right)}`;
  }

  /** A clause with no comma of its own logic, so that commas can part it from others. */
  private operand(claim: Claim): string {
    const joiner = joinerOf(claim);
    if (joiner) return this.bracketed(claim, joiner, true);
    if (!isQuantified(claim.expr)) return this.simple(claim);
    const [quantifier, inner, body] = this.quantified(claim);
    return `${isQuantified(body.expr) ? inner.simple(body) : inner.operand(body)} ${quantifier}`;
  }

  /** "Both" and "either" are the opening brackets of speech. The last operand may have one more. */
  private bracketed(claim: Claim, joiner: Joiner, mayNest: boolean): string {
    const operands = operandsOf(claim, joiner);
    const texts = operands.map((operand, at) => {
      const inner = mayNest && at === operands.length - 1 && joinerOf(operand);
      return inner ? this.bracketed(operand, inner, false) : this.simple(operand);
    });
    return `${joiner === "or" ? "either" : "both"} ${texts.join(` ${joiner} `)}`;
  }

  private simple(claim: Claim): string {
    const { expr, wanted } = claim;
    if (isCompound(claim)) {
      const meant = wanted ? expr : unary("!", expr);
      return `${this.glossary.label(meant, this.names, `means that ${this.whole(claim)}`)} holds`;
    }
    if (expr.kind === "literal") return String(Boolean(expr.value) === wanted);
    if (isLoop(expr) && isCondition(expr)) return `${this.loop(expr as ExprOf<"call">)} ${wanted ? "holds" : "fails"}`;
    return simpleClause(this, expr, wanted);
  }

  private quantified({ expr, wanted }: Claim): [quantifier: string, inner: Wording, body: Claim] {
    const search = expr as ExprOf<"call">;
    const word = (search.name === "some") === wanted ? "some" : "every";
    return [`for ${word} ${this.items(search)}`, this.inside(search), claimOf(bodyOf(search), wanted)];
  }

  private alternatives(expr: Expr, say: (value: Expr) => string): string {
    const cases = casesOf(expr, true);
    return cases
      .map(({ test, value }) => (test ? `if ${this.test(test)}, then ${say(value)}` : say(value)))
      .join("; otherwise ");
  }

  private choice(expr: Expr, say = (value: Expr): string => this.side(value)): Phrase {
    const cases = casesOf(expr, false).map(({ test, value }) => `${say(value)}${test ? ` if ${this.test(test)}` : ""}`);
    return { text: cases.join("; otherwise "), reach: Reach.clausal };
  }

  /** Defines a `recur` as a function that calls itself, and gives its first call. */
  private loop(expr: ExprOf<"call">): string {
    const [start, step] = expr.args as [Expr, ExprOf<"arrow">];
    const [letter, inner, others] = [this.glossary.newLetter(), this.inside(expr), this.names.paramsIn(step)];
    const at = (number: string): string => applied(letter, [number, ...others]);
    const again = (value: Expr): string | undefined =>
      isCall(value, "again") ? at(inner.side(value.args[0])) : undefined;
    const holds = (value: Expr): string => {
      if (value.kind === "literal") return value.value ? "it holds" : "it fails";
      const next = again(value);
      return `it holds when ${next ? `${next} does` : inner.test(value)}`;
    };
    const definition = isCondition(expr)
      ? `is a condition: ${inner.alternatives(step.body, holds)}`
      : `is ${inner.choice(step.body, (value) => again(value) ?? inner.side(value)).text}`;
    this.glossary.define(`${at(this.nameOf(step.params[0]))} ${definition}`);
    return at(this.side(start));
  }
}
