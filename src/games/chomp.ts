import { InputError, impartial, int, list } from "whowins";

const MOST_ROWS = 10_000;

// The shape allows any list, so `valid` says which lists are bars. `parse` adds the spelling `3x4`.
export default impartial({
  about: "Bite off a square with all above and right of it; who is left the corner loses. Give rows, longest first.",
  position: list(int()),
  valid: (rows) => rows[0] > 0 && rows.every((length, row) => row === 0 || length <= rows[row - 1]),
  *moves(rows) {
    for (let row = 0; row < rows.length; row++) {
      for (let keep = row === 0 ? 1 : 0; keep < rows[row]; keep++) {
        const next = rows.slice();
        for (let above = row; above < next.length && next[above] > keep; above++) next[above] = keep;
        yield next;
      }
    }
  },
  describe(from, to) {
    const row = from.findIndex((length, at) => length !== to[at]);
    return `bite at row ${row + 1}, column ${to[row] + 1}`;
  },
  parse(text) {
    const size = /^(\d+) *[x×] *(\d+)$/i.exec(text);
    if (size && Number(size[1]) > MOST_ROWS) throw new InputError(`a bar may have at most ${MOST_ROWS} rows`);
    return size ? new Array(Number(size[1])).fill(BigInt(size[2])) : undefined;
  },
  examples: [
    { position: [2, 1], winner: "bob" },
    { position: [3, 3], winner: "alice" },
  ],
});
