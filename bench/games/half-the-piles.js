import { impartial, int, multiset } from "whowins";

// An even number of piles. Take any positive amounts from exactly half of them.
export default impartial({
  position: multiset(int({ min: 1 }), { minLength: 2 }),
  valid: (a) => a.length % 2 === 0,
  *moves(a) {
    function* from(at, left, made) {
      if (at === a.length) {
        if (left === 0) yield made;
        return;
      }
      if (a.length - at > left) yield* from(at + 1, left, [...made, a[at]]);
      for (let v = 0; left > 0 && v < a[at]; v++) yield* from(at + 1, left - 1, [...made, v]);
    }
    yield* from(0, a.length / 2, []);
  },
});

export const law = (a) => a[0] !== a[a.length / 2];
