// A tuple is an array, so `p.x` and `moves({ x, y })` read undefined, and the rules then play another game in silence.
// To catch that, some of the tuples that the rules get have an accessor under each field's name. A rule that has had
// many such tuples runs half as fast ever after, so past its first call it gets them only if its text is suspect.
import { isConstant } from "./data.js";
import { RulesError } from "./errors.js";
import { toJson } from "./print.js";
import { isList, list, type Shape, type TupleShape } from "./shapes.js";

/** Accessors are slow to add. Once a rule has had this many tuples with them, one call in `WATCH_EVERY` gets them. */
const FIRST_TUPLES = 2000;
const WATCH_EVERY = 251;
const OPTIONS_COMPARED = 1000;

type Rule = (this: unknown, ...args: unknown[]) => unknown;

/** What the names of a tuple do. */
interface Watcher {
  get(tuple: unknown[], name: string, shape: TupleShape): unknown;
  set(tuple: unknown[], name: string, shape: TupleShape, value: unknown): void;
}

const watched = new WeakMap<object, { readonly watcher: Watcher; readonly shape: TupleShape }>();
// With the same accessors, the watched tuples share one hidden class.
const accessors = new Map<string, PropertyDescriptor>();

function accessorFor(name: string): PropertyDescriptor {
  const accessor = accessors.get(name) ?? {
    configurable: true,
    get(this: unknown[]): unknown {
      const found = watched.get(this);
      return found?.watcher.get(this, name, found.shape);
    },
    set(this: unknown[], value: unknown): void {
      const found = watched.get(this);
      found?.watcher.set(this, name, found.shape, value);
    },
  };
  accessors.set(name, accessor);
  return accessor;
}

function hasTuple(shape: Shape): boolean {
  return shape.kind === "tuple" || (isList(shape) && hasTuple(shape.item));
}

function namesIn(shape: Shape): string[] {
  if (shape.kind === "tuple") return [...shape.names, ...shape.fields.flatMap(namesIn)];
  return isList(shape) ? namesIn(shape.item) : [];
}

/** Whether `code` has a field's name as a property of anything: `.x`, `["x"]` or `{ x }`. */
function mentionsField(code: string, shape: Shape): boolean {
  const name = `(?:${namesIn(shape).join("|").replaceAll("$", "\\$")})`;
  const property = String.raw`(?<!\.\.)\.${name}(?![\w$])|\[["']${name}["']\]`;
  const key = String.raw`(?<!\$)\{(?:[^{}()[\];]*,)?\s*${name}\s*[,}:=]`;
  return new RegExp(`${property}|${key}`).test(code);
}

/** Gives `watcher` the names of every tuple in `value`, and counts those tuples. */
function watch(shape: Shape, value: unknown, watcher: Watcher): number {
  if (!Array.isArray(value) || !hasTuple(shape) || Object.isFrozen(value)) return 0;
  if (isList(shape)) return value.reduce((count, item) => count + watch(shape.item, item, watcher), 0);
  const tuple = shape as TupleShape;
  watched.set(value, { watcher, shape: tuple });
  // A name that every array has, such as `length`, keeps that meaning.
  for (const name of tuple.names) if (!(name in value)) Object.defineProperty(value, name, accessorFor(name));
  return tuple.fields.reduce((count, field, at) => count + watch(field, value[at], watcher), 1);
}

function copy(value: unknown): unknown {
  if (!Array.isArray(value) || isConstant(value)) return value;
  return value.some(Array.isArray) ? value.map(copy) : value.slice();
}

/** What a call gives, as text. Undefined where that cannot be told yet. */
function outcomeOf(call: () => unknown): string | undefined {
  try {
    const result = call();
    if (result instanceof Promise) return void result.catch(() => {});
    if (typeof result !== "object" || !(Symbol.iterator in Object(result))) return toJson(result);
    const items: string[] = [];
    for (const item of result as Iterable<unknown>) if (items.push(toJson(item)) === OPTIONS_COMPARED) break;
    return items.join();
  } catch (error) {
    return String(error);
  }
}

/** Whether `call` gives the same when the names do stand for the fields, as `p.x ?? p[0]` does. */
function isHarmless(shape: Shape, states: unknown[], call: (states: unknown[]) => unknown): boolean {
  const named = states.map(copy);
  let reads = 0;
  watch(shape, named, {
    get(tuple, name, { names }): unknown {
      reads++;
      return tuple[names.indexOf(name)];
    },
    set(tuple, name, { names }, value): void {
      tuple[names.indexOf(name)] = value;
    },
  });
  const meant = outcomeOf(() => call(named));
  return reads > 0 && meant !== undefined && meant === outcomeOf(() => call(states.map(copy)));
}

function readByName(rule: string, name: string, { names }: TupleShape): RulesError {
  const fix = `Write [${names.join(", ")}] in place of { ${names.join(", ")} }, and p[${names.indexOf(name)}] in place of p.${name}`;
  return new RulesError(`${rule} reads ${name} by its name, but a tuple is an array. ${fix}`, {
    rule,
    cause: new Error(),
  });
}

/** Watches the calls of one rule. */
class Guard {
  readonly shape: Shape;
  /** What to call in place of the rule. It is the rule itself once watching is over. */
  callee: Rule;
  private readonly rule: string;
  private readonly original: Rule;
  private readonly suspect: boolean;
  private tuples = 0;
  private wait = 0;
  private readsNames = false;

  constructor(rule: string, shape: Shape, original: Rule) {
    this.rule = rule;
    this.shape = shape;
    this.original = original;
    this.suspect = mentionsField(String(original), shape);
    const guard = this;
    this.callee = function (...args): unknown {
      return --guard.wait > 0 ? original.apply(this, args) : guard.callWatched(this, args);
    };
  }

  private callWatched(self: unknown, args: unknown[]): unknown {
    const { rule, original } = this;
    const shape = list(this.shape);
    const stateCount = rule === "describe" ? 2 : 1;
    const call = (states: unknown[]): unknown => original.call(self, ...states, ...args.slice(stateCount));
    const given = args.slice(0, stateCount);
    // `moves` has a copy already, which its caller then tests for changes. Other rules may get the user's own arrays.
    const [states, before] = rule === "moves" ? [given, given.map(copy)] : [given.map(copy), given];
    let harmless = false;
    const { callee } = this;
    this.tuples += watch(shape, states, {
      get: (_, name, tuple): undefined => {
        [this.readsNames, this.wait, this.callee] = [true, 0, callee];
        harmless ||= isHarmless(shape, before, call);
        if (!harmless) throw readByName(rule, name, tuple);
      },
      set(tuple, name, _, value): void {
        Object.defineProperty(tuple, name, { value, writable: true, enumerable: true });
      },
    });
    if (!this.readsNames && this.tuples > 0 && !this.suspect) [this.wait, this.callee] = [Infinity, original];
    else this.wait = this.readsNames || this.tuples < FIRST_TUPLES ? 0 : WATCH_EVERY;
    return call(states);
  }
}

const guards = new WeakMap<object, Guard>();

/** The function `original` of the rules, made to throw a RulesError where it reads a field of `shape` by its name. */
export function guarded<F extends object | undefined>(rule: string, original: F, shape: Shape): F {
  if (!original || !hasTuple(shape)) return original;
  let guard = guards.get(original);
  if (guard?.shape !== shape) {
    guard = new Guard(rule, shape, original as Rule);
    guards.set(original, guard);
  }
  return guard.callee as F;
}
