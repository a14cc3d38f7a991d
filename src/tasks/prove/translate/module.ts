// Finds the text of the functions that really run, and what their free names stand for.
import type { AnyNode } from "acorn";
import { Scopes } from "../../../lang/scopes.js";
import { descendants, keyOf, parseFunction, parseModule, Unsupported } from "../../../lang/syntax.js";
import type { AnyGame } from "../../../rules/game.js";
import { evaluate } from "./expressions.js";
import { rulesFileOf, type VariablesAround } from "./inline.js";
import { Machine } from "./machine.js";
import { sameCode } from "./same-code.js";
import { requireStableModule } from "./stability.js";
import type { Closure, Symbolic } from "./values.js";

/** One of the rules, ready to be run on an unknown position. */
export interface Located {
  readonly machine: Machine;
  readonly closure: Closure;
  /** Its lines are those of the game's file, not of the function alone. */
  readonly inFile: boolean;
  /** Why it was not found in the file. */
  readonly lost?: Unsupported | undefined;
}

export type Locate = (rule: string, running: unknown) => Located;

function defaultExport({ program }: Scopes): AnyNode {
  for (const statement of program.body) {
    if (statement.type === "ExportDefaultDeclaration") return statement.declaration;
    if (statement.type !== "ExportNamedDeclaration" || statement.source) continue;
    const named = statement.specifiers.find(({ exported }) => "name" in exported && exported.name === "default");
    if (named) return named.local;
  }
  throw new Unsupported("the file does not make its default export itself");
}

function fieldsOfGame(machine: Machine): ReadonlyMap<string, Symbolic> {
  const node = defaultExport(machine.scopes);
  const game = machine.whileLoading(() => evaluate(machine, node));
  if (game.kind !== "game") throw new Unsupported("the default export is not plainly a game", node);
  return game.fields;
}

/** A function by itself. Any free name, even `Math`, may be a variable around it, so none has a meaning. */
function alone(running: unknown, lost: Unsupported): Located {
  const { program, node } = parseFunction(running);
  const machine = new Machine(new Scopes(program), false);
  return { machine, closure: { kind: "function", node, environment: undefined }, inFile: false, lost };
}

export async function locator(game: AnyGame, around: VariablesAround): Promise<Locate> {
  const source = game.source ?? { path: "rules.js", text: await rulesFileOf(game, around) };
  const scopes = new Scopes(await parseModule(source));
  requireStableModule(scopes);
  const machine = new Machine(scopes, true);
  return (rule, running) => {
    try {
      const closure = fieldsOfGame(machine).get(rule);
      if (closure?.kind === "function" && sameCode(closure.node, parseFunction(running).node, scopes)) {
        return { machine, closure, inFile: true };
      }
      throw new Unsupported(`the \`${rule}\` that runs is not the one that the default export is made with`);
    } catch (error) {
      if (error instanceof Unsupported) return alone(running, error);
      throw error;
    }
  };
}

/** The line of the game's file that gives the field `rule`. */
export async function lineOfRule({ source }: AnyGame, rule: string): Promise<number | undefined> {
  const program = source && (await parseModule(source).catch(() => undefined));
  const fields = program ? descendants(program).filter((node) => node.type === "Property") : [];
  return fields.find((field) => keyOf(field) === rule)?.loc?.start.line;
}
