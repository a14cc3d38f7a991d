// From text to the syntax tree. acorn reads the JavaScript, and this file keeps the subset that laws allow.
import type * as acorn from "acorn";
import { narrow } from "../rules/integer.js";
import { shorten } from "../rules/print.js";
import { Fault } from "./errors.js";
import { mayBeField, OVERLOADS } from "./functions.js";
import { ALIASES, type Warning } from "./hints.js";
import { PRECEDENCE } from "./print.js";
import * as reals from "./reals.js";
import { decimalOf, parseScript, spanOf, surprise } from "./script.js";
import type { BinaryOperator, Expr, Pattern } from "./tree.js";
import { array, arrow, binary, call, conditional, indexed, literal, unary, variable } from "./tree.js";

type Node = acorn.AnyNode;

const FOREIGN: Readonly<Record<string, string>> = {
  AssignmentExpression: "a law assigns nothing; to compare, write ==",
  SequenceExpression: "a law is one expression; join conditions with && or ||",
  BlockStatement: "an arrow's body is one expression, without braces",
  SpreadElement: "... stands only in an array, or in a call such as max(...a)",
};

class Reader {
  readonly warnings: Warning[] = [];
  private readonly text: string;
  private names: readonly string[];

  constructor(text: string, names: readonly string[]) {
    this.text = text;
    this.names = names;
  }

  read(node: Node): Expr {
    return { at: spanOf(node), ...this.convert(node) };
  }

  private source(node: Node): string {
    return this.text.slice(node.start, node.end);
  }

  private convert(node: Node): Expr {
    switch (node.type) {
      case "ParenthesizedExpression":
        return this.read(node.expression);
      case "Literal":
        return this.literal(node);
      case "Identifier":
        return variable(this.source(node));
      case "ArrayExpression":
        return this.array(node);
      case "UnaryExpression":
        return this.unary(node);
      case "BinaryExpression":
      case "LogicalExpression":
        return this.binary(node);
      case "ConditionalExpression":
        return conditional(this.read(node.test), this.read(node.consequent), this.read(node.alternate));
      case "MemberExpression":
        return this.member(node);
      case "CallExpression":
        return this.call(node);
      case "ArrowFunctionExpression":
        return this.arrow(node);
      default:
        throw this.foreign(node);
    }
  }

  private foreign(node: Node): Fault {
    const reason = FOREIGN[node.type] ?? `${shorten(this.source(node), 30)} is not part of the law language`;
    return new Fault(reason, spanOf(node));
  }

  private literal(node: acorn.Literal): Expr {
    const { value } = node;
    if (typeof value === "string" && /[\ud800-\udfff]/.test(value))
      throw new Fault("emoji cannot be letters", spanOf(node));
    if (typeof value === "string" || typeof value === "boolean") return literal(value);
    if (typeof value !== "number" && typeof value !== "bigint") throw this.foreign(node);
    const [units, scale] = decimalOf(node);
    if (units % scale === 0n) return literal(narrow(units / scale));
    throw new Fault("this is not a whole number, so it stands only inside floor or ceil", spanOf(node));
  }

  private array(node: acorn.ArrayExpression): Expr {
    const lists: Expr[] = [];
    let items: Expr[] | undefined;
    for (const element of node.elements) {
      if (!element) throw new Fault("this array has a hole", spanOf(node));
      if (element.type === "SpreadElement") {
        // Mapping makes a list of text too.
        lists.push(call("map", this.read(element.argument), arrow(["item"], variable("item"))));
        items = undefined;
      } else if (items) items.push(this.read(element));
      else {
        items = [this.read(element)];
        lists.push(array(items));
      }
    }
    return lists.length === 0 ? array([]) : lists.reduce((left, right) => call("concat", left, right));
  }

  private unary(node: acorn.UnaryExpression): Expr {
    const { operator } = node;
    if (!["-", "+", "!", "~"].includes(operator)) throw this.foreign(node);
    const operand = this.read(node.argument);
    if (operator === "+") return binary("+", literal(0), operand);
    const number = operand.kind === "literal" && ["number", "bigint"].includes(typeof operand.value);
    return operator === "-" && number ? literal(narrow(-BigInt(operand.value))) : unary(operator as "-", operand);
  }

  private binary(node: acorn.BinaryExpression | acorn.LogicalExpression): Expr {
    const op = node.operator.replace(/^([=!]=)=$/, "$1");
    if (op === "/") {
      const division = shorten(this.source(node), 40);
      const reason = "/ stands only inside floor or ceil, as C++ and JavaScript would read it differently";
      throw new Fault(`${reason}: write floor(${division}) or ceil(${division})`, spanOf(node));
    }
    if (!Object.hasOwn(PRECEDENCE, op)) throw new Fault(`a law has no operator ${op}`, spanOf(node));
    const message = surprise(node, this.text);
    if (message) this.warnings.push({ message, at: spanOf(node) });
    return binary(op as BinaryOperator, this.read(node.left), this.read(node.right));
  }

  private isMath(node: Node): boolean {
    return node.type === "Identifier" && node.name === "Math" && !this.names.includes("Math");
  }

  private member(node: acorn.MemberExpression): Expr {
    if (node.computed) return indexed(this.read(node.object), this.read(node.property));
    const name = this.source(node.property);
    if (this.isMath(node.object)) return variable(name);
    if (name !== "length" && !mayBeField(name))
      throw new Fault(`${name} is a function: write ${name}(…)`, spanOf(node));
    return call(name, this.read(node.object));
  }

  /** A call's function and arguments, with what stands before the dot first. */
  private parts(node: Node): { name: string; args: Node[] } | undefined {
    if (node.type === "ParenthesizedExpression") return this.parts(node.expression);
    if (node.type !== "CallExpression") return undefined;
    const { callee, arguments: args } = node;
    if (callee.type === "Identifier") return { name: this.source(callee), args };
    if (callee.type !== "MemberExpression" || callee.computed) return undefined;
    return { name: this.source(callee.property), args: this.isMath(callee.object) ? args : [callee.object, ...args] };
  }

  private call(node: acorn.CallExpression): Expr {
    const parts = this.parts(node);
    if (!parts) throw new Fault("only a named function can be called; a product needs *", spanOf(node));
    const name = ALIASES.get(parts.name) ?? parts.name;
    if (name === "floor" || name === "ceil") return this.rounded(name, parts.args, node);
    const spreads = ["min", "max", "sum", "product", "xor", "gcd", "lcm", "mex"].includes(name);
    const args = parts.args.map((arg) => this.argument(spreads && arg.type === "SpreadElement" ? arg.argument : arg));
    if (name === "pow" && args.length === 2) return binary("**", args[0], args[1]);
    return name === "flatMap" ? call("flat", call("map", ...args)) : call(name, ...args);
  }

  /** A function's name stands for the arrow that calls it: `a.map(popcount)`. */
  private argument(node: Node): Expr {
    const expr = this.read(node);
    if (expr.kind !== "name" || this.names.includes(expr.name)) return expr;
    const name = ALIASES.get(expr.name) ?? expr.name;
    return OVERLOADS.has(name) ? arrow(["item"], { ...call(name, variable("item")), at: expr.at }) : expr;
  }

  private arrow(node: acorn.ArrowFunctionExpression): Expr {
    if (node.async) throw this.foreign(node);
    const outer = this.names;
    const params = node.params.map((param) => this.pattern(param));
    const body = this.read(node.body);
    this.names = outer;
    return arrow(params, body);
  }

  private pattern(node: Node): Pattern {
    if (node.type === "ArrayPattern") return node.elements.map((element) => element && this.pattern(element));
    if (node.type !== "Identifier") throw new Fault("a parameter is a name, or names in [ ]", spanOf(node));
    this.names = [...this.names, this.source(node)];
    return this.source(node);
  }

  private rounded(direction: "floor" | "ceil", args: readonly Node[], node: Node): Expr {
    if (args.length !== 1) throw new Fault(`${direction} takes one argument, as in ${direction}(a / b)`, spanOf(node));
    const inner = this.parts(args[0]);
    if (inner?.name !== "log2" || inner.args.length !== 1)
      return reals.round(direction, this.real(args[0]), spanOf(node));
    const n = this.read(inner.args[0]);
    const below = binary("-", call("bitLength", n), literal(1));
    return direction === "floor" ? below : call("bitLength", binary("-", n, literal(1)));
  }

  private real(node: Node): reals.Real {
    const at = spanOf(node);
    if (node.type === "ParenthesizedExpression") return this.real(node.expression);
    if (node.type === "Identifier" && node.name === "phi" && !this.names.includes("phi")) return reals.PHI;
    if (node.type === "Literal" && typeof node.value === "number") {
      const [units, scale] = decimalOf(node);
      const [above, below] = [units, scale].map((part) => reals.whole(literal(narrow(part))));
      if (units % scale !== 0n) return reals.combineReals("/", above, below, at);
    }
    if (node.type === "UnaryExpression" && node.operator === "-") return reals.negateReal(this.real(node.argument), at);
    if (node.type === "BinaryExpression" && ["+", "-", "*", "/"].includes(node.operator)) {
      return reals.combineReals(node.operator as "+", this.real(node.left), this.real(node.right), at);
    }
    if (node.type === "BinaryExpression" && node.operator === "**" && this.source(node.right) === "2") {
      const base = this.real(node.left);
      return reals.isWhole(base)
        ? reals.whole({ ...binary("**", base.whole, literal(2)), at })
        : reals.combineReals("*", base, base, at);
    }
    const root = this.parts(node);
    if (root?.name === "sqrt" && root.args.length === 1) return reals.squareRoot(this.read(root.args[0]));
    return reals.whole(this.read(node));
  }
}

/** The tree of a law whose position has these `names`. It throws a `Fault`; types are not yet checked. */
export function readExpr(text: string, names: readonly string[]): { expr: Expr; warnings: Warning[] } {
  const reader = new Reader(text, names);
  return { expr: reader.read(parseScript(text, names)), warnings: reader.warnings };
}
