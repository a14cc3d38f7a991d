// Chooses how each field of a state is kept, as a contestant would: out of the key, as two indices, as a mask, or as it is.

import { call, isVariable, op, ref, ZERO, zeroOf } from "../form/build.js";
import { dropDeadCode } from "../form/dead-code.js";
import { type Expr, INT, isShared, newGlobal, type Routine, type Type, type Variable } from "../form/form.js";
import { copies } from "../form/program.js";
import { rewritten } from "../form/walk.js";
import { sortedSource } from "../law-source.js";
import { FUNCTIONS_OF_LAWS } from "../prelude/functions.js";
import { readScript } from "../reader/reading.js";
import { type Field, fieldsOfShape, type Play, type TypedRules } from "../reader/rules.js";
import { Casts, Script } from "../reader/script.js";
import { joinNames } from "../reader/values.js";
import { Unsupported } from "../syntax.js";
import { type Adjacency, withAdjacencyKept } from "./adjacency.js";
import { type Scheme, withNumbers } from "./derived.js";
import { withAllFirst, withBuffers, withoutCollecting, withSorted } from "./options.js";
import { fixed, type Masking, masked, sliced } from "./schemes.js";

/** `given` holds the field's value at the start of play. Of a slice, an end that never moves is left out of the key. */
export type Keeping = { readonly field: Field } & (
  | { readonly how: "plain" }
  | { readonly how: "fixed"; readonly given: Variable }
  | { readonly how: "slice"; readonly given: Variable; readonly from: boolean; readonly to: boolean }
  | { readonly how: "mask"; readonly given: Variable; readonly twins: Variable; readonly masking: Masking }
);

/** Play on keys. `keeping` has an entry for each field of the state itself. */
export interface Layout extends Play {
  readonly keeping: readonly Keeping[];
  readonly adjacencies: readonly Adjacency[];
}

export interface Choices {
  /** What may leave the key. Nothing does where the table must hold the states of several openings. */
  readonly fixing: "nothing" | "lists" | "all";
  /** By field: whether its list is short enough for a mask. */
  readonly short: readonly boolean[];
}

const RULES = ["moves", "goal", "ending", "payoff", "parts", "canonical"] as const;

function routinesOf(play: Play): Routine[] {
  return RULES.flatMap((name) => play[name] ?? []);
}

/** `play` with each rule changed. Undefined if one cannot be. */
function changed(play: Play, change: (routine: Routine) => Routine | undefined): Play | undefined {
  const entries = RULES.flatMap((name) => (play[name] ? [[name, change(play[name])]] : []));
  return entries.every(([, routine]) => routine) ? { ...play, ...Object.fromEntries(entries) } : undefined;
}

function generators(play: Play, change: (routine: Routine) => Routine): Play {
  return changed(play, (routine) => (routine.generator ? change(routine) : routine)) as Play;
}

function tidied(play: Play): Play {
  const own = copies(routinesOf(play));
  dropDeadCode(own);
  return changed(play, () => own.shift()) as Play;
}

function attempt(play: Play, place: number, scheme: Scheme): Play | undefined {
  const numbers = scheme.names(play.fields[place].name).map((name) => ({ name, type: INT }));
  const rules = changed(play, (routine) => withNumbers(routine, place, scheme));
  return rules && tidied({ ...rules, fields: play.fields.toSpliced(place, 1, ...numbers) });
}

export function holdsMap(type: Type): boolean {
  return type.kind === "tuple"
    ? type.fields.some(holdsMap)
    : type.kind === "list"
      ? holdsMap(type.item)
      : type.kind === "map";
}

function sorting(play: Play, place: number, { rules, fields }: TypedRules): Play {
  const shape = rules.start ? undefined : fieldsOfShape(rules.position)[place].shape;
  const source = shape && sortedSource(shape, "items");
  if (!source) return play;
  const casts = new Casts();
  const text = `function inOrder(items) { return ${casts.to(fields[place].type, source)}; }`;
  const [sorter] =
    source === "sorted(items)"
      ? []
      : readScript(new Script(text, casts.externals, FUNCTIONS_OF_LAWS), { inOrder: [fields[place].type] });
  return generators(play, (routine) => withSorted(routine, place, sorter && ((list): Expr => call(sorter, [list]))));
}

function kept(play: Play, place: number, { fixing, short }: Choices): [Play, Keeping] | undefined {
  const field = play.fields[place];
  const isLong = isShared(field.type) || field.type.kind === "text";
  if (!holdsMap(field.type) && (fixing === "nothing" || (fixing === "lists" && !isLong))) return undefined;
  const global = (name: string): Variable => newGlobal(name, zeroOf(field.type), true);
  const same = global(field.name);
  const unchanged = attempt(play, place, fixed(ref(same)));
  if (unchanged) return [unchanged, { field, how: "fixed", given: same }];
  if (holdsMap(field.type))
    throw new Unsupported(`the dictionary in ${field.name} changes in play. Keep it as an array`);
  if (!isLong) return undefined;
  const given = global(joinNames("whole", field.name));
  const slice = attempt(play, place, sliced(ref(given)));
  if (slice) {
    const open = attempt(slice, place + 1, fixed(op("length", ref(given))));
    const closed = open ? undefined : attempt(slice, place, fixed(ZERO));
    return [open ?? closed ?? slice, { field, how: "slice", given, from: !closed, to: !open }];
  }
  const masking = field.type.kind === "list" && short[place] ? masked(ref(given)) : undefined;
  const mask = masking && attempt(play, place, masking);
  if (!mask) return undefined;
  const twins = newGlobal(joinNames(field.name, "twins"), ZERO, true);
  const firstTwins = (routine: Routine): Routine => ({
    ...routine,
    body: rewritten(routine.body, (stmt) =>
      stmt.kind === "yield" && !isVariable(stmt.values[place], routine.params[place])
        ? { ...stmt, values: stmt.values.with(place, call(masking.withFirstTwins, [stmt.values[place], ref(twins)])) }
        : stmt,
    ),
  });
  return [generators(mask, firstTwins), { field, how: "mask", given, twins, masking }];
}

export function layOut(typed: TypedRules, choices: Choices): Layout {
  let play = tidied(generators(tidied(typed), withoutCollecting));
  const keeping: Keeping[] = [];
  // From the last, so that the places of the others stay.
  for (let place = typed.fields.length - 1; place >= 0; place--) {
    const found = kept(play, place, choices);
    play = found?.[0] ?? sorting(play, place, typed);
    keeping.unshift(found?.[1] ?? { field: typed.fields[place], how: "plain" });
  }
  const adjacencies: Adjacency[] = [];
  const [rules, given] = [routinesOf(play), keeping.flatMap((own) => (own.how === "fixed" ? [own.given] : []))];
  play = changed(play, (routine) => withAdjacencyKept(routine, rules, given, adjacencies)) as Play;
  return { ...generators(play, (routine) => withBuffers(withAllFirst(routine))), keeping, adjacencies };
}
