// The constants that a game's rules hold. Play may change past such a number, where search never comes.
import type { AnyNode } from "acorn";
import { childrenOf, descendants, keyOf, parseFunction, parseModule, Unsupported } from "../../lang/syntax.js";
import * as boards from "../../rules/boards.js";
import type { AnyGame } from "../../rules/game.js";
import * as options from "../../rules/options.js";

export interface Constants {
  /** Whole and positive, in increasing order. */
  readonly numbers: readonly number[];
  /** Those that stand beside a `.length`. */
  readonly lengths: readonly number[];
  /** Whether `ending` may give a draw, as far as the text shows. */
  readonly endsInDraw: boolean;
}

type Variables = ReadonlyMap<string, unknown>;

/** Every test passes smaller numbers. */
const LEAST = 10;
/** Of a longer array or set, only the size and the largest number count. */
const FEW_ITEMS = 16;
const MAX_FUNCTIONS = 200;
/** The fields of a game that have no say in play. */
const NOT_PLAY = /^(position|about|valid|examples|solution|parse|show|judge|describe)$/;
const LIBRARY = new Set<unknown>([...Object.values(boards), ...Object.values(options)]);
const GLOBALS: Variables = new Map(Object.entries({ Math, Number, BigInt, parseInt, parseFloat }));

const OPERATORS: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a * 2 ** b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
  "|": (a, b) => a | b,
};

function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** Works out the expressions of one piece of code that do not depend on the position. */
class Folder {
  private readonly declared = new Map<string, AnyNode>();
  private readonly values = new Map<AnyNode, unknown>();
  private readonly variables: Variables;

  constructor(root: AnyNode, variables: Variables) {
    this.variables = variables;
    for (const node of descendants(root)) {
      if (node.type !== "VariableDeclaration" || node.kind !== "const") continue;
      for (const { id, init } of node.declarations)
        if (id.type === "Identifier" && init) this.declared.set(id.name, init);
    }
  }

  /** Undefined where `node` is no constant. */
  valueOf(node: AnyNode): unknown {
    if (!this.values.has(node)) {
      // Set first, since names of different scopes may refer to each other.
      this.values.set(node, undefined);
      try {
        this.values.set(node, this.fold(node));
      } catch {
        // A helper may refuse arguments that play never gives it.
      }
    }
    return this.values.get(node);
  }

  private fold(node: AnyNode): unknown {
    switch (node.type) {
      case "Literal":
        return node.value;
      case "TemplateElement":
        return node.value.cooked;
      case "Identifier": {
        const init = this.declared.get(node.name);
        return init ? this.valueOf(init) : (this.variables.get(node.name) ?? GLOBALS.get(node.name));
      }
      case "SequenceExpression":
        return this.valueOf(node.expressions.at(-1) as AnyNode);
      case "UnaryExpression": {
        const value = Number(this.valueOf(node.argument));
        return node.operator === "-" ? -value : node.operator === "+" ? value : undefined;
      }
      case "BinaryExpression": {
        const [left, right] = [this.valueOf(node.left), this.valueOf(node.right)];
        return isNumeric(left) && isNumeric(right)
          ? OPERATORS[node.operator]?.(Number(left), Number(right))
          : undefined;
      }
      case "MemberExpression":
        return Object(this.valueOf(node.object))[keyOf(node) ?? String(this.valueOf(node.property))];
      case "CallExpression": {
        const [callee, ...args] = [node.callee, ...node.arguments].map((part) => this.valueOf(part));
        const plain = args.every((arg) => isNumeric(arg) || typeof arg === "string");
        // A method may need its object, and without arguments a helper shows its numbers in its own text.
        return typeof callee === "function" && plain && args.length > 0 ? callee(...args) : undefined;
      }
      default:
        return undefined;
    }
  }
}

class Scan {
  readonly numbers = new Set<number>();
  readonly lengths = new Set<number>();
  /** The functions to read. It grows as their helpers are met. */
  readonly functions = new Set<unknown>();
  namesDraw = false;
  private readonly seen = new Set<unknown>();

  read(root: AnyNode, variables: Variables, skipped?: RegExp): void {
    const folder = new Folder(root, variables);
    const visit = (node: AnyNode, besideLength: boolean): void => {
      if (node.type === "Property" && skipped?.test(keyOf(node) ?? "")) return;
      const value = folder.valueOf(node);
      this.note(value, besideLength);
      const children = childrenOf(node);
      const measures = children.some(
        (child) =>
          child.type === "MemberExpression" && keyOf(child) === "length" && folder.valueOf(child) === undefined,
      );
      // Of `Math.PI` or `limits.most` only the member counts, and of `10 ** 6` only the power.
      if (value !== undefined && (node.type === "MemberExpression" || isNumeric(value))) return;
      for (const child of children) visit(child, measures);
      // In `Math.min(n, a.length, 1000)` the number may bound either.
      if (measures && node.type === "CallExpression") for (const child of children) this.note(folder.valueOf(child));
    };
    visit(root, false);
  }

  note(value: unknown, isLength = false): void {
    if (isNumeric(value)) {
      const number = Math.floor(Math.abs(Number(value)));
      if (number >= LEAST && number < Number.MAX_SAFE_INTEGER) (isLength ? this.lengths : this.numbers).add(number);
    } else if (value === "draw") this.namesDraw = true;
    else if (typeof value === "function") {
      if (!LIBRARY.has(value) && this.functions.size < MAX_FUNCTIONS) this.functions.add(value);
    } else if (typeof value === "object" && value !== null && !this.seen.has(value)) this.noteItems(value);
  }

  private noteItems(container: object): void {
    this.seen.add(container);
    const listed = Array.isArray(container) || container instanceof Set || ArrayBuffer.isView(container);
    const items: unknown[] = listed ? Array.from(container as Iterable<unknown>) : Object.values(container);
    const largest = items.reduce<number>((most, item) => (isNumeric(item) && item > most ? Number(item) : most), 0);
    for (const item of items.length <= FEW_ITEMS ? items : [items.length, largest]) this.note(item);
  }
}

async function scan(game: AnyGame): Promise<Constants> {
  const { rules, source, variablesAround } = game;
  const { heap } = rules.normalPlay ?? rules;
  const found = new Scan();
  let unread = false;
  if (heap) found.note(heap.kind === "subtract" ? heap.takes.at(-1) : undefined);
  else for (const rule of [rules.start, rules.moves, rules.goal, rules.ending, rules.payoff]) found.note(rule);
  try {
    // Where closures cannot be looked into, the file has to show what the rules' names stand for.
    if (source && !heap && !variablesAround) found.read(await parseModule(source), new Map(), NOT_PLAY);
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    unread = true;
  }
  for (const running of found.functions) {
    try {
      found.read(parseFunction(running).node, variablesAround?.(running) ?? new Map());
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      unread ||= running === rules.ending;
    }
  }
  const [numbers, lengths] = [found.numbers, found.lengths].map((set) => [...set].sort((a, b) => a - b));
  return { numbers, lengths, endsInDraw: rules.ending !== undefined && (found.namesDraw || unread) };
}

const scans = new WeakMap<AnyGame, Promise<Constants>>();

/** The constants in `start`, `moves`, `goal`, `ending` and `payoff` and in their helpers, with `10 ** 6` or `CAP + 1` worked out. */
export function constantsOf(game: AnyGame): Promise<Constants> {
  if (!scans.has(game)) scans.set(game, scan(game));
  return scans.get(game) as Promise<Constants>;
}
