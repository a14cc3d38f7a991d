// Full: two random boards of 2000 x 2000.
import { many, picker } from "../inputs.mjs";

export default (size) => {
  const full = size === "full";
  const pick = picker(full ? 1001 : 2001);
  const cases = many(full ? 2 : 30, () => {
    const [h, w] = many(2, () => (full ? 2000 : pick(1, 9)));
    return `${h} ${w}\n${many(h, () => many(w, () => "+-"[pick(0, 1)]).join("")).join("\n")}`;
  });
  return `${cases.length}\n${cases.join("\n")}\n`;
};
