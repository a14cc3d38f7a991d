/**
 * Ascending numbers without repeats, as the first and last of each run of consecutive ones.
 * A run of fewer than `shortest` is given a number at a time.
 */
export function* runsOf(numbers: readonly number[], shortest = 1): Generator<[first: number, last: number]> {
  for (let first = 0, last = 0; first < numbers.length; first = ++last) {
    while (numbers[last + 1] === numbers[last] + 1) last++;
    if (last - first + 1 < shortest) last = first;
    yield [numbers[first], numbers[last]];
  }
}
