// The methods of text and of numbers, and regular expressions.

import { constantOf, field, literal, ONE, op, ZERO } from "../form/build.js";
import { type Expr, LETTER, TEXT } from "../form/form.js";
import { Unsupported } from "../syntax.js";
import { fromEnd } from "./arrays.js";
import { choose, collect, newList, once, relisted } from "./convert.js";
import { type Site, Slot, scalarKind } from "./kinds.js";
import type { Builtin, Pattern, Scalar, Value } from "./meanings.js";
import { isUndefined, type Methods, refuseMore, type Use, wholeArgument } from "./methods.js";
import { textOf, wholeOf } from "./operators.js";
import type { Reader } from "./reader.js";
import { streamOf } from "./streams.js";
import { NULL, optional, scalar, tupleOf } from "./values.js";

/** What means the same in the regular expressions of JavaScript, C++ and Python. */
const PORTABLE =
  /^(?:\\[dw1-9]|\\[^\w\s]|\[\^?(?:\\[dw]|\\[^\w\s]|[ !-Z^-~])+\]|\((?:\?[:=!])?(?!\?)|\{\d+(?:,\d*)?\}|[ -')-Z^-z|~])+$/;

export function patternOf(source: string, flags: string): Pattern {
  if (/^g?$/.test(flags) && PORTABLE.test(source)) return { is: "pattern", source, flags };
  throw new Unsupported(
    "this regular expression is not compiled. Keep to letters, classes, groups, counts and look-ahead, with no flag but g",
  );
}

/** `text[index]`. */
export function letterOf(text: Expr, index: Expr): Value {
  if (text.type.kind === "letter")
    return optional(op("==", index, ZERO), scalar(op("given", op("==", index, ZERO), text)), true);
  return optional(op("inRange", text, index), scalar(op("index", text, index)), true);
}

function wordOf({ reader, args }: Use<Expr>, at = 0): Expr {
  if (args[at]?.is === "pattern")
    throw new Unsupported("this method is compiled with plain text. Use match() or replace() for a regular expression");
  return textOf(reader, args[at]);
}

/** The helper of the prelude that has this name, on the text and the arguments. */
function helper(name: string, ...rest: ((use: Use<Expr>) => Expr)[]): (use: Use<Expr>) => Value {
  return (use) => use.reader.helper(name, [use.self, ...rest.map((argument) => argument(use))].map(scalar), use.site);
}

const place =
  (at: number, otherwise = ZERO) =>
  (use: Use<Expr>): Expr =>
    wholeArgument(use, at, otherwise);
const END = literal(2 ** 31 - 1);

function found(use: Use<Expr>): Expr {
  return op(
    "find",
    use.self,
    wordOf(use),
    op("min", op("max", wholeArgument(use, 1, ZERO), ZERO), use.args[1] ? op("length", use.self) : ZERO),
  );
}

function padded(use: Use<Expr>): Expr {
  const { reader, self, args, site } = use;
  const missing = op("-", wholeArgument(use, 0, ZERO), op("length", self));
  return (
    reader.helper("padding", [scalar(args[1] ? wordOf(use, 1) : literal(" ", TEXT)), scalar(missing)], site) as Scalar
  ).expr;
}

/** A function from a text and a place to the start and the end of the next match. */
function finder(reader: Reader, wanted: Value): Builtin {
  const word = wanted.is === "pattern" ? literal(wanted.source, TEXT) : once(reader, textOf(reader, wanted), "word");
  const call = (args: readonly Value[]): Value => {
    const [text, from] = args.map((arg) => (arg as Scalar).expr);
    const match = once(reader, op(wanted.is === "pattern" ? "match" : "find", text, word, from), "match");
    return tupleOf(
      (wanted.is === "pattern" ? [field(match, 0), field(match, 1)] : [match, op("+", match, op("length", word))]).map(
        scalar,
      ),
    );
  };
  return { is: "builtin", name: "find", call };
}

function firstMatch(pattern: Value, text: Expr): Expr {
  if (pattern.is !== "pattern")
    throw new Unsupported("this method is compiled with a regular expression, such as /ab+/");
  return op("match", text, literal(pattern.source, TEXT), ZERO);
}

function replaced(use: Use<Expr>, all: boolean): Value {
  const { reader, self, args, site } = use;
  const [wanted, given] = args;
  let replace = given;
  if (given.is === "closure") {
    if (given.node.params.length > 1)
      throw new Unsupported("the function of replace() is compiled with the match as its only parameter");
  } else {
    const text = once(reader, wordOf(use, 1), "replacement");
    const known = constantOf(text);
    if (String(known).includes("$"))
      throw new Unsupported("a $ in the replacement is not compiled. Give a function of the match");
    const plain =
      known === undefined ? op("given", op("<", op("find", text, literal("$", TEXT), ZERO), ZERO), text) : text;
    replace = { is: "builtin", name: "replacement", call: () => scalar(plain) };
  }
  const everywhere = all || (wanted.is === "pattern" && wanted.flags === "g");
  return reader.helper(
    everywhere ? "replaceAll" : "replaceFirst",
    [scalar(self), finder(reader, wanted), replace],
    site,
  );
}

function textsIn(reader: Reader, expr: Expr, site: Site): Value {
  const words = newList(new Slot(scalarKind(TEXT)), expr);
  reader.inference.widen(site.slot, words.item.kind);
  return relisted(reader, words, site.slot);
}

export const TEXT_METHODS: Methods<Expr> = {
  at: (use) => letterOf(use.self, fromEnd(use.reader, wholeArgument(use, 0, ZERO), op("length", use.self))),
  charAt(use) {
    const index = once(use.reader, wholeArgument(use, 0, ZERO));
    return scalar(op("?:", op("<", index, ZERO), literal(""), op("slice", use.self, index, op("+", index, ONE))));
  },
  charCodeAt({ self, ...use }) {
    const index = wholeArgument({ ...use, self }, 0, ZERO);
    const isLetter = self.kind === "op" && self.op === "toText" && constantOf(index) === 0;
    const known = constantOf(self);
    return scalar(
      op(
        "code",
        isLetter
          ? self.args[0]
          : typeof known === "string" && known.length === 1 && constantOf(index) === 0
            ? literal(known, LETTER)
            : op("index", self, index),
      ),
    );
  },
  slice: (use) =>
    scalar(
      op(
        "slice",
        use.self,
        wholeArgument(use, 0, ZERO),
        ...(isUndefined(use.args[1]) ? [] : [wholeArgument(use, 1, END)]),
      ),
    ),
  substring: helper("substring", place(0), place(1, END)),
  indexOf: (use) => scalar(found(use)),
  includes: (use) => scalar(op(">=", found(use), ZERO)),
  lastIndexOf: helper("lastIndexOf", wordOf, place(1, END)),
  startsWith: helper("startsWith", wordOf, place(1)),
  endsWith: helper("endsWith", wordOf, place(1, END)),
  repeat: helper("repeat", place(0)),
  toUpperCase: helper("upperCase"),
  toLowerCase: helper("lowerCase"),
  padStart: (use) => scalar(op("concat", padded(use), use.self)),
  padEnd: (use) => scalar(op("concat", use.self, padded(use))),
  concat: (use) => scalar(use.args.reduce((text, _, at) => op("concat", text, wordOf(use, at)), use.self)),
  toString: ({ self }: Use<Expr>) => scalar(self),
  split(use) {
    const { reader, self, site } = use;
    refuseMore(use, 1);
    const between = wordOf(use);
    if (constantOf(between) === "") return collect(reader, streamOf(reader, scalar(self), site));
    return textsIn(
      reader,
      op("split", self, constantOf(between) ? between : op("given", op("!=", between, literal("")), between)),
      site,
    );
  },
  replace: (use) => replaced(use, false),
  replaceAll: (use) => replaced(use, true),
  search: ({ self, args }) => scalar(field(firstMatch(args[0], self), 0)),
  match({ reader, self, args: [pattern], site }) {
    const text = once(reader, self, "text");
    const first = once(reader, firstMatch(pattern, text), "match");
    const { flags, source } = pattern as Pattern;
    if (flags === "" && /\((?!\?)/.test(source))
      throw new Unsupported("the groups of a match are not compiled. Write (?:…), and slice the text");
    const matches = (): Value =>
      flags === "g"
        ? reader.helper("matches", [scalar(text), finder(reader, pattern)], site)
        : tupleOf([scalar(op("slice", text, field(first, 0), field(first, 1)))], site);
    return choose(reader, op(">=", field(first, 0), ZERO), matches, () => NULL);
  },
};

export const PATTERN_METHODS: Methods<Pattern> = {
  test({ reader, self, args }) {
    if (self.flags === "g")
      throw new Unsupported("with the flag g, test() goes on from its last match. Leave the flag out");
    return scalar(op(">=", field(firstMatch(self, textOf(reader, args[0])), 0), ZERO));
  },
};

export const NUMBER_METHODS: Methods<Scalar> = {
  toString: ({ reader, self, args, site }: Use<Scalar>) =>
    isUndefined(args[0])
      ? scalar(textOf(reader, self))
      : reader.helper(
          "inBase",
          [self, args[0]].map((number) => scalar(wholeOf(number))),
          site,
        ),
};
