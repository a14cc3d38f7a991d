// Text that is safe to show on a terminal, with colour where it is wanted.
import picocolors from "picocolors";

type Paint = (text: string) => string;
type StyleName = Exclude<keyof ReturnType<typeof picocolors.createColors>, "isColorSupported">;

/** Styled text holds marks until it is printed, so pad text before styling it. */
export type Style = Readonly<Record<StyleName, Paint>> & { readonly enabled: boolean };

// Until a text is printed, our own escape sequences start with the noncharacter U+FDD0. So every real one in it is the
// user's, and can be made visible.
const MARK = /\ufdd0(\d+m)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is there to find them
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function createStyle(enabled: boolean): Style {
  const { isColorSupported: _, ...paints } = picocolors.createColors(enabled);
  const styles = Object.entries(paints).map(([name, paint]) => [
    name,
    enabled ? (text: string): string => paint(visible(text)).replaceAll("\x1b[", "\ufdd0") : paint,
  ]);
  return { ...Object.fromEntries(styles), enabled };
}

/** picocolors alone would also colour a pipe, on Windows and under CI. */
export function wantsColour(): boolean {
  return process.stdout.isTTY === true && picocolors.isColorSupported;
}

/** `text` with its control characters, but for line breaks and tabs, written as JSON writes them. */
export function visible(text: string): string {
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Styled text as a terminal takes it. */
export function render(text: string, style: Style): string {
  return style.enabled ? visible(text).replace(MARK, "\x1b[$1") : visible(text);
}

/** Rows of unstyled cells as lines, with the columns lined up on the left. */
export function columnsOf(rows: readonly (readonly string[])[], gap = 2): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index]))
      .join(" ".repeat(gap))
      .trimEnd(),
  );
}
