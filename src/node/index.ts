export { checkpointFile } from "./checkpoint.js";
export { heapThreads } from "./heap-threads.js";
export { loadGame } from "./load.js";
export { type ProgramSettings, program } from "./program.js";
