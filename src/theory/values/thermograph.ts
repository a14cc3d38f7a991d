import { LimitError } from "../../rules/errors.js";
import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import type { Compact, Form } from "./store.js";
import { Postponed } from "./trampoline.js";

/** From the tax `from` on, a wall starts at `height`, and is level or falls by 1 for each 1 of tax. */
interface Piece {
  readonly from: Dyadic;
  readonly height: Dyadic;
  readonly falls: boolean;
}

/** A player's stop as a function of the tax on a move. Right's is negated, so that both only fall. */
type Wall = readonly Piece[];

export interface Thermograph {
  readonly left: Wall;
  readonly right: Wall;
  readonly mean: Dyadic;
  readonly temperature: Dyadic;
}

/** The temperature of an integer, where a whole thermograph starts. */
export const LOWEST = new Dyadic(-1n);

/** The most that a number's corners, times its bits, may come to. */
const MAX_WALL_BITS = 2 ** 22;
const THERMOGRAPH_BYTES = 600;
const PIECE_BYTES = 400;

function cut({ from, height, falls }: Piece, at: Dyadic): Piece {
  return { from: at, height: falls ? height.minus(at.minus(from)) : height, falls };
}

/** Two walls cut at the same taxes: each stretch has a piece of each, and an end unless it is the last. */
function* stretches(a: Wall, b: Wall): Generator<[Piece, Piece, Dyadic | undefined]> {
  let [i, j] = [0, 0];
  for (let from: Dyadic | undefined = a[0].from; from; ) {
    const [nextA, nextB] = [a[i + 1]?.from, b[j + 1]?.from];
    const order = nextA && nextB ? nextA.compare(nextB) : nextA ? -1 : 1;
    const end: Dyadic | undefined = order <= 0 ? nextA : nextB;
    yield [cut(a[i], from), cut(b[j], from), end];
    if (order <= 0) i++;
    if (order >= 0) j++;
    from = end;
  }
}

function higher(a: Wall, b: Wall): Wall {
  const wall: Piece[] = [];
  const extend = (piece: Piece): unknown => wall.at(-1)?.falls === piece.falls || wall.push(piece);
  for (const [p, q, end] of stretches(a, b)) {
    const order = p.height.compare(q.height);
    const [top, bottom] = order > 0 || (order === 0 && q.falls) ? [p, q] : [q, p];
    extend(top);
    if (!top.falls || bottom.falls) continue;
    const crossing = top.from.plus(top.height.minus(bottom.height));
    if (!end || crossing.compare(end) < 0) extend(cut(bottom, crossing));
  }
  return wall;
}

/** What the mover gets from an option: the opponent's wall there, negated, less the tax. */
function taxed(opponents: Wall): Wall {
  return opponents.map(({ from, height, falls }) => ({ from, height: height.plus(from).negated(), falls: !falls }));
}

/** Where the scaffolds of a hot game meet: its temperature and mean. Both fall in the end, so they do meet. */
function meeting(left: Wall, right: Wall): Piece {
  for (const [p, q, end] of stretches(left, right)) {
    if (!p.falls && !q.falls) continue;
    const gap = p.height.plus(q.height);
    const tax = p.from.plus(p.falls && q.falls ? gap.halved() : gap);
    if (!end || tax.compare(end) <= 0) return cut(p, tax);
  }
  throw new Error("the scaffolds of a thermograph never meet");
}

function withMast(scaffold: Wall, from: Dyadic, height: Dyadic): Wall {
  return [...scaffold.filter((piece) => piece.from.compare(from) < 0), { from, height, falls: false }];
}

/**
 * Left's wall of a number x with k binary places. At the tax -1/2^j, for j up to k, it is x rounded up to j places.
 * So on the way to the next such tax the wall falls if the next binary digit is 0, and on the last stretch.
 */
function numberWall(x: Dyadic): Wall {
  const places = x.exponent;
  const digits = BigInt.asUintN(places, x.numerator).toString(2).padStart(places, "0");
  const { bits } = x;
  const wall: Piece[] = [];
  for (let j = 0; j < places; j++) {
    const falls = digits[j] === "0" || j === places - 1;
    if (wall.at(-1)?.falls === falls) continue;
    if (wall.length * bits > MAX_WALL_BITS + 2 * bits) throw new LimitError("size", "the thermograph is too large");
    wall.push({ from: new Dyadic(-1n, j), height: new Dyadic(x.scaled(j) + 1n, j), falls });
  }
  return withMast(wall, new Dyadic(-1n, places), x);
}

/** Thermographs, from the tax 0 up. With `belowZero` they start at -1, which costs a walk through infinitesimals too. */
export class Thermographs {
  private readonly forms: Forms;
  private readonly belowZero: boolean;
  private readonly known = new Map<Form, Thermograph>();

  constructor(forms: Forms, { belowZero = false } = {}) {
    this.forms = forms;
    this.belowZero = belowZero;
  }

  /** Call it inside `forms.run`. */
  of(g: Form): Thermograph {
    const known = this.known.get(g);
    if (known) return known;
    const { trampoline } = this.forms;
    if (!trampoline.enter()) throw new Postponed(() => this.of(g));
    const graph = this.compute(g);
    this.forms.reserve(THERMOGRAPH_BYTES + PIECE_BYTES * (graph.left.length + graph.right.length));
    this.known.set(g, graph);
    trampoline.leave();
    return graph;
  }

  private compute(g: Form): Thermograph {
    const { forms, belowZero } = this;
    const isHot = g.leftStop.compare(g.rightStop) > 0;
    if (!isHot && !belowZero) return mast(g);
    if (g.isNumber) return { ...mast(g), left: numberWall(g.leftStop), right: numberWall(g.leftStop.negated()) };
    const alike = g.compact ? smallestAlike(forms, g.compact) : g;
    const [lefts, rights] = [forms.left(alike), forms.right(alike)].map((side) => side.map((h) => this.of(h)));
    const left = lefts.map((option) => taxed(option.right)).reduce(higher);
    const right = rights.map((option) => taxed(option.left)).reduce(higher);
    const { from: temperature, height: mean } = isHot ? meeting(left, right) : mast(g).left[0];
    return {
      left: withMast(left, temperature, mean),
      right: withMast(right, temperature, mean.negated()),
      mean,
      temperature,
    };
  }
}

/** Every x + *k has the walls of x*, and every x + n·↑ + *k but x↑* those of x↑, so large ones need not be opened. */
function smallestAlike(forms: Forms, { number, ups, star }: Compact): Form {
  const sign = BigInt(Math.sign(Number(ups)));
  return forms.compact(number, sign, ups === 0n || (ups === sign && star === 1n) ? 1n : 0n);
}

/** A game with equal stops has temperature 0, unless it is a number: m/2^k has -1/2^k, so an integer has -1. */
function mast({ leftStop: mean, isNumber }: Form): Thermograph {
  const temperature = isNumber ? new Dyadic(-1n, mean.exponent) : Dyadic.ZERO;
  return { left: withMast([], Dyadic.ZERO, mean), right: withMast([], Dyadic.ZERO, mean.negated()), mean, temperature };
}
