// The rules are the user's code. Whatever they throw or get wrong becomes a RulesError that names the position.
import { copyData, freezeDeep, isConstant } from "./data.js";
import { InputError, LimitError, RulesError } from "./errors.js";
import { guarded } from "./field-names.js";
import type { Rules } from "./game.js";
import { isMove, isSplit, type MoveDetails, type Option } from "./options.js";
import type { Player, Winner } from "./players.js";
import { conform, normalize } from "./positions.js";
import { inspect } from "./print.js";

function holdsConstant(state: unknown): boolean {
  return typeof state === "object" && state !== null && (isConstant(state) || Object.values(state).some(holdsConstant));
}

/** The error for an exception that the rule named `rule` threw at `state`. */
export function ruleThrew(rule: string, state: unknown, cause: unknown): Error {
  if (cause instanceof RulesError || cause instanceof LimitError) return cause;
  const message = cause instanceof Error ? cause.message : inspect(cause);
  const frozen = /read[- ]only|not extensible/.test(message) && holdsConstant(state);
  const hint = frozen ? ". A large part of a `start` state is frozen, so change a copy of it" : "";
  return new RulesError(`${rule} failed at ${inspect(state)}: ${message}${hint}`, { rule, cause });
}

/** Calls one of the rules on `state`. */
export function ask<T>(rule: string, state: unknown, call: () => T): T {
  try {
    return call();
  } catch (cause) {
    throw ruleThrew(rule, state, cause);
  }
}

function requireNumbers(value: unknown): void {
  if (Array.isArray(value)) value.forEach(requireNumbers);
  else if (typeof value === "bigint") throw new InputError("the rules must give numbers, not bigints");
}

/** A private, normalised copy of the state that `rule` gave at `from`. */
export function adopt(rules: Rules, state: unknown, rule: string, from: unknown): unknown {
  try {
    if (rules.start && state === undefined) throw new InputError("a state cannot be undefined");
    if (isMove(state) || isSplit(state)) throw new InputError("a move() or a split() cannot stand here");
    if (rules.start) return copyData(state);
    requireNumbers(state);
    return normalize(rules.position, conform(rules.position, state, false));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new RulesError(`${rule} gave ${inspect(state)} at ${inspect(from)}: ${error.message}`, { rule });
  }
}

/** A copy of a well-formed state, for rules that may change it. */
export function copyState(rules: Rules, state: unknown): unknown {
  return rules.start ? copyData(state) : normalize(rules.position, state);
}

/** One of the rules of play, guarded against reading a tuple by name. A state that `start` made has no shape to go by. */
export function ruleOf<R extends "moves" | "goal" | "ending" | "payoff" | "parts" | "canonical" | "describe">(
  rules: Rules,
  rule: R,
): Rules[R] {
  return rules.start ? rules[rule] : guarded(rule, rules[rule], rules.position);
}

/** What `moves` returns. The player is withheld from impartial rules, so they cannot depend on it. */
export function callMoves(rules: Rules, state: unknown, player: Player): Iterable<Option<unknown>> {
  const options = ruleOf(rules, "moves").call(rules, state, rules.kind === "impartial" ? (undefined as never) : player);
  if (typeof options !== "object" || typeof options?.[Symbol.iterator] !== "function") {
    const waits = options instanceof Promise || Symbol.asyncIterator in Object(options);
    const fault = waits ? "is async" : `gave ${inspect(options)} at ${inspect(state)}`;
    const message = `moves ${fault}, but must return an array or be a generator`;
    throw new RulesError(message, { rule: "moves" });
  }
  return options;
}

export function callGoal(rules: Rules, state: unknown): boolean {
  const goal = ruleOf(rules, "goal");
  return goal !== undefined && Boolean(ask("goal", state, () => goal(copyState(rules, state))));
}

/** What `ending` says of `state`, which it may change. */
export function callEnding(rules: Rules, state: unknown, player: Player): Winner | undefined {
  const result = ask("ending", state, () => ruleOf(rules, "ending")?.call(rules, state, player)) ?? undefined;
  if (result === undefined || result === "alice" || result === "bob" || result === "draw") return result;
  const message = `ending gave ${inspect(result)} at ${inspect(state)}, but must give "alice", "bob", "draw" or undefined`;
  throw new RulesError(message, { rule: "ending" });
}

/** What `payoff` says of `state`, which it may change. */
export function callPayoff(rules: Rules, state: unknown, player: Player): number {
  const points = ask("payoff", state, () => ruleOf(rules, "payoff")?.call(rules, state, player));
  if (Number.isSafeInteger(points)) return points || 0;
  const message = `payoff gave ${typeof points === "bigint" ? "a bigint" : inspect(points)} at ${inspect(state)}, but must give a whole number below 2^53`;
  throw new RulesError(message, { rule: "payoff" });
}

export function detailsFault(rules: Rules, details: MoveDetails): string | undefined {
  if (typeof details !== "object" || details === null)
    return `${inspect(details)} in place of { label, points, again }`;
  for (const name in details) {
    if (name !== "points" && name !== "label" && name !== "again")
      return `"${name}", but takes label, points and again`;
  }
  const { points } = details;
  if (points === undefined || points === 0) return undefined;
  if (rules.kind !== "scored") return "points, which count only in a scored() game";
  if (Number.isSafeInteger(points)) return undefined;
  if (typeof points === "bigint") return `${points}n points, a bigint; points must be a number, so write Number(…)`;
  return `${inspect(points)} points; points are whole numbers below 2^53, so that the lead is exact`;
}

export function badDetails(fault: string, from: unknown): RulesError {
  return new RulesError(`a move from ${inspect(from)} has ${fault}`, { rule: "moves" });
}

export function changedArgument(state: unknown): RulesError {
  return new RulesError(`moves changed its argument at ${inspect(state)}; change a copy instead`, { rule: "moves" });
}

function containers(value: unknown, found: Set<object>): Set<object> {
  if (typeof value === "object" && value !== null && !found.has(value) && !isConstant(value)) {
    found.add(value);
    for (const field of Object.values(value)) containers(field, found);
  }
  return found;
}

/**
 * Rules that change their argument, collect it and undo the change return options that no longer hold the move.
 * They are known by options that share an array with the argument, and by failing on a frozen argument.
 */
export function refuseUndoneOptions(rules: Rules, argument: unknown, options: Iterable<unknown>, player: Player): void {
  const own = containers(argument, new Set());
  if (own.size === 0 || ![...containers([...options], new Set())].some((shared) => own.has(shared))) return;
  try {
    Array.from(callMoves(rules, freezeDeep(copyState(rules, argument)), player));
  } catch {
    throw changedArgument(argument);
  }
}
