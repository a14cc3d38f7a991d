// What the wording of an expression depends on, read from its form: is it a condition, a list, perhaps negative?
import { FUNCTIONS, mayBeField, type Operation, OVERLOADS } from "../../../lang/functions.js";
import { rangeOfShape } from "../../../lang/ranges.js";
import { loopOf } from "../../../lang/recur.js";
import { childrenOf, type Expr, type ExprOf, isBinary, isCall, OPPOSITES, type Pattern } from "../../../lang/tree.js";
import { namesOf, type Shape, someShape } from "../../../rules/shapes.js";

export interface Facts {
  /** It may be, or hold, a negative number. */
  readonly signed: boolean;
  /** 0 for a number or text, 1 for a list of those, and so on. */
  readonly depth: number;
}

const NATURAL: Facts = { signed: false, depth: 0 };
const MAY_BE_NEGATIVE = ["gaps", "alternatingSum", "indexOf", "lastIndexOf", "findIndex", "findLastIndex"];
/** These are negative only if an argument is. Any function in neither list never is. */
const KEEPS_SIGN = [
  ...["sign", "floorRoot", "floorPhi", "min", "max", "sum", "product", "xor"],
  ...["prefixSums", "range", "concat", "columns", "flat"],
];

export function boundNames(params: readonly (Pattern | null)[]): string[] {
  return params.flatMap((param) => (typeof param === "string" ? [param] : boundNames(param ?? [])));
}

function freeNames(expr: Expr): string[] {
  if (expr.kind === "name") return [expr.name];
  const bound = expr.kind === "arrow" ? boundNames(expr.params) : [];
  return [...new Set(childrenOf(expr).flatMap(freeNames))].filter((name) => !bound.includes(name));
}

function operationOf({ name }: ExprOf<"call">): Operation | undefined {
  const [id] = OVERLOADS.get(name) ?? [];
  return FUNCTIONS[id];
}

/** Anything else is worded as a number. That is right for a name that holds a condition too, which counts as 1 or 0. */
export function isCondition(expr: Expr): boolean {
  if (expr.kind === "literal") return typeof expr.value === "boolean";
  if (expr.kind === "unary") return expr.op === "!";
  if (expr.kind === "conditional") return isCondition(expr.yes) && isCondition(expr.no);
  if (isBinary(expr, "&&", "||")) return isCondition(expr.left) && isCondition(expr.right);
  if (expr.kind === "binary") return expr.op in OPPOSITES;
  if (isCall(expr, "recur") && expr.args[1]?.kind === "arrow") {
    const { logic, value } = loopOf(expr.args[1].body);
    return logic !== undefined || value === undefined || isCondition(value);
  }
  return expr.kind === "call" && operationOf(expr)?.result === "bool";
}

function depthOfShape(shape: Shape): number {
  if (shape.kind === "tuple") return 1 + Math.min(...shape.fields.map(depthOfShape));
  return "item" in shape ? 1 + depthOfShape(shape.item) : Number(shape.kind === "grid");
}

function itemOf({ signed, depth }: Facts): Facts {
  return { signed, depth: Math.max(depth - 1, 0) };
}

/** The names at one place in a law. With no shape, no field is negative, and only `a` is a list. */
export class Names {
  private readonly shape: Shape | undefined;
  /** The parameters of the arrows around. */
  private readonly bound: ReadonlyMap<string, Facts>;

  constructor(shape: Shape | undefined, bound: ReadonlyMap<string, Facts> = new Map()) {
    this.shape = shape;
    this.bound = bound;
  }

  /** The parameters that `expr` depends on. */
  paramsIn(expr: Expr): string[] {
    return freeNames(expr).filter((name) => this.bound.has(name));
  }

  /** Whether this is `q.x`, which the tree holds as a call. */
  isField(expr: Expr): boolean {
    if (expr.kind !== "call" || expr.args.length !== 1 || !mayBeField(expr.name)) return false;
    if (!isCall(expr, "degrees", "diameter")) return true;
    const hasIt = (shape: Shape): boolean => shape.kind === "tuple" && shape.names.includes(expr.name);
    return this.shape !== undefined && someShape(this.shape, hasIt) && this.facts(expr.args[0]).depth < 2;
  }

  /** The names inside the arrow that is an argument of `call`. */
  inside({ name, args }: ExprOf<"call">): Names {
    const { params } = args.find((arg) => arg.kind === "arrow") as ExprOf<"arrow">;
    const first = this.facts(args[0]);
    if (name === "recur") return this.with(params, [first]);
    if (name !== "reduce" && name !== "foldTree") return this.with(params, [itemOf(first), NATURAL]);
    // What a fold feeds back is natural by induction, if it starts so and the arrow keeps it so.
    const [step, other] = name === "reduce" ? [args[1], args[2]] : [args[2], args[1]];
    const given = (signed: boolean): Names =>
      name === "reduce"
        ? this.with(params, [{ signed, depth: 0 }, itemOf(first), NATURAL])
        : this.with(params, [
            { signed, depth: 1 },
            { signed: first.signed || this.facts(other).signed, depth: 0 },
          ]);
    return given((name === "reduce" && this.facts(other).signed) || given(false).facts(step).signed);
  }

  facts(expr: Expr): Facts {
    if (expr.kind === "name") return this.bound.get(expr.name) ?? this.field(expr.name);
    if (expr.kind === "literal") return { signed: typeof expr.value !== "string" && Number(expr.value) < 0, depth: 0 };
    if (isCondition(expr)) return NATURAL;
    if (expr.kind === "unary" || isBinary(expr, "-")) return { signed: true, depth: 0 };
    if (expr.kind === "index") return itemOf(this.facts(expr.list));
    if (expr.kind === "call") return this.ofCall(expr);
    if (isBinary(expr, "%")) return this.facts(expr.left);
    const parts = (expr.kind === "conditional" ? [expr.yes, expr.no] : childrenOf(expr)).map((part) =>
      this.facts(part),
    );
    return {
      signed: parts.some(({ signed }) => signed),
      depth: (parts[0]?.depth ?? 0) + Number(expr.kind === "array"),
    };
  }

  private ofCall(expr: ExprOf<"call">): Facts {
    const { name, args } = expr;
    if (this.isField(expr) || name === "at") return itemOf(this.facts(args[0]));
    const step = args.find((arg) => arg.kind === "arrow");
    if (step && ["map", "recur", "reduce", "foldTree"].includes(name)) {
      const { signed, depth } = this.inside(expr).facts(step);
      return {
        signed: signed || (name === "reduce" && this.facts(args[2]).signed),
        depth: depth + Number(name === "map"),
      };
    }
    const result = operationOf(expr)?.result ?? "int";
    const given = args.filter((arg) => arg !== step).map((arg) => this.facts(arg));
    const signed = MAY_BE_NEGATIVE.includes(name) || (KEEPS_SIGN.includes(name) && given.some((arg) => arg.signed));
    if (["concat", "columns", "flat"].includes(name))
      return { signed, depth: given[0].depth - Number(name === "flat") };
    return result === "S" || result === "T[]" ? given[0] : { signed, depth: Number(result.endsWith("[]")) };
  }

  private field(name: string): Facts {
    const shape = this.shape && namesOf(this.shape).find((field) => field.name === name)?.shape;
    if (!shape) return { signed: false, depth: Number(name === "a") };
    return { signed: rangeOfShape(shape, 0).low < 0, depth: depthOfShape(shape) };
  }

  private with(params: readonly Pattern[], given: readonly Facts[]): Names {
    const bound = new Map(this.bound);
    const bind = (pattern: Pattern | null, facts: Facts): void => {
      if (typeof pattern === "string") bound.set(pattern, facts);
      else for (const inner of pattern ?? []) bind(inner, itemOf(facts));
    };
    for (const [index, param] of params.entries()) bind(param, given[index]);
    return new Names(this.shape, bound);
  }
}
