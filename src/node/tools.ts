// All of "whowins/node" but `loadGame`, which offers these to rules files and so cannot import its own entry point.
export { checkpointFile } from "./checkpoint.js";
export { heapThreads } from "./heap-threads.js";
export { program } from "./program.js";
