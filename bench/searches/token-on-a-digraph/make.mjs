// Full: 10^5 vertices and 2*10^5 random edges; a tenth of the vertices are dead ends, which leaves many draws.
import { many, picker, shuffled } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1004 : 2002);
  const cases = many(full ? 3 : 30, () => {
    const n = full ? 100000 : pick(4, 14),
      name = shuffled(
        pick,
        many(n, (i) => i + 1),
      ),
      live = n - Math.ceil(n / 10);
    // Each live vertex gets two edges (one in a small case), and the rest fall anywhere. The start has no edge to a dead end.
    const edges = many(2 * n, (i) => {
      const u = i < (full ? 2 : 1) * live ? i % live : pick(0, live - 1);
      return `${name[u]} ${name[(u + pick(1, u === 0 ? live - 1 : n - 1)) % n]}`;
    });
    return `${n} ${name[0]}\n${edges.length}\n${shuffled(pick, edges).join("\n")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
