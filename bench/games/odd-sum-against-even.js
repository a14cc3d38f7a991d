import { int, list, partizan } from "whowins";

// Alice removes a stretch with an odd sum, and Bob one with an even sum.
export default partizan({
  position: list(int()),
  *moves(a, player) {
    for (let i = 0; i < a.length; i++) {
      for (let j = i, sum = 0; j < a.length; j++) {
        sum += a[j];
        if (sum % 2 === Number(player === "alice")) yield a.toSpliced(i, j + 1 - i);
      }
    }
  },
});

export const law = (a) => a.some((v) => v % 2 === 1);
