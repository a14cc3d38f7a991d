import { InputError, type Integer, parseInteger } from "whowins";

const ARRAY = /(?:([xy]) *[=:] *)?(?:\{([^{}]*)\}|(?<=[=:] *)\[([^[\]]*)\])/gi;

/** `{3,4} {3,5}` is the array of x, then the array of y. Named, they may come in either order: `y=[3,5] x=[3,4]`. */
export function parse(typed: string): Integer[][] | undefined {
  const isJson = /^\{\s*"[xy]"\s*:\s*\[.*\}$/s.test(typed);
  const inBrackets = /^[([{]\s*\{[^{}]*\}[\s,]*\{[^{}]*\}\s*[)\]}]$/.test(typed) && !/[=:]/.test(typed);
  if (inBrackets && !typed.startsWith("(")) {
    throw new InputError("this may be two arrays or two queens: drop the outer brackets, or write (3,3) (4,5)");
  }
  const text = (isJson || inBrackets ? typed.slice(1, -1).replaceAll('"', "") : typed).replace(/\s+/g, " ");
  const arrays = [...text.matchAll(ARRAY)];
  if (arrays.length === 0 || !/^[\s,;]*$/.test(text.replace(ARRAY, ""))) return undefined;
  if (arrays.some((array) => /[=:]/.test(array[2] ?? ""))) return undefined;
  if (arrays.length !== 2) {
    const fault = arrays.length === 1 ? "one array is missing" : `there are ${arrays.length} arrays`;
    throw new InputError(`${fault}: give the array of x, then the array of y, or pairs such as (3,3) (4,5)`);
  }
  const [first, second] = arrays.map((array, at) => array[1]?.toLowerCase() ?? "xy"[at]);
  if (first === second) throw new InputError(`both arrays are ${first}; give one of x and one of y`);
  const [xs, ys] = (first === "x" ? arrays : arrays.toReversed()).map((array, at) => {
    const items = (array[2] ?? array[3]).trim().replace(/,$/, "").trimEnd();
    const words = items === "" ? [] : items.split(/ ?, ?| /);
    return words.map((word, index) => parseInteger(word, `item ${index + 1} of ${"xy"[at]}`));
  });
  if (xs.length !== ys.length) {
    throw new InputError(`the arrays must have the same length, but x has ${xs.length} and y has ${ys.length}`);
  }
  return xs.map((x, index) => [x, ys[index]]);
}
