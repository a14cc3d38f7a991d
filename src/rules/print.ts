import { isList, type Shape } from "./shapes.js";

/** JSON in which a bigint is written as plain digits. */
export function toJson(value: unknown): string {
  if (typeof value === "bigint") return value.toString();
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  try {
    return JSON.stringify(value);
  } catch {
    // It holds a bigint, so it is written piece by piece.
  }
  if (Array.isArray(value)) return `[${value.map(toJson).join(",")}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined && typeof field !== "function");
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${toJson(field)}`).join(",")}}`;
}

/** A position on one line, as people write it and as the parser reads it back. */
export function formatPosition(shape: Shape, position: unknown): string {
  if (isList(shape)) {
    const items = position as readonly unknown[];
    const shown = items.map((item) => formatPart(shape.item, item));
    // Alone, an item in brackets would be read as the whole list.
    if (shown.length > 1 || shown.some((item) => !item.startsWith("["))) return shown.join(" ");
  }
  return formatPart(shape, position);
}

/** A position that stands beside others, so a list keeps its brackets. */
export function formatPart(shape: Shape, position: unknown): string {
  const items = position as readonly unknown[];
  switch (shape.kind) {
    case "int":
      return String(position);
    case "tuple":
      return `(${shape.fields.map((field, index) => formatPart(field, items[index])).join(", ")})`;
    case "text":
      return isBare(position as string) ? (position as string) : toJson(position);
    case "grid":
      return items.length > 0 && (items as string[]).every(isBare) ? items.join("|") : toJson(items);
    default:
      return `[${items.map((item) => formatPart(shape.item, item)).join(", ")}]`;
  }
}

function isBare(word: string): boolean {
  return /^[^\s"|,=()[\]{}]+$/.test(word);
}

/** `text`, cut to fit a message. */
export function shorten(text: string, length = 120): string {
  return text.length <= length ? text : `${text.slice(0, length - 1)}…`;
}

/** A few fields on one line. If they do not fit, each long one is cut, so that it does not hide those after it. */
function joinFields(fields: readonly string[]): string {
  const whole = fields.join(", ");
  return whole.length <= 96 || fields.length > 8
    ? whole
    : fields.map((field) => shorten(field, Math.max(24, Math.floor(90 / fields.length)))).join(", ");
}

/** Any value, for a message: unlike JSON it shows NaN and undefined, and it ends on a value that holds itself. */
export function inspect(value: unknown, depth = 3): string {
  if (typeof value === "string") return shorten(JSON.stringify(value));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (depth === 0) return "…";
  const inner = (item: unknown): string => inspect(item, depth - 1);
  if (Array.isArray(value)) return shorten(`[${joinFields(Array.from(value.slice(0, 60), inner))}]`);
  const type = value.constructor?.name;
  if (type && type !== "Object") return `a ${type}`;
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${inner(field)}`);
  return shorten(`{ ${joinFields(fields)} }`);
}

/** `1 pile`, `2,000 piles`. */
export function counted(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/**
 * `text` as one word of a POSIX shell or of fish, which reads a backslash between single quotes as an escape.
 * Control characters become spaces, since a terminal acts on them before any shell sees the quotes.
 */
export function shellWord(text: string): string {
  const line = text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ");
  if (/^(--)?[\w./][\w./:,-]*$/.test(line)) return line;
  return `'${line.replace(/['\\]/g, (mark) => (mark === "'" ? `'"'"'` : `'"\\\\"'`))}'`;
}
