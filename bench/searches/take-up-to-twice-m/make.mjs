// Full: 100 random piles to 10^4.
import { many, picker } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1001 : 2001);
  const cases = many(full ? 5 : 30, () => {
    const n = full ? 100 : pick(1, 14);
    return `${n}\n${many(n, () => pick(1, full ? 10000 : 20)).join(" ")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
