// Full: two rows of 3000 random numbers to 10^9.
import { many, picker } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1001 : 2001);
  const cases = many(full ? 2 : 30, () => {
    const n = full ? 3000 : pick(1, 20);
    return `${n}\n${many(n, () => pick(1, full || n % 2 ? 1e9 : 20)).join(" ")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
