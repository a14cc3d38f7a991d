import { BUILT_IN_NAMES, builtIn } from "../../games/catalog.js";
import { plainCommand } from "../command.js";
import { columnsOf } from "../terminal.js";

/** The families of heap games are listed by one member each. */
const HEAP_GAMES = ["subtract:2,3,5", "octal:0.77", "grundy"];

export default plainCommand({
  async run({ report }) {
    const names = [...BUILT_IN_NAMES, ...HEAP_GAMES];
    const loaded = await Promise.all(names.map(builtIn));
    const games = loaded.map((game, index) => ({ name: names[index], kind: game?.kind, about: game?.about ?? "" }));
    report({ games }, () => columnsOf(games.map(({ name, about }) => [name, about])).join("\n"));
  },
});
