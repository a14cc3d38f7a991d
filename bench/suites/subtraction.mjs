// Every subtraction game of up to four takes below 10, written out as rules: its law must be plain, and proved.
import { discover, impartial, int } from "../../dist/index.js";

const LARGEST = 9;
const MOST_TAKES = 4;
/** Remainders of n, small exceptions, and nothing else. */
const PLAIN = /^(n|\d+|\.includes|[%=!<>&|()[\], ])+$/;

export default async function subtraction(bench) {
  const all = Array.from({ length: LARGEST }, (_, at) => at + 1);
  const sets = Array.from({ length: 2 ** LARGEST }, (_, mask) => all.filter((take) => (mask >> (take - 1)) & 1));
  const games = sets.filter(({ length }) => length > 0 && length <= MOST_TAKES);
  const missed = [];
  for (const takes of games) {
    const moves = (n) => takes.filter((take) => take <= n).map((take) => n - take);
    const { law, status } = await discover(impartial({ position: int(), moves }));
    if (status !== "proved" || !PLAIN.test(law)) missed.push(`${takes} (${status}: ${law})`);
  }
  const [atLeast, unit] = [games.length, `of ${games.length}`];
  bench.record("subtraction games with a plain, proved law", games.length - missed.length, {
    atLeast,
    unit,
    detail: missed.join("; "),
  });
}
