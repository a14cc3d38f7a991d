import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { graph, int, list, matrix, multiset, permutation, type Shape, tree, tuple, vertex } from "whowins";
import { type Structure, structureOf } from "../../src/rules/shapes.js";
import { leavesOf, suggested } from "../../web/src/panels/table-extent.js";
import { changesOf, traceOf } from "../../web/src/pictures/changes.js";
import { type Network, networkOf } from "../../web/src/pictures/network.js";
import { curveOf, freeSide, RADIUS } from "../../web/src/pictures/network-edges.js";
import { distance, placesOf } from "../../web/src/pictures/network-layout.js";
import { layoutsAfter } from "../../web/src/pictures/places.js";

/** `edges("12 13")` is `[[1, 2], [1, 3]]`. */
const edges = (text: string) => text.split(" ").map((edge) => Array.from(edge, Number));

function layOut(shape: Shape, ...play: unknown[]) {
  const networks = play.map((position) => networkOf(shape, position) as Network);
  return Object.fromEntries(placesOf(structureOf(shape) as Structure, networks));
}

describe("places", () => {
  test("a parent stands midway above its children, whatever the order of the edges", () => {
    expect(layOut(tree(), edges("42 31 12 25"))).toEqual({
      1: { x: 0, y: 0 },
      2: { x: -0.5, y: 1 },
      3: { x: 0.5, y: 1 },
      4: { x: -1, y: 2 },
      5: { x: 0, y: 2 },
    });
  });

  test("a tree hangs from its field called root", () => {
    const network = networkOf(tuple({ edges: tree(), root: vertex() }), [edges("12 23"), 3]) as Network;
    const places = placesOf(structureOf(tree()) as Structure, [network]);
    expect([3, 2, 1].map((at) => places.get(at)?.y)).toEqual([0, 1, 2]);
  });

  test("every arrow of a DAG points down", () => {
    const arrows = edges("30 31 10 02 32");
    const places = layOut(graph({ directed: true, first: 0 }), [5, arrows]);
    expect(Object.keys(places)).toEqual(["0", "1", "2", "3", "4"]);
    expect(arrows.filter(([u, v]) => places[u].y >= places[v].y)).toEqual([]);
  });

  test("vertices stand still as edges go, and a tree is laid out anew for a new edge", () => {
    const start = edges("12 13 34 35");
    expect(layOut(tree(), start, edges("13 35"), [])).toEqual(layOut(tree(), start));
    expect(layOut(tree(), start, edges("12 25"))).toEqual(layOut(tree(), edges("12 25")));
    expect(layOut(graph(), [5, start], [5, edges("25 45")])).toEqual(layOut(graph(), [5, start]));
  });

  test.each([
    ["tree", tree(), (list: unknown) => list],
    ["graph", graph(), (list: unknown) => [6, list]],
    ["directed graph", graph({ directed: true }), (list: unknown) => [6, list]],
  ])("in a %s with any edges at all, every vertex has a place of its own", (_, shape, whole) => {
    const end = fc.integer({ min: -1, max: 14 });
    const property = fc.property(fc.array(fc.tuple(end, end), { maxLength: 40, size: "max" }), (list) => {
      const places = layOut(shape, whole(list));
      expect(list.flat().filter((at) => !places[at])).toEqual([]);
      const points = Object.values(places);
      const gaps = points.flatMap((point, at) => points.slice(0, at).map((other) => distance(point, other)));
      expect(Math.min(...gaps)).toBeGreaterThan(0.89);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("what is too large is not drawn", () => {
    const path = Array.from({ length: 100 }, (_, at) => [at + 1, at + 2]);
    expect(networkOf(tree(), path.slice(1))?.vertices).toHaveLength(100);
    const large = [networkOf(tree(), path), networkOf(graph(), [1e9, []]), networkOf(tree(), [[1, 2n ** 60n]])];
    expect(large).toEqual([undefined, undefined, undefined]);
  });
});

describe("edges", () => {
  const [top, middle, bottom] = [0, 60, 120].map((y) => ({ x: 0, y }));

  test("an edge is straight, unless a vertex is in its way", () => {
    expect(curveOf(top, middle, [top, middle, bottom]).middle.x).toBe(0);
    expect(distance(curveOf(top, bottom, [top, middle, bottom]).middle, middle)).toBeGreaterThan(RADIUS);
  });

  test("opposite arrows bend apart", () => {
    expect(curveOf(top, middle, [], 1).middle.x * curveOf(middle, top, [], 1).middle.x).toBeLessThan(0);
  });

  test("a field's name stands where it hides no arrow", () => {
    const curves = [curveOf(top, middle, [])];
    expect([freeSide(top, curves), freeSide(middle, curves)]).toMatchObject([{ y: -1 }, { x: 1 }]);
  });
});

describe("changes", () => {
  const changed = (shape: Shape, from: unknown, to: unknown) => [...changesOf(shape, from, to).keys()];

  test("an edge is known by its ends, not by its place in the list", () => {
    expect(changed(tree(), edges("12 23 14"), edges("41 21"))).toEqual(["/edge/2,3,0", "/vertex/3"]);
    expect(changed(tree({ edge: int() }), edges("125 237"), edges("236 125"))).toEqual(["/edge/2,3,0"]);
    const turned = changed(graph({ directed: true }), [2, edges("12")], [2, edges("21")]);
    expect(turned).toEqual(["/edge/1,2,0", "/edge/2,1,0"]);
  });

  test("a field marks its vertex, and changes the one that it leaves and the one that it reaches", () => {
    const shape = tuple({ g: graph(), at: vertex(), coins: list(tuple({ on: vertex(), worth: int() })) });
    const position = (at: number) => [[3, edges("12")], at, edges("39 31")];
    expect(Object.fromEntries(networkOf(shape, position(1))?.marks ?? [])).toEqual({
      1: ["at"],
      3: ["coins.on", "coins.on"],
    });
    expect(changed(shape, position(1), position(2))).toEqual(["/vertex/1", "/vertex/2", "/1"]);
  });

  test("a permutation loses only the items that go, and a matrix may become ragged", () => {
    expect(changed(permutation(), [3, 1, 4, 2], [1, 4])).toEqual(["/0", "/3"]);
    expect(changed(matrix(int()), edges("12 34"), edges("19 3"))).toEqual(["/0/1", "/1/1"]);
  });

  test("a tree in a sum is followed back through moves that reorder the sum", () => {
    const [a, b, cut] = [edges("12 13"), edges("12 23"), edges("12")];
    const shape = multiset(tree());
    const [[now], [next]] = [layoutsAfter(shape, [a, b], [cut, a]), layoutsAfter(shape, [a, cut], [[], a])];
    expect(traceOf(shape, [undefined, [a, b], now], next, "/1")).toEqual({ values: [b, cut], marked: [] });
  });
});

test("a table asks for numbers only where there are some besides vertices", () => {
  const kinds = (shape: Shape) => leavesOf(shape).map(({ kind }) => kind);
  expect(kinds(tuple({ g: graph(), at: vertex() }))).not.toContain("int");
  expect(kinds(tree({ edge: int() }))).toContain("int");
  expect(suggested(leavesOf(permutation())).length).toBe(5);
});
