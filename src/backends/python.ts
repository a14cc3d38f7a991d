// A law as a whole Python program. Arrows become comprehensions, and tuples are lists.

import type { Application, Scope } from "../lang/terms.js";
import type { Integer } from "../rules/integer.js";
import { PYTHON } from "./python-helpers.js";
import { alphabetOf, type Reading, readCase } from "./reading.js";
import type { Routine, Table, Unit } from "./unit.js";
import {
  atom,
  type Code,
  type Definition,
  enclosed,
  indent,
  numeral,
  type Templates,
  Writer,
  wrapped,
} from "./writer.js";

const RESERVED =
  `False None True and as assert async await break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield abs all any enumerate int len
  list max min next print range reversed sorted sum zip GRUNDY PARTS grundy tokens alice_wins alice_lead is_drawn`.split(
    /\s+/,
  );

const READING: Reading = {
  int: "read_int()",
  text: "read_text()",
  grid: "read_grid()",
  array: "read_array()",
  list: (length, item) => `[${item} for _ in range(${length})]`,
  tuple: (fields) => `[${fields.join(", ")}]`,
  zip: (arrays) => `[list(row) for row in zip(${arrays.join(", ")})]`,
};

function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

function valueOfDefinition({ code, lazy }: Definition): string {
  return lazy ? `once(lambda: ${code})` : code;
}

/** `body`, with the definitions in force. */
function within(definitions: readonly Definition[], body: Code): Code {
  return definitions.reduceRight(
    (inner, given) => atom(`(lambda ${given.name}: ${inner.text})(${valueOfDefinition(given)})`),
    body,
  );
}

class PythonWriter extends Writer {
  protected readonly templates: Templates = {
    toInt: "int($0)",
    toInts: "[int(truth) for truth in #0]",
    letters: "list($0)",
    length: "len($0)",
    field: "#0[$1]",
    at: "#0[$1]",
    sliceFrom: "#0[#1:]",
    slice: "#0[#1:#2]",
    concat: ["#0 + #1", "+"],
    joinTexts: ["#0 + #1", "+"],
    reversed: "#0[::-1]",
    range: "list(range($0))",
    rangeFrom: "list(range($0, $1))",
    digits: "digits_in_base($0, 10)",
    prefixSums: "list(accumulate($0))",
    product: "prod($0)",
    bitLength: "int.bit_length($0)",
    same: ["#0 == #1", "=="],
    count: "#0.count($1)",
    countBelow: "bisect_left($0, $1)",
    countAtMost: "bisect_right($0, $1)",
    includes: ["#1 in #0", "=="],
    hasText: ["#1 in #0", "=="],
    findText: "#0.find($1)",
    findLastText: "#0.rfind($1)",
    startsWith: "#0.startswith($1)",
    endsWith: "#0.endswith($1)",
    join: "#1.join($0)",
    "!": ["not #0", "not"],
  };

  protected isReserved(name: string): boolean {
    return RESERVED.includes(name) || PYTHON.has(name) || ["truth", "row"].includes(name);
  }

  protected helperName(op: string): string {
    return op === "index" ? "item_at" : snakeCase(op);
  }

  protected override variableName(name: string): string {
    return snakeCase(name);
  }

  protected literal(value: Integer | boolean | string): Code {
    if (typeof value === "boolean") return atom(value ? "True" : "False");
    return typeof value === "string" ? atom(JSON.stringify(value)) : numeral(String(value));
  }

  protected special(term: Application): Code | undefined {
    const { op, args } = term;
    const [first, second] = args;
    if (second?.kind === "arrow" && op !== "reduce") return this.comprehension(term, second);
    switch (op) {
      case "array":
        return atom(`[${this.list(args)}]`);
      case "&&":
      case "||":
        return this.operator(op, args, op === "&&" ? "and" : "or");
      case "?:": {
        const [test, yes, no] = args.map((arg) => enclosed(this.code(arg)));
        return { text: `${yes} if ${test} else ${no}`, binds: "loose" };
      }
      case "floorDiv":
        return this.operator("%", args, "//");
      // Python's own remainder has the sign of the divisor.
      case "%":
        return args.every((arg) => this.isNatural(arg)) ? undefined : this.call("remainder", args);
      case "**":
        return this.isNatural(second) ? undefined : this.call("power", args);
      case "index":
        return this.isNatural(second) ? this.code({ ...term, op: "at" }) : undefined;
      case "min":
      case "max":
        return first.kind === "apply" && first.op === "array" && first.args.length > 1
          ? this.call(op, first.args)
          : undefined;
      default:
        return undefined;
    }
  }

  private comprehension({ op, args }: Application, scope: Scope): Code {
    const list = enclosed(this.code(args[0]));
    return this.open(scope, ({ names, fields, definitions }) => {
      const body = enclosed(within(definitions, this.code(scope.body)));
      const finds = op === "findIndex" || op === "findLastIndex";
      const keeps = op === "filter";
      const parts = fields?.map((name) => name ?? (keeps ? this.fresh("field") : "_")).join(", ");
      const item = fields ? `[${parts}]` : (names[0] ?? (keeps ? this.fresh("item") : "_"));
      const index = names[1] ?? (finds ? this.fresh("i") : undefined);
      const source =
        op === "findLastIndex" ? `reversed(list(enumerate(${list})))` : index ? `enumerate(${list})` : list;
      const loop = `for ${index ? `${index}, ` : ""}${item} in ${source}`;
      if (finds) return atom(`next((${index} ${loop} if ${body}), -1)`);
      if (op === "map" || keeps) return atom(keeps ? `[${item} ${loop} if ${body}]` : `[${body} ${loop}]`);
      const gather = { every: "all", some: "any", countIf: "sum", leadingIf: "leading_if" }[op as string];
      return atom(`${gather}(${body} ${loop})`);
    });
  }

  protected arrow(scope: Scope): Code {
    return this.open(scope, ({ names, definitions }) => {
      const params = names.map((name, at) => name ?? "_".repeat(at + 1));
      return atom(`lambda ${params.join(", ")}: ${within(definitions, this.code(scope.body)).text}`);
    });
  }

  protected returning(value: string, test?: string): string {
    return test ? `if ${test}:\n    return ${value}` : `return ${value}`;
  }

  grundy({ values, place, parts, missing }: Table): string[] {
    if (parts) this.declare(parts.variable, "PARTS");
    const lookup = this.open(place, ({ names }) => [
      `def grundy(${names[0]}):`,
      `    place = ${this.code(place.body).text}`,
      "    if place < 0 or GRUNDY[place] < 0:",
      `        raise ValueError("${missing}")`,
      "    return GRUNDY[place]",
    ]);
    const table = ["GRUNDY = [", ...indent(wrapped(values, ", "), "    "), "]"];
    return [...(parts ? [`PARTS = ${this.code(parts.term).text}`] : []), table.join("\n"), lookup.join("\n")];
  }

  law({ scope, sorting }: Routine, name: string): string {
    const write = (names: readonly (string | undefined)[], definitions: readonly Definition[]): string[] => {
      const sorts = sorting.flatMap((term, at) => (term ? [`${names[at]} = ${this.code(term).text}`] : []));
      const shared = definitions.map((given) => `${given.name} = ${valueOfDefinition(given)}`);
      return [
        `def ${name}(${names.join(", ")}):`,
        ...indent([...sorts, ...shared, ...this.statements(scope.body)], "    "),
      ];
    };
    return this.open(scope, ({ names, definitions }) => write(names, definitions), true).join("\n");
  }

  main({ shape, judging, single, scope, draw: drawn }: Unit, name: string): string {
    const { assignments, args } = readCase(shape, judging, READING, (wanted) => this.fresh(wanted));
    const [alice, bob, draw] = [judging.words.alice, judging.words.bob, judging.words.draw].map((word) =>
      JSON.stringify(word),
    );
    const call = `${name}(${args.join(", ")})`;
    const lead = this.fresh("lead");
    const printing =
      scope.body.type.kind === "bool"
        ? [`print(${alice} if ${call} else ${drawn ? `${draw} if is_drawn(${args.join(", ")}) else ` : ""}${bob})`]
        : judging.lead
          ? [`print(${call})`]
          : [`${lead} = ${call}`, `print(${alice} if ${lead} > 0 else ${bob} if ${lead} < 0 else ${draw})`];
    const one = [...assignments.map(({ name: target, code }) => `${target} = ${code}`), ...printing];
    const loop = judging.counted ? "for _ in range(read_int()):" : "while tokens:";
    const input = "sys.stdin.buffer.read().decode()";
    const pattern = judging.layout === "braces" ? String.raw`-?\d+|[{}]` : String.raw`"(?:[^"\\]|\\.)*"|\S+`;
    const split =
      judging.layout === "braces" || alphabetOf(shape) !== ""
        ? `re.findall(r'${pattern}', ${input})`
        : `${input}.split()`;
    const body = indent(single ? one : [loop, ...indent(one, "    ")], "    ");
    return [
      "def main():",
      ...body,
      "",
      "",
      'if __name__ == "__main__":',
      `    tokens = ${split}[::-1]`,
      "    main()",
    ].join("\n");
  }
}

export function writePython(unit: Unit): string {
  const writer = new PythonWriter();
  writer.measure(unit, Infinity);
  const name = unit.scope.body.type.kind === "int" ? "alice_lead" : "alice_wins";
  const law = writer.law(unit, name);
  const rest = [
    ...(unit.draw ? [writer.law(unit.draw, "is_drawn")] : []),
    ...(unit.table ? writer.grundy(unit.table) : []),
    writer.main(unit, name),
  ];
  const needed = PYTHON.neededBy([law, ...rest].join("\n"));
  const isImport = (helper: string): boolean => /^(import|from) /.test(helper);
  const head = [...unit.comment.map((line) => `# ${line}`), ...needed.filter(isImport)].join("\n");
  return `${[head, law, ...needed.filter((helper) => !isImport(helper)), ...rest].join("\n\n\n")}\n`;
}
