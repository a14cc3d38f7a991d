import type { AnyNode } from "acorn";
import { type NodeOf, ownUsesOf } from "../../../lang/syntax.js";
import { and, given, not, or } from "../terms/logic.js";
import { FALSE, type SmtTerm, TRUE } from "../terms/term.js";
import { evaluate } from "./expressions.js";
import { iterate } from "./lists.js";
import { runLoop } from "./loops.js";
import type { JumpTarget, Machine } from "./machine.js";
import { same, truthOf } from "./operators.js";
import { type Alternative, type Closure, type List, merge, type Symbolic, UNDEFINED } from "./values.js";
import { bind, inScope } from "./variables.js";

const MAX_CALL_DEPTH = 24;

/** Runs `work`, then goes on also where it jumped to here. */
export function withJumpTarget(machine: Machine, jump: JumpTarget["jump"], work: () => void): void {
  const { path: origin, jumps } = machine;
  const { targets } = machine.call;
  const paths: SmtTerm[] = [];
  targets.push({ jump, depth: machine.regions.length, paths });
  try {
    work();
  } finally {
    targets.pop();
  }
  machine.jumps -= paths.length;
  if (machine.jumps === jumps) machine.path = origin;
  else machine.rejoin(origin, [machine.path, ...paths]);
}

function jump(machine: Machine, node: NodeOf<"BreakStatement" | "ContinueStatement">): void {
  const kind = node.type === "BreakStatement" ? "break" : "continue";
  if (node.label) machine.refuse(`\`${kind}\` to a label is not modelled`);
  const target = machine.call.targets.findLast((place) => place.jump === kind);
  if (target?.depth !== machine.regions.length) machine.refuse("this leaves a loop over items in no known order");
  target.paths.push(machine.path);
  machine.jumps++;
  machine.path = FALSE;
}

export function returnWith(machine: Machine, value: Symbolic): void {
  const { call, regions, path } = machine;
  const returns = regions.length > call.depth ? regions[regions.length - 1].returns : call.returns;
  if (!returns) machine.refuse("this leaves a loop over items in no known order");
  returns.push({ guard: path, value });
  machine.jumps++;
  machine.path = FALSE;
}

function runAll(machine: Machine, statements: readonly AnyNode[]): void {
  for (const statement of statements) run(machine, statement);
}

function runSwitch(machine: Machine, node: NodeOf<"SwitchStatement">): void {
  const subject = evaluate(machine, node.discriminant);
  const origin = machine.path;
  let unmatched = TRUE;
  const entries = node.cases.map(({ test }) => {
    if (!test) return undefined;
    const label = test.type === "UnaryExpression" ? test.argument : test;
    if (label.type !== "Literal") machine.refuse("a case must be a literal");
    const matches = and(unmatched, same(machine, subject, evaluate(machine, test)));
    unmatched = and(unmatched, not(matches));
    return matches;
  });
  const runCases = (): void => {
    machine.path = FALSE;
    for (const [index, { consequent }] of node.cases.entries()) {
      if (consequent.some((statement) => statement.type.endsWith("Declaration"))) {
        machine.refuse("a declaration in a case needs braces around it");
      }
      machine.rejoin(origin, [machine.path, entries[index] ?? unmatched]);
      runAll(machine, consequent);
    }
    if (!entries.includes(undefined)) machine.path = or(machine.path, and(origin, unmatched));
  };
  withJumpTarget(machine, "break", runCases);
}

function runForOf(machine: Machine, node: NodeOf<"ForOfStatement">): void {
  if (node.await) machine.refuse("`for await` is not modelled");
  const { left } = node;
  const declared = left.type === "VariableDeclaration";
  const iteration = (item: Symbolic): void => {
    bind(machine, declared ? left.declarations[0].id : left, item, declared);
    withJumpTarget(machine, "continue", () => run(machine, node.body));
  };
  const items = inScope(machine, node, () => evaluate(machine, node.right));
  withJumpTarget(machine, "break", () =>
    iterate(machine, items, (item) => inScope(machine, node, () => iteration(item))),
  );
}

function perform(machine: Machine, node: AnyNode): unknown {
  const arm = (statement: AnyNode | null | undefined) => (): Symbolic => {
    if (statement) run(machine, statement);
    return UNDEFINED;
  };
  switch (node.type) {
    case "EmptyStatement":
      return undefined;
    case "FunctionDeclaration":
      // Inside a block, it means one thing in a module and another in a script.
      return (
        "params" in machine.scopes.parentOf(machine.scopes.parentOf(node)) ||
        machine.refuse("a function declared inside a block is not modelled")
      );
    case "ExpressionStatement":
      return evaluate(machine, node.expression);
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) {
        if (init || node.kind !== "var") bind(machine, id, init ? evaluate(machine, init) : UNDEFINED, true);
      }
      return undefined;
    case "BlockStatement":
      return inScope(machine, node, () => runAll(machine, node.body));
    case "IfStatement":
      return machine.fork(truthOf(machine, evaluate(machine, node.test)), arm(node.consequent), arm(node.alternate));
    case "SwitchStatement":
      return runSwitch(machine, node);
    case "ForOfStatement":
      return runForOf(machine, node);
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return runLoop(machine, node);
    case "BreakStatement":
    case "ContinueStatement":
      return jump(machine, node);
    case "ReturnStatement":
      return returnWith(machine, node.argument ? evaluate(machine, node.argument) : UNDEFINED);
    case "ThrowStatement":
      return machine.refuse("the rules may throw here");
    default:
      return machine.refuse(`this ${node.type} is not modelled`);
  }
}

export function run(machine: Machine, node: AnyNode): void {
  if (machine.path !== FALSE) machine.at(node, () => perform(machine, node));
}

function runBody(machine: Machine, { node, environment }: Closure, args: readonly Symbolic[], yields?: List): Symbolic {
  const { path, jumps, environment: callers } = machine;
  const returns: Alternative[] = [];
  machine.calls.push({ returns, targets: [], depth: machine.regions.length, yields });
  machine.environment = environment;
  try {
    inScope(machine, node, () => {
      for (const [index, param] of node.params.entries()) {
        if (param.type === "RestElement") bind(machine, param.argument, machine.list(args.slice(index)), true);
        else machine.at(param, () => bind(machine, param, args[index] ?? UNDEFINED, true));
      }
      if (node.body.type === "BlockStatement") run(machine, node.body);
      else returnWith(machine, evaluate(machine, node.body));
    });
    if (machine.path !== FALSE) returns.push({ guard: machine.path, value: UNDEFINED });
    return merge(returns.map(({ guard, value }) => ({ guard: given(path, guard), value })));
  } finally {
    machine.calls.pop();
    machine.path = path;
    machine.jumps = jumps;
    machine.environment = callers;
  }
}

export function invoke(machine: Machine, closure: Closure, args: readonly Symbolic[]): Symbolic {
  if (closure.node.async) machine.refuse("an async function is not modelled");
  // A field that is not translated could change an argument through these, without naming it.
  const [unnamed] = machine.loading
    ? [...ownUsesOf("this", closure.node), ...ownUsesOf("arguments", closure.node)]
    : [];
  if (unnamed) machine.at(unnamed, () => machine.refuse("`this` and `arguments` are not modelled"));
  if (machine.calls.length > MAX_CALL_DEPTH) machine.refuse("this recursion has no small bound");
  if (!closure.node.generator) return runBody(machine, closure, args);
  let result: Symbolic = UNDEFINED;
  machine.within({ kind: "generator", counters: [] }, () => {
    result = machine.list([], "iterator");
    runBody(machine, closure, args, result);
  });
  return result;
}
