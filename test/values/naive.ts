// Games as bare trees, straight from the definitions: the oracle for canonical forms.
import fc from "fast-check";
import type { Forms } from "../../src/theory/values/forms.js";
import type { Form } from "../../src/theory/values/store.js";

export interface Tree {
  left: Tree[];
  right: Tree[];
}

export const trees = (depth: number, width = 2): fc.Arbitrary<Tree> => {
  if (depth === 0) return fc.constant({ left: [], right: [] });
  const options = fc.array(trees(depth - 1, width), { maxLength: width });
  return fc.record({ left: options, right: options });
};

/** Trees in which both sides can move or neither can, so that their values are infinitesimal. */
export const smallTrees = (depth: number): fc.Arbitrary<Tree> => {
  if (depth === 0) return trees(0);
  const options = fc.array(smallTrees(depth - 1), { minLength: 1, maxLength: 2 });
  return fc.oneof(
    { weight: 1, arbitrary: trees(0) },
    { weight: 3, arbitrary: fc.record({ left: options, right: options }) },
  );
};

export const anyTree = fc.oneof(trees(3), trees(4), trees(3, 3), smallTrees(4));

const known = new WeakMap<Tree, Map<Tree, boolean>>();

export function atMost(g: Tree, h: Tree): boolean {
  const row = known.get(g) ?? new Map();
  known.set(g, row);
  if (!row.has(h)) row.set(h, !g.left.some((l) => atMost(h, l)) && !h.right.some((r) => atMost(r, g)));
  return row.get(h);
}

export function sum(g: Tree, h: Tree, made = new Map<Tree, Map<Tree, Tree>>()): Tree {
  const row = made.get(g) ?? new Map();
  made.set(g, row);
  const side = (name: keyof Tree) => [...g[name].map((o) => sum(o, h, made)), ...h[name].map((o) => sum(g, o, made))];
  if (!row.has(h)) row.set(h, { left: side("left"), right: side("right") });
  return row.get(h);
}

export function written(g: Tree): string {
  return `{${g.left.map(written)}|${g.right.map(written)}}`;
}

export function formOf(forms: Forms, g: Tree): Form {
  const side = (options: Tree[]) => options.map((option) => formOf(forms, option));
  return forms.fromOptions(side(g.left), side(g.right));
}

function numberTree(numerator: number, denominator: number): Tree {
  if (denominator > 1 && numerator % 2 === 0) return numberTree(numerator / 2, denominator / 2);
  const left = denominator > 1 || numerator > 0 ? [numberTree(numerator - 1, denominator)] : [];
  const right = denominator > 1 || numerator < 0 ? [numberTree(numerator + 1, denominator)] : [];
  return { left, right };
}

export function treeOf(forms: Forms, g: Form, made = new Map<Form, Tree>()): Tree {
  if (g.isNumber) return numberTree(Number(g.leftStop.numerator), 2 ** g.leftStop.exponent);
  const side = (options: readonly Form[]) => options.map((option) => treeOf(forms, option, made));
  if (!made.has(g)) made.set(g, { left: side(forms.left(g)), right: side(forms.right(g)) });
  return made.get(g) as Tree;
}

export function finish<T>(work: Generator<void, T, void>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
