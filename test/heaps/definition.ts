import { heapGame } from "../../src/games/heap-games.js";
import { isSplit } from "../../src/rules/options.js";

export const rulesOf = (name) => heapGame(name).rules.heap;

/** G(0) to G(to) as the mex of the game's own `moves`. */
export function valuesByDefinition(name, to) {
  const { moves } = heapGame(name).rules;
  const values = [];
  const seenAt = [];
  for (let heap = 0; heap <= to; heap++) {
    for (const option of moves(heap, "alice")) {
      seenAt[isSplit(option) ? values[option.parts[0]] ^ values[option.parts[1]] : values[option]] = heap;
    }
    let mex = 0;
    while (seenAt[mex] === heap) mex++;
    values.push(mex);
  }
  return values;
}

export const listed = (values, to) => Array.from({ length: to + 1 }, (_, heap) => values.at(heap));

/** `start`, continued up to G(to) by the definition. It makes no object for a move, so it reaches further. */
export function continued(heap, start, to) {
  const digits = heap.kind === "grundy" ? [4] : (heap.digits ?? []).slice();
  for (const take of heap.takes ?? []) digits[take] = 3;
  const unequal = heap.kind === "grundy" ? 1 : 0;
  const values = new Int32Array(to + 1);
  const seenAt = new Int32Array(2 ** 17 + 1);
  values.set(start);
  for (let size = start.length; size <= to; size++) {
    for (let take = 0; take < digits.length && take <= size; take++) {
      const rest = size - take;
      if (digits[take] & (rest === 0 ? 1 : 2)) seenAt[values[rest]] = size;
      if (!(digits[take] & 4)) continue;
      for (let part = 1; 2 * part + unequal <= rest; part++) seenAt[values[part] ^ values[rest - part]] = size;
    }
    while (seenAt[values[size]] === size) values[size]++;
  }
  return [...values];
}
