// Full: ten queens, one at (300, 300) and the others anywhere.
import { many, picker } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1101 : 2005);
  const cases = many(full ? 5 : 30, () => {
    const n = full ? 10 : pick(1, 3);
    return `${n}\n${many(n, (i) => many(2, () => (full && i === 0 ? 300 : pick(0, full ? 300 : 7))).join(" ")).join("\n")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
