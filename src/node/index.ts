export { loadGame } from "./load.js";
export type { ProgramSettings } from "./program.js";
export { checkpointFile, heapThreads, program } from "./tools.js";
