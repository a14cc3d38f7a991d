// Full: 10^5 stones, and 100 takes drawn from those to 300, 1000 and 5000.
import { many, picker, shuffled } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1007 : 2001);
  const cases = many(full ? 3 : 30, (t) => {
    const all = many(full ? [300, 1000, 5000][t] : 12, (i) => i + 1);
    const takes = shuffled(pick, all)
      .slice(0, full ? 100 : pick(1, 4))
      .sort((a, b) => a - b);
    return `${full ? 100000 : pick(12, 80)}\n${takes.length}\n${takes.join(" ")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
