// Keeps each piece in its place. The engine sorts multisets and closes up rows, so a picture draws a layout instead:
// a position in the order on the screen, with null where a card or a pile has gone.
import { sameData } from "../../../src/rules/data.js";
import { normalize } from "../../../src/rules/positions.js";
import { toJson } from "../../../src/rules/print.js";
import { isList, type ListShape, type Shape } from "../../../src/rules/shapes.js";
import { hasOwnPicture } from "./scene.js";

type Items = readonly unknown[];

/** Several fields may each be changed in several places, and the ways multiply. */
const MAX_WAYS = 64;

/** The position that a layout shows. */
export function withoutGaps(layout: unknown): unknown {
  return Array.isArray(layout) ? layout.filter((item) => item !== null).map(withoutGaps) : layout;
}

function product(choices: readonly Items[]): Items[] {
  return choices.reduce<Items[]>(
    (rows, items) => rows.flatMap((row) => items.map((item) => [...row, item])).slice(0, MAX_WAYS),
    [[]],
  );
}

const placesIn = (layout: Items): number[] => [...layout.keys()].filter((place) => layout[place] !== null);

/** A number leaves a gap. Anything larger is closed up. */
function closed({ item }: ListShape, layout: Items): Items {
  return item.kind === "int" && !item.role ? layout : layout.filter((piece) => piece !== null);
}

/** Where one item changes, any of its equals may be the one. Where several do, they are paired in order. */
function inMultiset(shape: ListShape, layout: Items, to: Items): Items[] {
  const keyOf = (item: unknown): string => toJson(normalize(shape.item, withoutGaps(item)));
  const keys = layout.map((item) => (item === null ? undefined : keyOf(item)));
  const unmatched = new Map<string | undefined, number[]>();
  for (const place of placesIn(layout)) unmatched.set(keys[place], [...(unmatched.get(keys[place]) ?? []), place]);
  const fresh = to.filter((item) => unmatched.get(keyOf(item))?.pop() === undefined);
  const changed = [...unmatched.values()].flat().sort((a, b) => a - b);
  if (changed.length === 1) {
    return placesIn(layout)
      .filter((place) => keys[place] === keys[changed[0]])
      .flatMap((place) =>
        fresh.length === 1
          ? layoutsAfter(shape.item, layout[place], fresh[0]).map((item) => layout.with(place, item))
          : [closed(shape, layout.toSpliced(place, 1, ...(fresh.length > 0 ? fresh : [null])))],
      );
  }
  const paired = layout.map((item, place) => (changed.includes(place) ? (fresh.shift() ?? null) : item));
  return [closed(shape, [...paired, ...fresh])];
}

/** The stretches whose removal makes `to` of `from`. If one is at an end, those within are left out. */
function stretchesGone(from: Items, to: Items): number[][] {
  const length = from.length - to.length;
  const starts = [...to.keys(), to.length].filter((start) => sameData(from.toSpliced(start, length), to));
  const atEnds = starts.filter((start) => start === 0 || start === to.length);
  return (atEnds.length > 0 ? atEnds : starts).map((start) => Array.from({ length }, (_, at) => start + at));
}

function inRow(shape: ListShape, layout: Items, to: Items, gone: readonly string[], path: string): Items[] {
  const places = placesIn(layout);
  function filled(items: Items, taken: readonly number[]): Items {
    const kept = places.filter((_, index) => !taken.includes(index));
    return closed(
      shape,
      layout.map((_, place) => items[kept.indexOf(place)] ?? null),
    );
  }
  if (to.length === places.length) {
    const items = places.map((place, index) => layoutsAfter(shape.item, layout[place], to[index]));
    return product(items).map((row) => filled(row, []));
  }
  if (to.length > places.length) return [to];
  const known = [...places.keys()].filter((index) => gone.includes(`${path}/${index}`));
  const ways = known.length === places.length - to.length ? [known] : stretchesGone(withoutGaps(layout) as Items, to);
  return ways.length > 0 ? ways.map((taken) => filled(to, taken)) : [to];
}

/** Each layout that the position `to` may have after `layout`. `gone` is what the rules showed of the move. */
export function layoutsAfter(
  shape: Shape,
  layout: unknown,
  to: unknown,
  gone: readonly string[] = [],
  path = "",
): Items {
  if (sameData(layout, to) || hasOwnPicture(shape)) return [to];
  const [before, after] = [layout as Items, to as Items];
  if (shape.kind === "tuple") {
    return product(shape.fields.map((field, at) => layoutsAfter(field, before[at], after[at], gone, `${path}/${at}`)));
  }
  if (!isList(shape)) return [to];
  return shape.kind === "multiset" ? inMultiset(shape, before, after) : inRow(shape, before, after, gone, path);
}
