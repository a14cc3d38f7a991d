// Full: 18 different cards with one to three fronts, so that most subsets are reached.
import { many, picker, shuffled } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1001 : 2001);
  const cases = many(full ? 4 : 30, (t) => {
    const fronts = many(full ? [1, 2, 3, 3][t] : 4, () => pick(1, 1e9));
    const backs = many(full ? [18, 14, 8, 10][t] : 5, () => pick(1, 1e9));
    const all = fronts.flatMap((front) => backs.map((back) => `${front} ${back}`));
    const cards = full ? shuffled(pick, all).slice(0, 18) : many(pick(1, 9), () => all[pick(0, all.length - 1)]);
    return `${cards.length}\n${cards.join("\n")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
