// A game made in a program has no rules file. This writes one: its functions, and what their free names stand for now.

import { Scopes } from "../../../lang/scopes.js";
import { parseFunction, Unsupported } from "../../../lang/syntax.js";
import type { AnyGame } from "../../../rules/game.js";
import { move, split } from "../../../rules/options.js";
import { opponent } from "../../../rules/players.js";

export type VariablesAround = (running: unknown) => Promise<ReadonlyMap<string, unknown>>;

const LIBRARY = Object.entries<unknown>({ move, split, opponent });
const GLOBAL = Symbol("a global");
const MAX_VALUES = 10_000;

function importing(names: string): string {
  return `import ${names} from ${JSON.stringify("whowins")};`;
}

class Writer {
  readonly lines: string[] = [];
  private readonly around: VariablesAround;
  private readonly meanings = new Map<string, unknown>();
  private values = 0;

  constructor(around: VariablesAround) {
    this.around = around;
  }

  /** A function as an expression. Its free names are declared on the way. */
  async functionText(running: unknown): Promise<string> {
    const { program, text } = parseFunction(running);
    const names = new Set(new Scopes(program).globals.map(({ name }) => name));
    const variables = names.size > 0 ? await this.around(running) : new Map();
    for (const name of names) await this.declare(name, variables.has(name) ? variables.get(name) : GLOBAL);
    return text;
  }

  private async declare(name: string, value: unknown): Promise<void> {
    if (this.meanings.has(name)) {
      if (Object.is(this.meanings.get(name), value)) return;
      throw new Unsupported(`\`${name}\` stands for one thing in one function of the rules, and for another elsewhere`);
    }
    this.meanings.set(name, value);
    if (value !== GLOBAL) this.lines.push(await this.declaration(name, value));
  }

  private async declaration(name: string, value: unknown): Promise<string> {
    const [exported] = LIBRARY.find(([, known]) => known === value) ?? [];
    if (exported) return importing(`{ ${exported} as ${name} }`);
    if (LIBRARY.every(([key, known]) => Object(value)[key] === known)) return importing(`* as ${name}`);
    const text = await this.literal(value);
    // What has no literal is left without a value, and stops the proof only if play reads it.
    return text === undefined ? `let ${name};` : `const ${name} = ${text};`;
  }

  private async literal(value: unknown): Promise<string | undefined> {
    if (++this.values > MAX_VALUES) throw new Unsupported("the values around the rules are too large");
    if (typeof value === "string") return JSON.stringify(value);
    if (value === null || /^(number|boolean|undefined)$/.test(typeof value)) return String(value);
    if (typeof value === "function" && Reflect.get(Math, value.name) === value) {
      await this.declare("Math", GLOBAL);
      return `Math.${value.name}`;
    }
    if (typeof value === "function") return this.functionText(value);
    const kind = Object.getPrototypeOf(value);
    const fields = Object.entries(Object.getOwnPropertyDescriptors(value));
    // A symbol, such as that of an iterator, changes what a value does and has no literal.
    if (Object.getOwnPropertySymbols(value).length > 0) return undefined;
    if (kind === Set.prototype && fields.length === 0) {
      const items = await this.literal([...(value as Set<unknown>)]);
      await this.declare("Set", GLOBAL);
      return items && `new Set(${items})`;
    }
    const isList = kind === Array.prototype && fields.every(([key], at) => key === String(at) || key === "length");
    if (isList ? fields.length - 1 !== (value as unknown[]).length : kind !== Object.prototype) return undefined;
    const items: string[] = [];
    for (const [key, field] of isList ? fields.slice(0, -1) : fields) {
      const item = "value" in field && field.enumerable ? await this.literal(field.value) : undefined;
      if (item === undefined) return undefined;
      items.push(isList ? item : `${JSON.stringify(key)}: ${item}`);
    }
    return isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  }
}

/** The text of a rules file that means what the functions of `game` do at this moment. */
export async function rulesFileOf({ rules, valid }: AnyGame, around: VariablesAround): Promise<string> {
  const writer = new Writer(around);
  const fields: string[] = [];
  for (const [rule, running] of Object.entries({ moves: rules.moves, goal: rules.goal, ending: rules.ending, valid })) {
    if (running) fields.push(`${rule}: ${await writer.functionText(running)}`);
  }
  const game = `export default whowins$.impartial({ ${fields.join(",\n")} });`;
  return [importing("* as whowins$"), ...writer.lines, game].join("\n");
}
