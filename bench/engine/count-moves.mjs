// Solves a position through the library, and prints how many options the rules listed on the way.
import { solve } from "whowins";
import { loadGame } from "whowins/node";

const [path, position] = process.argv.slice(2);
const game = await loadGame(path);
let count = 0;
function* moves(state, player) {
  for (const option of game.rules.moves(state, player)) {
    count++;
    yield option;
  }
}
await solve({ ...game, rules: { ...game.rules, moves } }, position, { moves: 0 });
console.log(count);
