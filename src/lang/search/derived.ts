// Follows one field of the state through a rule, to see whether every state that the rule gives can say it in other terms:
// as nothing at all, as two indices or as a bit mask.
import { isOp, isVariable, op, ref } from "../form/build.js";
import {
  type Block,
  type Expr,
  isShared,
  newVariable,
  type Operation,
  type Routine,
  type Stmt,
  type Variable,
} from "../form/form.js";
import {
  changedBy,
  exprsOf,
  hasEffects,
  partsOf,
  replaced,
  statementsIn,
  withBlocks,
  withExprs,
} from "../form/walk.js";

/** The numbers that stand for a value. */
export type Numbers = readonly Expr[];
export type NumbersOf = (expr: Expr) => Numbers | undefined;

export interface Scheme {
  /** A name for each of the numbers that stand for the variable `name`. */
  names(name: string): readonly string[];
  value(numbers: Numbers): Expr;
  /** The numbers for the result of an operation, where it has any. */
  derived(expr: Operation, numbersOf: NumbersOf): Numbers | undefined;
  /** `expr` without the list that is its first argument, where the numbers are enough. */
  read?(expr: Operation, numbers: Numbers): Expr | undefined;
  /** Other statements for `stmt`. `declare` gives numbers to a variable, if no more statements than `changes` change its list. */
  rewritten?(
    stmt: Stmt,
    before: Stmt | undefined,
    numbersOf: NumbersOf,
    declare: (variable: Variable, numbers: Numbers, changes: number) => void,
  ): Block | undefined;
}

const READS = [
  "length",
  "inRange",
  "index",
  "item",
  "slice",
  "concat",
  "with",
  "without",
  "indexOf",
  "join",
  "==",
  "!=",
] as const;

/** Whether `variable` only lends its items in `block`, so that nothing else holds its list for longer than a `yield`. */
export function isOnlyRead(block: Block, variable: Variable): boolean {
  if (!isShared(variable.type)) return true;
  const holds = (expr: Expr): boolean =>
    isVariable(expr, variable) || (isOp(expr, "?:", "given", "sized") && expr.args.some(holds));
  return statementsIn(block).every((stmt) => {
    const own = exprsOf(stmt);
    const isTarget = (part: Expr, at: number): boolean => at === 0 && changedBy(stmt) === variable && part === own[0];
    if (stmt.kind === "let" && holds(stmt.value))
      return !stmt.variable.mutable && isOnlyRead(block, stmt.variable) && changesOf(block, stmt.variable).length === 0;
    if ((stmt.kind === "assign" || stmt.kind === "return") && own.some(holds)) return false;
    return own
      .flatMap((expr) => partsOf(expr))
      .every((part) => {
        if (!("args" in part) || isOp(part, "?:", "given", "sized")) return true;
        if (part.kind === "call")
          return !part.args.some(holds) || !(hasEffects(part) || part.routine.results.some(isShared));
        return part.args.every(
          (arg, at) =>
            !holds(arg) ||
            isTarget(part, at) ||
            (isOp(part, "refill") && at === 1) ||
            (isOp(part, ...READS) && (at === 0 || !isOp(part, "with"))),
        );
      });
  });
}

export function changesOf(block: Block, variable: Variable): Stmt[] {
  return statementsIn(block).filter((stmt) => changedBy(stmt) === variable);
}

/** `routine` with numbers in place of the field at `place`. Undefined if it gives a state for which there are none. */
export function withNumbers(routine: Routine, place: number, scheme: Scheme): Routine | undefined {
  const param = routine.params[place];
  const variablesFor = ({ name }: Variable): Variable[] =>
    scheme.names(name).map((own) => newVariable(own, { kind: "int" }));
  const params = variablesFor(param);
  const known = new Map<Variable, Numbers>([[param, params.map(ref)]]);
  let isLost = false;

  const numbersOf: NumbersOf = (expr) => {
    if (expr.kind !== "op") return expr.kind === "variable" ? known.get(expr.variable) : undefined;
    if (expr.op !== "?:") return scheme.derived(expr, numbersOf);
    const [yes, no] = expr.args.slice(1).map(numbersOf);
    return yes && no && yes.map((number, at) => op("?:", expr.args[0], number, no[at]));
  };
  const lighter = (whole: Expr): Expr =>
    replaced(whole, (expr) => {
      const numbers = expr.kind === "op" && expr.args.length > 0 ? numbersOf(expr.args[0]) : undefined;
      const read = numbers && scheme.read?.(expr as Operation, numbers);
      return read && lighter(read);
    });
  const declare = (variable: Variable, numbers: Numbers, changes: number): void => {
    if (!variable.mutable && changesOf(routine.body, variable).length === changes && isOnlyRead(routine.body, variable))
      known.set(variable, numbers);
  };
  const visit = (block: Block): Block =>
    block.flatMap((given, at) => {
      const others = scheme.rewritten?.(given, block[at - 1], numbersOf, declare);
      if (others) return others.map((stmt) => withExprs(withBlocks(stmt, visit), lighter));
      let stmt = given;
      const lets: Stmt[] = [];
      if (stmt.kind === "yield") {
        const numbers = numbersOf(stmt.values[place]);
        isLost ||= !numbers;
        stmt = { ...stmt, values: stmt.values.toSpliced(place, 1, ...(numbers ?? [])) };
      } else if (stmt.kind === "let") {
        const [numbers, variables] = [numbersOf(stmt.value), variablesFor(stmt.variable)];
        if (numbers) declare(stmt.variable, variables.map(ref), 0);
        if (numbers)
          lets.push(
            ...variables.map((variable, own): Stmt => ({ kind: "let", variable, value: lighter(numbers[own]) })),
          );
      }
      return [...lets, withExprs(withBlocks(stmt, visit), lighter)];
    });

  const body = [
    { kind: "let", variable: param, value: scheme.value(params.map(ref)) } as const,
    ...visit(routine.body),
  ];
  const results = routine.generator
    ? routine.results.toSpliced(place, 1, ...params.map(({ type }) => type))
    : routine.results;
  return isLost ? undefined : { ...routine, params: routine.params.toSpliced(place, 1, ...params), results, body };
}
