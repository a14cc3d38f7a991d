// Full: all 4950 edges of an acyclic graph on 100 vertices, with both marbles near its source.
import { many, picker, shuffled } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1001 : 2001);
  const cases = many(full ? 3 : 30, () => {
    const n = full ? 100 : pick(3, 9),
      name = shuffled(
        pick,
        many(n, (i) => i + 1),
      ),
      edges = [];
    for (let u = 0; u < n; u++)
      for (let v = u + 1; v < n; v++)
        if (full || v === u + 1 || pick(0, 1))
          edges.push(`${name[u]} ${name[v]} ${String.fromCharCode(97 + pick(0, full ? 25 : 4))}`);
    return `${n} ${name[pick(0, 2)]} ${name[pick(0, 2)]}\n${edges.length}\n${shuffled(pick, edges).join("\n")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
