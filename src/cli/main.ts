#!/usr/bin/env node
// Starts the child process before all else is loaded, so that the two start-ups overlap.
import { Child } from "./child.js";

/** Words that nearly always mean a search. It is only a guess: `run` starts a missing child, and ends a needless one. */
const SIGNS_OF_SEARCH = [
  /^(table|discover|check|generate|prove|value|calc|play)$/,
  /^--(search|sum|misere|claim)\b/,
  /\.m?[jt]s$/,
  // The built-in games that have no `solution`.
  /^(subtract:.*|octal:.*|grundy|kayles|chomp|fibonacci-nim|toads-and-frogs)$/,
];

const words = process.argv.slice(2);
const child = words.some((word) => SIGNS_OF_SEARCH.some((sign) => sign.test(word))) ? new Child() : undefined;
await (await import("./run.js")).run(words, child);
