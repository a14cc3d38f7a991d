// Writing SVG files. Users' text is only ever text in them.

export const INK = "#1f2433";

type Attributes = Readonly<Record<string, string | number>>;

export interface Element {
  readonly tag: "path" | "circle" | "text";
  /** These are written as they are, so they hold no text of a user's. */
  readonly attributes: Attributes;
  readonly text?: string;
}

export const pixels = (value: number): number => Math.round(value * 100) / 100;

export function textElement(x: number, y: number, text: string, attributes: Attributes = {}): Element {
  return { tag: "text", attributes: { x: pixels(x), y: pixels(y), ...attributes }, text };
}

export function markup({ tag, attributes, text = "" }: Element): string {
  const printable = text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  const escaped = printable.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value}"`);
  return `<${tag}${written.join("")}>${escaped}</${tag}>`;
}

export function svgFile(width: number, height: number, body: readonly string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" font-size="13" fill="${INK}">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...body,
    "</svg>\n",
  ].join("\n");
}
