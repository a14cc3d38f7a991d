// Full: 10^5 and four piles just below it.
import { many, picker } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1003 : 2001);
  const cases = many(full ? 5 : 30, (i) => (full ? (i === 0 ? 100000 : pick(99000, 99999)) : pick(1, 80)));
  return `${cases.length}\n${cases.join("\n")}\n`;
};
