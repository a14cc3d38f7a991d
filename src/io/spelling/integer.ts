import { InputError } from "../../rules/errors.js";
import { type Integer, narrow } from "../../rules/integer.js";
import { counted, inspect } from "../../rules/print.js";

export const MAX_DIGITS = 100_000;

const PLAIN = /^\d{1,15}$/;
const DECIMAL = /^(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i;
const POWER = /^(?:(\d+)[*×·])?(\d+)(?:\^|\*\*)(\d+)$/;
const NOT_WHOLE = "not a whole number";
const TOO_LONG = `which has more than the ${counted(MAX_DIGITS, "digit")} that a number may have`;

function decimal(whole: string, fraction = "", exponent?: string): bigint | string {
  if (exponent === undefined && fraction === "000") return "where the point may part thousands; write plain digits";
  const digits = whole + fraction;
  const shift = Number(exponent ?? 0) - fraction.length;
  if (digits.length + Math.max(shift, 0) > MAX_DIGITS) return TOO_LONG;
  if (shift >= 0) return BigInt(digits) * 10n ** BigInt(shift);
  return /[1-9]/.test(digits.slice(shift)) ? NOT_WHOLE : BigInt(digits.slice(0, shift));
}

function power(factor: string | undefined, base: string, exponent: string): bigint | string {
  const log10 = (digits: string): number => (digits.length > 300 ? digits.length : Math.log10(Number(digits) || 1));
  const fits = exponent.length < 16 && log10(factor ?? "1") + log10(base) * Number(exponent) < MAX_DIGITS;
  if (!fits) return TOO_LONG;
  return BigInt(factor ?? 1) * BigInt(base) ** BigInt(exponent);
}

function magnitude(word: string): bigint | string {
  if (word.length > 2 * MAX_DIGITS) return /^[\d_]+$/.test(word) ? TOO_LONG : NOT_WHOLE;
  const digits = word.replace(/(?<=\d)_(?=\d)/g, "");
  const asDecimal = DECIMAL.exec(digits);
  if (asDecimal) return decimal(asDecimal[1], asDecimal[2], asDecimal[3]);
  const asPower = POWER.exec(digits);
  if (asPower) return power(asPower[1], asPower[2], asPower[3]);
  return /^\d+(\^\d+){2,}$/.test(digits) ? "a tower of powers; a number may have one power" : NOT_WHOLE;
}

/** The integer that `word` spells, or what is wrong with it, in words that follow its name: `is "1.5", not a …`. */
export function spellInteger(word: string): Integer | string {
  if (PLAIN.test(word)) return Number(word);
  const value = magnitude(word.replace(/^[-+−–]/, ""));
  if (typeof value === "string") return `is ${inspect(word)}, ${value}`;
  return narrow(/^[-−–]/.test(word) ? -value : value);
}

/** The exact value of `7`, `-3`, `1e18`, `10^18` or `1_000`. Other text is an InputError that speaks of `name`. */
export function parseInteger(text: string, name = "the number"): Integer {
  const value = spellInteger(text.trim());
  if (typeof value === "string") throw new InputError(`${name} ${value}`);
  return value;
}
