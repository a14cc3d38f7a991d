/**
 * `text` as one word of a POSIX shell or of fish, which reads a backslash between single quotes as an escape.
 * Control characters become spaces, since a terminal acts on them before any shell sees the quotes.
 */
export function shellWord(text: string): string {
  const line = text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ");
  if (/^[\w.][\w./:-]*$/.test(line)) return line;
  return `'${line.replace(/['\\]/g, (mark) => (mark === "'" ? `'"'"'` : `'"\\\\"'`))}'`;
}
