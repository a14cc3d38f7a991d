// The operations of the typed form that Python has no short way to write.
import { Library } from "../lang/library.js";

export const PYTHON: Library = new Library(
  `
import json

import math

import re

import sys

def fail(why):
    raise ValueError(why)

def given(test, value):
    return value if test else fail("a value is missing")

def natural(n):
    return n if n >= 0 else fail("a negative count or index")

def whole(real):
    return int(real) if real == int(real) else fail("a number is not whole")

def within(n, limit):
    return n if -limit < n < limit else fail("a number is too large to be exact")

# As in JavaScript, the remainder has the sign of the left side.
def rest(a, b):
    return a % abs(b) if a >= 0 else -(-a % abs(b))

def exact_div(a, b):
    return a // b if a % b == 0 else fail("a number is not whole")

# JavaScript's bit operators work on 32 bits.
def int32(n):
    return ((n + 0x80000000) & 0xFFFFFFFF) - 0x80000000

def shift_left32(n, places):
    return int32(n << (places & 31))

def shift_right32(n, places):
    return int32(n) >> (places & 31)

def shift_unsigned32(n, places):
    return (n & 0xFFFFFFFF) >> (places & 31)

def parse(text):
    return int(text or "0") if re.fullmatch("([-+]?[0-9]+)?", text) else fail("this text is no whole number")

def in_range(items, index):
    return 0 <= index < len(items)

def sized(items, length):
    return items if len(items) == length else fail("a list or a text has the wrong length")

def changed(items, index, item):
    copy = items[:]
    copy[natural(index)] = item
    return copy

def without(items, index):
    copy = items[:]
    del copy[natural(index)]
    return copy

def index_of(items, item):
    return items.index(item) if item in items else -1

def match(text, pattern, start):
    found = re.compile(pattern, re.ASCII).search(text, start)
    return found.span() if found else (-1, -1)

def grown(cells, length, fill):
    return cells + [fill] * (length - len(cells))

def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, (list, tuple)) else value

# The words of the input, the last one first.
unread = []

def next_word():
    return unread.pop() if unread else fail("the input ends too soon")

def read_word():
    word = next_word()
    return json.loads(word, strict=False) if len(word) > 1 and word[0] == word[-1] == '"' else word

def skip(mark):
    return bool(unread) and unread[-1] == mark and unread.pop() == mark
`,
  /^(?:def |import |(?=\w+ =))(\w+)/m,
);
