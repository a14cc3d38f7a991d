import { heapGame } from "whowins/games";

// A game on one heap, by its name. Table finds its
// period, where a theorem proves one.
//
//   subtract:2,3,5  take 2, 3 or 5
//   octal:0.77      the octal game with that code
//   grundy          split a heap into unequal two
export default heapGame("octal:0.07");
