import { Library } from "./library.js";

export const PYTHON = new Library(
  `
import json

import math

import re

import sys

from bisect import bisect_left

from bisect import bisect_right

from functools import lru_cache

from itertools import accumulate

from itertools import compress

from itertools import groupby

from itertools import takewhile

from math import isqrt

from math import prod

def once(compute):
    return lru_cache(None)(compute)

# As in JavaScript and C++, it has the sign of a.
def remainder(a, b):
    return abs(a) % abs(b) if a >= 0 else -(abs(a) % abs(b))

def ceil_div(a, b):
    return -(-a // b)

def power(base, exponent):
    if exponent < 0:
        raise ValueError("a negative exponent")
    return base**exponent

def sign(n):
    return (n > 0) - (n < 0)

def popcount(n):
    return bin(n).count("1")

def low_bit(n):
    return n & -n

def high_bit(n):
    return (1 << n.bit_length()) >> 1

def trailing_zeros(n):
    return (low_bit(n) >> 1).bit_length()

def is_power_of_two(n):
    return n > 0 and low_bit(n) == n

def is_square(n):
    return n >= 0 and isqrt(n) ** 2 == n

# floor(n * sqrt(radicand)), exactly.
def floor_root(n, radicand):
    if radicand < 0:
        raise ValueError("the root of a negative number")
    square = n * n * radicand
    return isqrt(square) if n >= 0 or square == 0 else -1 - isqrt(square - 1)

# floor(n * (1 + sqrt(5)) / 2), exactly.
def floor_phi(n):
    return (n + floor_root(n, 5)) // 2

def xor(numbers):
    total = 0
    for n in numbers:
        total ^= n
    return total

def gcd(numbers):
    total = 0
    for n in numbers:
        total = math.gcd(total, n)
    return total

def lcm(numbers):
    total = 1
    for n in numbers:
        total = total and total // math.gcd(total, n) * abs(n)
    return total

def mex(numbers):
    seen = set(n for n in numbers if n < len(numbers))
    return next(n for n in range(len(numbers) + 1) if n not in seen)

def alternating_sum(numbers):
    return sum(numbers[::2]) - sum(numbers[1::2])

def gaps(numbers):
    return [after - before for before, after in zip(numbers, numbers[1:])]

def digits_in_base(n, base):
    if base < 2:
        raise ValueError("a base below 2")
    rest, found = abs(n), []
    while rest or not found:
        rest, last = divmod(rest, base)
        found.append(last)
    return found[::-1]

def quotients(a, b):
    a, b, found = abs(a), abs(b), []
    while b:
        found.append(a // b)
        a, b = b, a % b
    return found

def digit_sum(n):
    return sum(digits_in_base(n, 10))

def digit(letter):
    return list("0123456789").index(letter)

# Miller-Rabin; these bases make it exact below 2^64.
def is_prime(n):
    if n >= 2**64:
        raise ValueError("primes are tested below 2^64")
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    if n < 2 or math.gcd(n, 7420738134810) > 1:
        return n in bases
    odd = (n - 1) // low_bit(n - 1)
    for base in bases[: 4 if n < 3215031751 else 12]:
        x, done = pow(base, odd, n), odd
        if x == 1:
            continue
        while done < n - 1 and x != n - 1:
            x, done = x * x % n, 2 * done
        if x != n - 1:
            return False
    return True

# A proper divisor of a composite: by trial, then by Pollard's rho.
def divisor_of(n):
    for trial in range(2, 200):
        if n % trial == 0:
            return trial
    for step in range(1, n):
        anchor, x, total, divisor, steps = 2, 2, 1, 1, 0
        while divisor == 1:
            x, steps = (x * x + step) % n, steps + 1
            total = total * (x - anchor) % n
            if step > 2 or steps % 16 == 0:
                divisor = math.gcd(total, n)
            if steps & (steps - 1) == 0:
                anchor = x
        if divisor != n:
            return divisor

def prime_factors(n):
    n = abs(n)
    if n < 2 or is_prime(n):
        return [n] if n > 1 else []
    divisor = divisor_of(n)
    return sorted(prime_factors(divisor) + prime_factors(n // divisor))

def smallest_prime_factor(n):
    for trial in range(2, min(200, abs(n))):
        if n % trial == 0:
            return trial
    return min(prime_factors(n), default=abs(n))

def prime_factor_count(n):
    return len(prime_factors(n))

def runs(items):
    return [len(list(run)) for _, run in groupby(items)]

def cancelled(items):
    left = []
    for item in items:
        if left and left[-1] == item:
            left.pop()
        else:
            left.append(item)
    return left

def runs_of(items, value):
    return [len(list(run)) for item, run in groupby(items) if item == value]

def multiplicities(items):
    return runs(sorted(items))

def divisor_count(n):
    return prod(repeats + 1 for repeats in runs(prime_factors(n))) if n else 0

@lru_cache(None)
def primes_below(limit):
    flags = bytearray([0, 0]) + bytearray([1]) * (limit - 2)
    for p in range(2, isqrt(limit) + 1):
        if flags[p]:
            flags[p * p :: p] = bytes(len(range(p * p, limit, p)))
    return list(compress(range(limit), flags))

def prime_count(n):
    if n > 10**11:
        raise ValueError("primes are counted up to 10^11")
    if n < 2**24:
        return bisect_right(primes_below(2**12 if n < 2**12 else 2**20 if n < 2**20 else 2**24), n)
    # Legendre's sieve on the values n // k.
    root = isqrt(n)
    low = [v - 1 for v in range(root + 1)]
    high = [0] + [n // k - 1 for k in range(1, root + 1)]
    for p in primes_below(root + 1):
        for k in range(1, min(root, n // (p * p)) + 1):
            high[k] -= (high[k * p] if k * p <= root else low[n // (k * p)]) - low[p - 1]
        for v in range(root, p * p - 1, -1):
            low[v] -= low[v // p] - low[p - 1]
    return high[1]

def zeckendorf(n):
    rest, term, following, terms = abs(n), 1, 2, []
    while following <= rest:
        term, following = following, term + following
    while rest:
        if term <= rest:
            terms.append(term)
            rest -= term
        term, following = following - term, term
    return terms

def zeckendorf_low(n):
    return min(zeckendorf(n), default=0)

def is_fibonacci(n):
    return n >= 0 and len(zeckendorf(n)) <= 1

def item_at(items, i):
    if i < 0:
        raise IndexError("a negative index")
    return items[i]

def flat(rows):
    return [item for row in rows for item in row]

def split(text, between):
    return text.split(between) if between else list(text)

def columns(rows):
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("rows of different lengths")
    return ["".join(column) for column in zip(*rows)]

def index_of(items, value):
    return items.index(value) if value in items else -1

def last_index_of(items, value):
    return len(items) - 1 - items[::-1].index(value) if value in items else -1

def leading_if(truths):
    return sum(takewhile(bool, truths))

def leading(items, value):
    return leading_if(item == value for item in items)

def reduce(items, step, total):
    for i, item in enumerate(items):
        total = step(total, item, i)
    return total

# The indices of a list, in the order of their items.
def order(items):
    return sorted(range(len(items)), key=items.__getitem__)

def distinct(items):
    return list({repr(item): item for item in items}.values())

def inversions(items):
    tree, found = [0] * (len(items) + 1), 0
    for smaller, place in enumerate(order(items)):
        found, node = found + smaller, place
        while node:
            found, node = found - tree[node], node & (node - 1)
        node = place + 1
        while node < len(tree):
            tree[node] += 1
            node += node & -node
    return found

# In a sorted list.
def count_equal(items, value):
    return bisect_right(items, value) - bisect_left(items, value)

def read_int():
    return int(tokens.pop())

def read_text():
    word = tokens.pop()
    return json.loads(word) if word.startswith('"') else word

def read_grid():
    height, _ = read_int(), read_int()
    return [read_text() for _ in range(height)]

def read_array():
    tokens.pop()
    return [int(token) for token in iter(tokens.pop, "}")]
`,
  /^(?:def|import|from \w+ import) (\w+)/m,
);
