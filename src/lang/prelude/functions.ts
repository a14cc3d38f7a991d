import { PRELUDE, Script } from "../reader/script.js";
import { EDGES } from "./edges.js";
import { LISTS } from "./lists.js";
import { NUMBERS } from "./numbers.js";

/** All that laws and solvers can call. */
export const FUNCTIONS_OF_LAWS: Script = new Script(`${NUMBERS}\n${LISTS}\n${EDGES}`, {}, PRELUDE);
