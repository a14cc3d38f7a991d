// Full: 200 x 200, and four sheets nearly as large.
import { many, picker } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1031 : 2013);
  const cases = many(full ? 5 : 30, (t) =>
    many(2, () => (full ? (t === 0 ? 200 : pick(180, 200)) : pick(2, 20))).join(" "),
  );
  return `${cases.length}\n${cases.join("\n")}\n`;
};
