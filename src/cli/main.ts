#!/usr/bin/env node
// Starts the child process before all else is loaded, so that the two start-ups overlap.
import { Child } from "./child.js";

/** Words that nearly always mean a search. It is only a guess: `run` starts a missing child, and ends a needless one. */
const SEARCHES = /^(table|discover|check|generate|prove|value|calc|play|--search|--sum|--misere|--claim)$|\.m?[jt]s$/;

const words = process.argv.slice(2);
const child = words.some((word) => SEARCHES.test(word)) ? new Child() : undefined;
await (await import("./run.js")).run(words, child);
