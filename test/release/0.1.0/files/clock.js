// Take 1, in rules that read the clock, so that no law of them can be proved.
import { impartial, int } from "whowins";

export default impartial({ position: int(), moves: (n) => (n > 0 && Date.now() > 0 ? [n - 1] : []) });
