// Words for trees and graphs. On a graph, the words that need a tree have no value, and are dropped.
import type { ListShape } from "../../../rules/shapes.js";
import type { Collector } from "./collector.js";
import { fill, freshName, OF_NUMBERS, type Pattern, type Word, word } from "./patterns.js";

/** A vertex's value from its children's, `@`. An item of those is `#`. */
const FOLDS: readonly Pattern[] = [
  ["xor(@.map((#) => # + 1))", 4],
  ["xor(@) + 1", 5],
  ["mex(@)", 5],
  ["count(@, 0) > 0 ? 1 : 0", 4],
  ["count(@, 0)", 5],
  ["count(@, 0) > 1 ? 1 : 0", 6],
  ["count(@, 1) > 1 || @.length == 0 ? 1 : 0", 6],
  ["@.length == 0 ? 0 : min(@) + 1", 6],
  ["@.length == 0 ? 1 : sum(@)", 6],
  ["@.length == 0 ? 1 : xor(@)", 6],
  ["xor(@.map((#) => # + 1)) % 2", 7],
  // Matching from the leaves up: 0 where all are matched, 1 where only this vertex is not, and 2 where it fails.
  ["count(@, 1) > 1 || @.includes(2) ? 2 : 1 - count(@, 1)", 5],
];
const MOST_VERTEX_FIELDS = 3;

function addRooted(into: Collector, edges: Word, root: Word): void {
  const { item, index } = into;
  const at = (pattern: string, cost: number): Word => {
    const { text, form } = fill(edges, [pattern, 0]);
    return { text: text.replace("\0", () => root.text), form, cost: edges.cost + root.cost + cost };
  };
  const children = freshName(into.taken, "children");
  for (const [fold, cost] of FOLDS) {
    const body = fold.replaceAll("@", children).replaceAll("#", freshName(into.taken, "g"));
    into.words.push(at(`foldTree(@, \0, (${children}) => ${body})`, cost));
  }
  into.words.push(at("degree(@, \0)", 3));
  const depths = at("depths(@, \0)", 2);
  // A list with an item for each vertex goes along with the depths.
  const lists = into.fields.filter(({ shape }) => shape.kind === "list" && shape.item.kind === "int");
  into.numberList(
    depths,
    lists.map(({ name }) => word(`${name}[${index}]`, 2)),
  );
  into.numberList(fill(depths, ["multiplicities(@)", 2]));
  into.add(at("subtreeSizes(@, \0)", 3), [...OF_NUMBERS.slice(1, 3), [`count(@, (${item}) => ${item} % 2 == 0)`, 3]]);
  for (const { name } of lists) {
    for (const parity of ["0", "1", `max(${depths.text}) % 2`]) {
      const kept = `${name}.filter((${item}, ${index}) => ${depths.text}[${index}] % 2 == ${parity})`;
      into.add(word(kept, depths.cost + 1), OF_NUMBERS.slice(1, 3));
    }
  }
}

/** For players who start at two vertices: how far apart they are, and the vertices that each reaches first. */
function addRace(into: Collector, edges: Word, u: string, v: string): void {
  const { item, index } = into;
  into.words.push(word(`distance(${edges.text}, ${u}, ${v})`, edges.cost + 4));
  for (const [own, other] of [
    [u, v],
    [v, u],
  ]) {
    const [depths, others] = [own, other].map((root) => `depths(${edges.text}, ${root})`);
    for (const op of [">", ">="]) {
      const lost = `${depths}, (${item}, ${index}) => ${item} ${op} ${others}[${index}]`;
      into.words.push(
        word(`count(${lost})`, edges.cost + 5, "reached first"),
        word(`max(filter(${lost}), 0)`, edges.cost + 6),
      );
    }
  }
}

function addEdges(into: Collector, edges: Word, first: number): void {
  const vertices = into.numbers.slice(-MOST_VERTEX_FIELDS);
  into.add(edges, [
    ["diameter(@)", 3],
    ["count(degrees(@), 1)", 3],
  ]);
  into.numberList(fill(edges, ["degrees(@)", 3]));
  for (const root of [word(String(first), 0), ...vertices.map(({ text }) => word(text, 1))])
    addRooted(into, edges, root);
  for (const [at, u] of vertices.entries()) {
    for (const v of [String(first), ...vertices.slice(at + 1).map(({ text }) => text)]) addRace(into, edges, u.text, v);
  }
}

/** `source` as a list of edges, or as the parents of all vertices but the root, where its shape and `isTree` allow. */
export function addTree(into: Collector, source: Word, { item }: ListShape, isTree: (edges: string) => boolean): void {
  const [first, second] = item.kind === "tuple" ? item.fields : [item];
  if (first.kind !== "int") return;
  const least = Number(first.min);

  const parent = item.kind === "tuple" ? `${into.item}[0]` : into.item;
  const edges = `${source.text}.map((${into.item}, ${into.index}) => [${parent}, ${into.index} + ${least + 1}])`;
  if (second?.kind === "int" && (first.role || isTree(source.text))) addEdges(into, source, least);
  else if (least >= 0 && isTree(edges)) addEdges(into, word(edges, 1), least);
}
