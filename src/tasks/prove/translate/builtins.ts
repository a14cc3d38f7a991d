// The functions of JavaScript and of this library that rules may call.
import { abs, ceilQuotient, equal, less, max, min, quotient, remainder, sign, ZERO } from "../terms/arithmetic.js";
import { bool, FALSE, type SmtTerm } from "../terms/term.js";
import { apply } from "./expressions.js";
import { requireNative } from "./globals.js";
import { blanks, copyOf, iterate, setOf } from "./lists.js";
import type { Machine } from "./machine.js";
import { placeValue } from "./methods.js";
import { decide, exactOf, power, textOf, truncated, truthOf, unary, wholeOf } from "./operators.js";
import { boolean, describe, freeze, number, SOME_TEXT, type Symbolic, string, UNDEFINED } from "./values.js";

type Builtin = (machine: Machine, args: readonly Symbolic[]) => Symbolic;

function rounding(divide: (top: SmtTerm, bottom: SmtTerm) => SmtTerm): Builtin {
  return (machine, [value = UNDEFINED]) =>
    machine.each(value, (single) =>
      number(single.kind === "ratio" ? divide(single.top, single.bottom) : wholeOf(machine, single)),
    );
}

function extreme(pick: (a: SmtTerm, b: SmtTerm) => SmtTerm): Builtin {
  return (machine, args) => {
    if (args.length === 0) machine.refuse("this is infinite");
    return number(args.map((arg) => wholeOf(machine, arg)).reduce((a, b) => pick(a, b)));
  };
}

function arrayFrom(machine: Machine, [source = UNDEFINED, callback]: readonly Symbolic[]): Symbolic {
  const length = source.kind === "object" && source.fields.size === 1 && source.fields.get("length");
  const items = length ? blanks(machine, exactOf(machine, truncated(machine, length))) : source;
  if (!callback) return copyOf(machine, items);
  const list = machine.list();
  iterate(machine, items, (item, place) =>
    machine.push(list, apply(machine, callback, [item, placeValue(place)]), place),
  );
  return list;
}

function arrayOfLength(machine: Machine, args: readonly Symbolic[]): Symbolic {
  if (args.length !== 1) return machine.list(args);
  const length = wholeOf(machine, args[0], false);
  machine.exclude(less(length, ZERO), "the length of this array may be negative");
  return Object.assign(blanks(machine, length), { type: "holes" });
}

function move(machine: Machine, [to = UNDEFINED, details = UNDEFINED]: readonly Symbolic[]): Symbolic {
  machine.each(details, (given) => {
    if (given.kind === "undefined") return given;
    if (given.kind !== "object") machine.refuse(`the details of a move are ${describe(given)}`);
    for (const [name, value] of given.fields) {
      if (name !== "label") machine.exclude(truthOf(machine, value), `a move with \`${name}\` is not covered`);
    }
    return UNDEFINED;
  });
  return { kind: "move", to };
}

function game(machine: Machine, [fields]: readonly Symbolic[]): Symbolic {
  if (fields?.kind !== "object") machine.refuse("the fields of the game are not a plain object");
  return { kind: "game", fields: fields.fields };
}

/** A game that has the moves of another. What else it has is read from the real game. */
function derived(machine: Machine, [inner, fields]: readonly Symbolic[]): Symbolic {
  if (fields && fields.kind !== "undefined") game(machine, [fields]);
  return inner?.kind === "game" ? inner : machine.refuse("this needs a game that is made in this file");
}

const print: Builtin = (machine, args) => {
  for (const arg of args) textOf(machine, arg);
  return UNDEFINED;
};

const shape: Builtin = () => ({ kind: "skipped" });

const BUILTINS: Readonly<Record<string, Builtin>> = {
  "Math.min": extreme(min),
  "Math.max": extreme(max),
  "Math.abs": (machine, [value = UNDEFINED]) => number(abs(wholeOf(machine, value))),
  "Math.sign": (machine, [value = UNDEFINED]) => number(sign(wholeOf(machine, value))),
  "Math.floor": rounding(quotient),
  "Math.ceil": rounding(ceilQuotient),
  "Math.round": (machine, [value = UNDEFINED]) => number(wholeOf(machine, value)),
  "Math.trunc": (machine, [value = UNDEFINED]) => truncated(machine, value),
  "Math.pow": (machine, [base = UNDEFINED, exponent = UNDEFINED]) => power(machine, base, exponent),
  "Number.isInteger": (machine, [value = UNDEFINED]) =>
    boolean(
      decide(machine, value, (single) => {
        if (single.kind === "skipped") machine.refuse(`this tests ${describe(single)}`);
        return single.kind === "ratio"
          ? equal(remainder(single.top, single.bottom), ZERO)
          : bool(single.kind === "number");
      }),
    ),
  Number: (machine, [value = number(0)]) => unary(machine, "+", value),
  Boolean: (machine, [value]) => boolean(value ? truthOf(machine, value) : FALSE),
  String(machine, [value = UNDEFINED]) {
    textOf(machine, value);
    return SOME_TEXT;
  },
  Array: arrayOfLength,
  "new Array": arrayOfLength,
  "Array.of": (machine, args) => machine.list(args),
  "Array.from": arrayFrom,
  "new Set": (machine, [source = machine.list()]) => setOf(machine, source),
  "Object.freeze"(_machine, [value = UNDEFINED]) {
    freeze(value);
    return value;
  },
  "console.log": print,
  "console.error": print,
  "whowins.move": move,
  "whowins.split": (machine) => machine.refuse("a move that splits the position is not covered"),
  "whowins.opponent": (machine, [player = UNDEFINED]) =>
    machine.each(player, (single) => {
      const name = textOf(machine, single) ?? machine.refuse("this needs a player");
      return string(name === "alice" ? "bob" : "alice");
    }),
  "whowins.impartial": game,
  "whowins.partizan": game,
  "whowins.scored": game,
  "whowins.sumOf": derived,
  "whowins.misere": derived,
  "whowins.int": shape,
  "whowins.tuple": shape,
};

export function builtinMember(machine: Machine, owner: string, key: string): Symbolic {
  const name = `${owner}.${key}`;
  if (name === "Number.MAX_SAFE_INTEGER") return number(Number.MAX_SAFE_INTEGER);
  return Object.hasOwn(BUILTINS, name) ? { kind: "builtin", name } : machine.refuse(`\`${name}\` is not modelled`);
}

export function callBuiltin(machine: Machine, name: string, args: readonly Symbolic[]): Symbolic {
  if (!Object.hasOwn(BUILTINS, name)) machine.refuse(`\`${name.replace("whowins.", "")}\` is not modelled`);
  const [owner, key] = name.replace("new ", "").split(".");
  if (owner !== "whowins" && owner !== "console")
    requireNative(key ? Reflect.get(globalThis, owner) : globalThis, key ?? owner, `\`${name}\``);
  return BUILTINS[name](machine, args);
}
