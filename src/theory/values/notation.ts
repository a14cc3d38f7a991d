import { LimitError } from "../../rules/errors.js";
import { counted } from "../../rules/print.js";
import type { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import type { Form } from "./store.js";
import type { Thermographs } from "./thermograph.js";
import { Postponed } from "./trampoline.js";
import type { Uptimal, Uptimals } from "./uptimal.js";

/** A form shares its parts but its text cannot, so a small form may be too long to write. */
export const MAX_TEXT = 50_000_000;
const MAX_BARS = 4;

interface Written {
  /** Without the outer braces, where those may be left out. */
  readonly text: string;
  /** The longest run of bars outside braces. */
  readonly bars: number;
  /** It is a number, ups, a star or a tiny side by side, so after `+-` it needs parentheses. */
  readonly compound: boolean;
  readonly left: readonly Form[];
  readonly right: readonly Form[];
}

function braced({ text, bars }: Written): string {
  return bars > 0 ? `{${text}}` : text;
}

function numberBefore(number: Dyadic): string {
  return number.numerator === 0n ? "" : String(number);
}

/** `^`, `vv`, `^3`; `^<2>` for ↑², `^[2]` for ↑ + ↑². Other digits have no name. */
function upsText(digits: readonly bigint[]): string | undefined {
  if (digits.length === 0) return "";
  const last = digits[digits.length - 1];
  const [arrow, size] = last > 0n ? ["^", last] : ["v", -last];
  if (digits.length === 1) return size > 2n ? arrow + size : arrow.repeat(Number(size));
  if (size !== 1n) return undefined;
  if (digits.every((digit) => digit === last)) return `${arrow}[${digits.length}]`;
  return digits.slice(0, -1).every((digit) => digit === 0n) ? `${arrow}<${digits.length}>` : undefined;
}

export function nimberText(n: bigint | number): string {
  return n > 1 ? `*${n}` : n > 0 ? "*" : "0";
}

function named({ number, star, digits }: Uptimal): Pick<Written, "text" | "compound"> | undefined {
  const ups = upsText(digits);
  if (ups === undefined) return undefined;
  const pieces = [numberBefore(number), ups, star === 0n ? "" : nimberText(star)];
  // CGSuite writes 2 + 3·↑ as 2^3, and reads that as 8. With a plus, both it and we read it back.
  if (/^\^\d/.test(ups) && !["", "1", "-1"].includes(pieces[0])) pieces[0] += "+";
  return { text: pieces.join("") || "0", compound: pieces.filter(Boolean).length > 1 };
}

function compareUptimals(a: Uptimal, b: Uptimal): number {
  const rank = ({ number, star, digits }: Uptimal): number =>
    digits.length > 0 ? 2 : star === 0n ? 0 : number.numerator === 0n ? 1 : 2;
  const differs = a.digits.findIndex((digit, index) => index < b.digits.length && digit !== b.digits[index]);
  return (
    rank(a) - rank(b) ||
    a.number.compare(b.number) ||
    (differs >= 0 ? Number(a.digits[differs] - b.digits[differs]) : a.digits.length - b.digits.length) ||
    Number(a.star - b.star)
  );
}

/** Writes canonical forms in the notation of CGSuite. Call `write` inside `forms.run`. */
export class Notation {
  private readonly forms: Forms;
  private readonly uptimals: Uptimals;
  private readonly thermographs: Thermographs;
  private readonly known = new Map<Form, Written>();

  constructor(forms: Forms, uptimals: Uptimals, thermographs: Thermographs) {
    this.forms = forms;
    this.uptimals = uptimals;
    this.thermographs = thermographs;
  }

  write(g: Form): string {
    return braced(this.written(g));
  }

  private written(g: Form): Written {
    const known = this.known.get(g);
    if (known) return known;
    const { forms } = this;
    if (!forms.trampoline.enter()) throw new Postponed(() => this.written(g));
    const written = this.compose(g);
    forms.reserve(400 + 160 * (written.left.length + written.right.length));
    this.known.set(g, written);
    forms.trampoline.leave();
    return written;
  }

  private compose(g: Form): Written {
    const { forms } = this;
    const uptimal = this.uptimals.expansion(g);
    const name = uptimal && named(uptimal);
    if (name) return { ...name, bars: 0, left: [], right: [] };
    const [left, right] = [forms.left(g), forms.right(g)].map((side) => {
      for (const option of side) this.written(option);
      return side.toSorted((a, b) => this.compare(a, b));
    });
    const plain = { bars: 0, compound: false, left, right };
    if (g.leftStop.compare(g.rightStop.negated()) === 0 && forms.negate(g) === g) {
      const only = this.written(left[0]);
      const operand = left.length > 1 ? `{${this.list(left)}}` : only.compound ? `(${only.text})` : braced(only);
      return { ...plain, text: `+-${operand}` };
    }
    const tiny = this.tiny(g, "Tiny") ?? this.tiny(g, "Miny");
    if (tiny) return { ...plain, text: tiny, compound: true };
    const [before, after] = [left, right].map((side) =>
      side.length === 1 ? this.written(side[0]) : { text: this.list(side), bars: 0 },
    );
    const bars = Math.max(before.bars, after.bars) + 1;
    const text = join(before.text, "|".repeat(bars), after.text);
    return bars === MAX_BARS ? { ...plain, text: `{${text}}` } : { ...plain, text, bars };
  }

  private list(options: readonly Form[]): string {
    return options.map((option) => this.write(option)).reduce((text, next) => join(text, ",", next));
  }

  /** x + Tiny(G) = {x || x | x - G} where G has a positive mean, and x + Miny(G) is its mirror image. */
  private tiny(g: Form, name: "Tiny" | "Miny"): string | undefined {
    const { forms } = this;
    const sides = (form: Form): [Form, Form] | undefined => {
      if (form.compact || forms.left(form).length > 1 || forms.right(form).length > 1) return undefined;
      const [left, right] = [forms.left(form)[0], forms.right(form)[0]];
      return name === "Tiny" ? [left, right] : [right, left];
    };
    const [number, threat] = sides(g) ?? [];
    const [answer, follow] = (threat && sides(threat)) ?? [];
    if (!number?.isNumber || answer !== number || !follow) return undefined;
    const gain = forms.add(follow, forms.negate(number));
    const size = name === "Tiny" ? forms.negate(gain) : gain;
    if (this.thermographs.of(size).mean.numerator <= 0n) return undefined;
    return `${numberBefore(number.leftStop)}${name}(${this.write(size)})`;
  }

  /** The order of options: numbers, nimbers, other uptimals, then the rest by their own Left and Right options. */
  private compare(first: Form, second: Form): number {
    for (let [g, h] = [first, second]; ; ) {
      this.forms.trampoline.tick();
      const [a, b] = [this.uptimals.expansion(g), this.uptimals.expansion(h)];
      if (a || b) return a && b ? compareUptimals(a, b) : a ? -1 : 1;
      const [p, q] = [this.written(g), this.written(h)];
      const side = firstDifference(p.left, q.left) < 0 ? "right" : "left";
      const index = firstDifference(p[side], q[side]);
      if (index < 0 || index === p[side].length || index === q[side].length) return p[side].length - q[side].length;
      [g, h] = [p[side][index], q[side][index]];
    }
  }
}

function firstDifference(a: readonly Form[], b: readonly Form[]): number {
  const index = a.findIndex((form, at) => form !== b[at]);
  return index < 0 && a.length < b.length ? a.length : index;
}

/** Joined strings share their pieces until they are read, so the length is known before the memory is spent. */
function join(before: string, between: string, after: string): string {
  if (before.length + after.length <= MAX_TEXT) return before + between + after;
  throw new LimitError("size", `the canonical form is longer than ${counted(MAX_TEXT, "character")}`);
}
