// Text that is safe to show on a terminal, with colour where it is wanted.

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  underline: [4, 24],
  inverse: [7, 27],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  blue: [34, 39],
  magenta: [35, 39],
  cyan: [36, 39],
} as const;

/** Styled text holds marks until it is printed, so pad text before styling it. */
export type Style = Readonly<Record<keyof typeof CODES, (text: string) => string>> & { readonly enabled: boolean };

// A style is the noncharacter U+FDD0 and a code. So every escape sequence in a text is the user's, and can be shown.
const MARK = /\ufdd0(\d\d?)m/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is there to find them
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function createStyle(enabled: boolean): Style {
  const styles = Object.entries(CODES).map(([name, [on, off]]) => [
    name,
    (text: string): string => (enabled ? `\ufdd0${on}m${text}\ufdd0${off}m` : text),
  ]);
  return { ...Object.fromEntries(styles), enabled };
}

export function wantsColour(isTerminal: boolean): boolean {
  return isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** `text` with its control characters, but for line breaks and tabs, written as JSON writes them. */
export function visible(text: string): string {
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Styled text as a terminal takes it. */
export function render(text: string, style: Style): string {
  return style.enabled ? visible(text).replace(MARK, "\x1b[$1m") : visible(text);
}

/** Rows of unstyled cells as lines, with the columns lined up on the left. */
export function columnsOf(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index]))
      .join("  ")
      .trimEnd(),
  );
}
