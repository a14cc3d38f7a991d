import { Dyadic } from "./dyadic.js";
import type { Forms } from "./forms.js";
import type { Form } from "./store.js";
import { Postponed } from "./trampoline.js";

/** From the tax `from` on, a wall starts at `height`, and is level or falls by 1 for each 1 of tax. */
interface Piece {
  readonly from: Dyadic;
  readonly height: Dyadic;
  readonly falls: boolean;
}

/** A player's stop as a function of the tax on a move, from 0 up. Right's is negated, so that both only fall. */
type Wall = readonly Piece[];

export interface Thermograph {
  readonly left: Wall;
  readonly right: Wall;
  readonly mean: Dyadic;
  readonly temperature: Dyadic;
}

const THERMOGRAPH_BYTES = 600;
const PIECE_BYTES = 400;

function cut({ from, height, falls }: Piece, at: Dyadic): Piece {
  return { from: at, height: falls ? height.minus(at.minus(from)) : height, falls };
}

/** Two walls cut at the same taxes: each stretch has a piece of each, and an end unless it is the last. */
function* stretches(a: Wall, b: Wall): Generator<[Piece, Piece, Dyadic | undefined]> {
  let [i, j] = [0, 0];
  for (let from: Dyadic | undefined = Dyadic.ZERO; from; ) {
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

/** Means and temperatures. Call `of` inside `forms.run`. */
export class Thermographs {
  private readonly forms: Forms;
  private readonly known = new Map<Form, Thermograph>();

  constructor(forms: Forms) {
    this.forms = forms;
  }

  of(g: Form): Thermograph {
    const known = this.known.get(g);
    if (known) return known;
    const { trampoline } = this.forms;
    if (!trampoline.enter()) throw new Postponed(() => this.of(g));
    const graph = g.leftStop.compare(g.rightStop) === 0 ? mast(g) : this.hot(g);
    this.forms.reserve(THERMOGRAPH_BYTES + PIECE_BYTES * (graph.left.length + graph.right.length));
    this.known.set(g, graph);
    trampoline.leave();
    return graph;
  }

  private hot(g: Form): Thermograph {
    const [lefts, rights] = [this.forms.left(g), this.forms.right(g)].map((side) => side.map((h) => this.of(h)));
    const left = lefts.map((option) => taxed(option.right)).reduce(higher);
    const right = rights.map((option) => taxed(option.left)).reduce(higher);
    const { from: temperature, height: mean } = meeting(left, right);
    return {
      left: withMast(left, temperature, mean),
      right: withMast(right, temperature, mean.negated()),
      mean,
      temperature,
    };
  }
}

/** A game with equal stops has temperature 0, unless it is a number: m/2^k has -1/2^k, so an integer has -1. */
function mast({ leftStop: mean, isNumber }: Form): Thermograph {
  const temperature = isNumber ? new Dyadic(-1n, mean.exponent) : Dyadic.ZERO;
  return { left: withMast([], Dyadic.ZERO, mean), right: withMast([], Dyadic.ZERO, mean.negated()), mean, temperature };
}
