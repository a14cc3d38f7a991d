// Puts a search together: the rules as laid out, a solver, and the functions that lead from a state to its key and back.
import { ref } from "../form/build.js";
import { INT, type Integers, newVariable, type Routine, type Stmt, type Type } from "../form/form.js";
import { exprsIn, variablesIn } from "../form/walk.js";
import { FUNCTIONS_OF_LAWS } from "../prelude/functions.js";
import { readScript } from "../reader/reading.js";
import { fieldsOfShape, type Play, type TypedRules } from "../reader/rules.js";
import { Casts, type External, Script } from "../reader/script.js";
import { Unsupported } from "../syntax.js";
import { type Choices, holdsMap, type Keeping, type Layout, layOut } from "./layout.js";
import { LONGEST_MASK } from "./schemes.js";
import { type Method, solverSource } from "./solvers.js";
import { listed, namesFor, reduced, rulesOf, together, typeOfPart } from "./wrappers.js";

export interface Plan extends Choices {
  readonly method: Method;
  /** Whether a state is all the parts of a sum together. */
  readonly isWhole: boolean;
  /** It is compiled in half the time, and runs more slowly. */
  readonly isDraft?: boolean;
}

/** Numbers that no move changes stay in the key while all states fit in this many cells. All cases then share one table. */
export const SMALL_BOX = 2 ** 24;

export function fallsApart({ details, parts }: Play): boolean {
  return details.includes("more") || parts !== undefined;
}

/** Sprague-Grundy theory also needs play without cycles. */
export function hasGrundyValues({ rules, details }: TypedRules): boolean {
  return rules.kind === "impartial" && !rules.misere && !details.includes("again");
}

export function integersOf({ rules }: TypedRules): Integers {
  const isLarge = (shape: TypedRules["rules"]["position"]): boolean =>
    shape.kind === "int"
      ? [shape.min, shape.max].some((bound) => typeof bound === "bigint")
      : "item" in shape && fieldsOfShape(shape.item).some((inner) => isLarge(inner.shape));
  return fieldsOfShape(rules.position).some(({ shape }) => isLarge(shape)) ? "large rules" : "rules";
}

/** A search in the making. Its source speaks of a state by `state`, the names of the fields. */
export class Search {
  readonly layout: Layout;
  readonly plan: Plan;
  readonly state: readonly string[];
  /** The types that `enter` takes, before whether Alice is to move. */
  readonly types: readonly Type[];
  readonly casts = new Casts();
  readonly externals: Record<string, External | undefined> = {};
  private readonly typed: TypedRules;

  constructor(typed: TypedRules, plan: Plan) {
    this.typed = typed;
    this.plan = plan;
    this.layout = layOut(typed, plan.isWhole ? { ...plan, fixing: "nothing" } : plan);
    if (plan.isWhole && this.layout.keeping.some(({ how }) => how !== "plain"))
      throw new Unsupported("a dictionary in a part of a sum is not compiled. Keep it as an array");
    this.state = plan.isWhole ? ["parts"] : namesFor(typed.fields);
    this.types = plan.isWhole ? [{ kind: "list", item: typeOfPart(typed) }] : typed.fields.map(({ type }) => type);
    const { adjacencies } = this.layout;
    const body = adjacencies.map((own): Stmt => ({ kind: "assign", ...own }));
    this.externals.adjacent = adjacencies[0]?.variable;
    this.externals.listNeighbours = {
      name: "listNeighbours",
      comment: [],
      generator: false,
      params: [],
      results: [],
      body,
      effects: true,
    };
    for (const [at, keeping] of this.layout.keeping.entries()) {
      if (keeping.how !== "plain") this.externals[`given${at}`] = keeping.given;
      if (keeping.how !== "mask") continue;
      const mask = newVariable("mask", INT);
      const body = [{ kind: "return", values: [keeping.masking.value([ref(mask)])] } as const];
      const items: Routine = {
        name: "itemsOf",
        comment: [],
        generator: false,
        params: [mask],
        results: [keeping.field.type],
        body,
        effects: false,
      };
      Object.assign(this.externals, {
        [`twins${at}`]: keeping.twins,
        [`twinsIn${at}`]: keeping.masking.twinsIn,
        [`items${at}`]: items,
      });
    }
  }

  /** Source for the fields of the state whose key is `key`. */
  fieldsFrom(key: readonly string[]): string[] {
    const rest = key.toReversed();
    const next = (): string => rest.pop() as string;
    return this.layout.keeping.map((keeping, at) => {
      if (keeping.how === "slice")
        return `given${at}.slice(${keeping.from ? next() : 0}${keeping.to ? `, ${next()}` : ""})`;
      return keeping.how === "plain" ? next() : keeping.how === "mask" ? `items${at}(${next()})` : `given${at}`;
    });
  }

  /** Source for the key of `state` when play starts there. */
  get openingKey(): string[] {
    const keyOf = (keeping: Keeping, name: string): string[] => {
      if (keeping.how === "slice") return [...(keeping.from ? ["0"] : []), ...(keeping.to ? [`${name}.length`] : [])];
      return keeping.how === "mask"
        ? [`(1 << $promised(${name}.length, ${LONGEST_MASK})) - 1`]
        : keeping.how === "plain"
          ? [name]
          : [];
    };
    return this.plan.isWhole
      ? [...this.state]
      : this.layout.keeping.flatMap((keeping, at) => keyOf(keeping, this.state[at]));
  }

  /** Source that makes `state` the opening. The table lasts for as long as what is not in its keys stays the same. */
  get entering(): string {
    const outside = this.layout.keeping.flatMap((keeping, at) =>
      keeping.how === "plain" ? [] : [{ keeping, at, name: this.state[at] }],
    );
    if (outside.length === 0) return "";
    const same = outside.map(({ keeping, at, name }) =>
      holdsMap(keeping.field.type) ? "false" : `$equal(${name}, given${at})`,
    );
    const sets = outside.map(
      ({ keeping, at, name }) =>
        `given${at} = ${name};${keeping.how === "mask" ? ` twins${at} = twinsIn${at}(${name});` : ""}`,
    );
    if (this.layout.adjacencies.length > 0) {
      same.push("adjacent.length > 0");
      sets.push("listNeighbours();");
    }
    return `// The table serves as long as all that is left out of its keys stays the same.\n  if (!(${same.join(" && ")})) { ${sets.join(" ")} forget(); }`;
  }

  get isSided(): boolean {
    const { moves, ending, payoff } = this.layout;
    return (
      this.typed.rules.kind !== "impartial" &&
      ((ending ?? payoff) !== undefined ||
        variablesIn(exprsIn(moves.body)).includes(moves.params[moves.params.length - 1]))
    );
  }

  /** The routines `entries` of `source`, which may call the solver. It plays by `moves` in place of the rules' own. */
  read(
    source: string,
    entries: Record<string, readonly Type[]>,
    options: { limit: bigint; pauses: boolean; moves?: Routine },
  ): Routine[] {
    const own = reduced({ ...this.layout, moves: options.moves ?? this.layout.moves });
    const play = this.plan.isWhole ? together(own) : own;
    const solver = solverSource({
      ...options,
      play,
      method: this.plan.method,
      isDraft: this.plan.isDraft === true,
      misere: this.typed.rules.misere === true,
      isSided: this.isSided,
    });
    const script = new Script(
      `${solver}\n\n${source.replace(/\n +(?=\n)/g, "")}`,
      { ...rulesOf(play), start: this.typed.start, ...this.externals, ...this.casts.externals },
      FUNCTIONS_OF_LAWS,
    );
    return readScript(script, entries);
  }

  /** The arguments of `solve` for a key. */
  asked(key: readonly string[], aliceMoves: string): string {
    return listed(key, this.isSided && aliceMoves);
  }
}
