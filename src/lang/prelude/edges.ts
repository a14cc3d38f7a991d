// The functions of laws on trees, written once for every language. They follow `lang/edges.ts`.

export const EDGES: string = `
// Edge i joins the items 2i and 2i + 1.
function endsOf(edges) {
  return edges.flatMap((edge) => [$index(edge, 0), $index(edge, 1)]);
}

function verticesOf(ends, root) {
  const all = sorted([...ends, root]);
  return all.filter((vertex, i) => i === 0 || vertex !== all[i - 1]);
}

// The index among the ascending vertices. Where they have no gaps, no search is needed.
function placeOfVertex(vertices, vertex) {
  const guess = vertex - vertices[0];
  if (guess >= 0 && guess < vertices.length && vertices[guess] === vertex) return guess;
  const place = countBelow(vertices, vertex);
  if (place === vertices.length || vertices[place] !== vertex) throw "not a vertex of the tree";
  return place;
}

// The vertices, their places in breadth-first order, and the place of each one's parent.
function rooted(ends, root) {
  const vertices = verticesOf(ends, root);
  const places = ends.map((vertex) => placeOfVertex(vertices, vertex));
  const neighbours = vertices.map(() => places.slice(0, 0));
  for (const [end, place] of places.entries()) neighbours[place].push(places[end ^ 1]);
  const downwards = [placeOfVertex(vertices, root)];
  const parents = vertices.map((_, place) => (place === downwards[0] ? place : -1));
  for (let i = 0; i < downwards.length; i++) {
    for (const next of neighbours[downwards[i]]) {
      if (parents[next] >= 0) continue;
      parents[next] = downwards[i];
      downwards.push(next);
    }
  }
  if (downwards.length < vertices.length || ends.length > 2 * (vertices.length - 1)) throw "the edges are not a tree";
  return [vertices, downwards, parents];
}

function foldTree(ends, root, combine) {
  const [vertices, downwards, parents] = rooted(ends, root);
  const children = parents.map(() => parents.slice(0, 0));
  for (const [place, parent] of parents.entries()) if (parent !== place) children[parent].push(place);
  const values = parents.map(() => 0);
  for (const place of downwards.toReversed()) values[place] = combine(children[place].map((child) => values[child]), vertices[place]);
  return values[downwards[0]];
}

function depths(ends, root) {
  const [, downwards, parents] = rooted(ends, root);
  const found = parents.map(() => 0);
  for (const place of downwards.slice(1)) found[place] = found[parents[place]] + 1;
  return found;
}

function subtreeSizes(ends, root) {
  const [, downwards, parents] = rooted(ends, root);
  const sizes = parents.map(() => 1);
  for (const place of downwards.slice(1).toReversed()) sizes[parents[place]] += sizes[place];
  return sizes;
}

function distance(ends, from, to) {
  return depths(ends, from)[placeOfVertex(verticesOf(ends, from), to)];
}

// A vertex that is farthest from any other is an end of a longest path.
function diameter(ends) {
  if (ends.length === 0) return 0;
  const [vertices, downwards] = rooted(ends, ends[0]);
  return most(depths(ends, vertices[downwards[downwards.length - 1]]));
}
`;
