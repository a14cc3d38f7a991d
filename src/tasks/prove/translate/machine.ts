// The state of a run of the rules on an unknown position. Both arms of a test are run, one after the other, and each
// effect is made conditional on the path. What cannot be modelled becomes a hazard, which must be proved unreachable.
import type { AnyNode } from "acorn";
import type { Binding, Scopes } from "../../../lang/scopes.js";
import { Unsupported } from "../../../lang/syntax.js";
import { and, given, not, or } from "../terms/logic.js";
import { type Counter, FALSE, type SmtTerm, TRUE } from "../terms/term.js";
import type { Mutable, Single, Symbolic } from "./values.js";
import { type Alternative, type Cell, casesOf, type Environment, type Item, type List, merge } from "./values.js";

const MAX_STEPS = 100_000;

/** A loop or an array longer than this is not tried on the real rules. */
export const LONG = 1000n;

/** The translation is exact wherever no hazard's `when` holds. */
export interface Hazard {
  readonly counters: readonly Counter[];
  readonly when: SmtTerm;
  readonly reason: string;
  readonly line: number | undefined;
  /** `rounding` is a number past 2^53. `long` is no fault: the real rules would take long to run there. */
  readonly kind: "fault" | "rounding" | "long";
}

/** A stretch of code whose effects are not translated in the order in which they happen. */
export interface Region {
  /**
   * A loop's body is run once for all its iterations. A generator's is run before its values are asked for.
   * Speculative code is run although the real run may skip it.
   */
  readonly kind: "loop" | "generator" | "speculative";
  readonly time: number;
  readonly counters: readonly Counter[];
  readonly read: Set<Mutable>;
  readonly pushed: Map<Mutable, Item[]>;
  /** Where a `return` that leaves the loop is noted, if one may. */
  readonly returns?: Alternative[] | undefined;
}

/** A place that `break` or `continue` goes to, with the paths that went there. */
export interface JumpTarget {
  readonly jump: "break" | "continue";
  readonly depth: number;
  readonly paths: SmtTerm[];
}

export interface Call {
  readonly returns: Alternative[];
  readonly targets: JumpTarget[];
  /** How many regions were open when the body began. */
  readonly depth: number;
  readonly yields: List | undefined;
}

/** No path condition can excuse this. */
export class TooLarge extends Unsupported {}

export class Machine {
  readonly scopes: Scopes;
  /** Whether all the code around the rules is known, so that an undeclared name is a global. */
  readonly wholeModule: boolean;
  /** The module's own variables, each worked out when first read. Undefined while that is going on. */
  readonly constants = new Map<Binding, Symbolic | undefined>();
  hazards: Hazard[] = [];
  /** Those met while loading, which bear on every rule. */
  readonly loadingHazards: Hazard[] = [];
  /** The condition under which the code at hand runs. */
  path: SmtTerm = TRUE;
  regions: Region[] = [];
  calls: Call[] = [];
  environment: Environment | undefined;
  /** How many jumps have not yet arrived. While it stays the same, the path comes back as it was. */
  jumps = 0;
  loading = false;
  node: AnyNode | undefined;
  private time = 0;
  private steps = 0;

  constructor(scopes: Scopes, wholeModule: boolean) {
    this.wholeModule = wholeModule;
    this.scopes = scopes;
  }

  get call(): Call {
    return this.calls[this.calls.length - 1];
  }

  step(cost = 1): void {
    this.steps += cost;
    if (this.steps > MAX_STEPS) throw new TooLarge("the rules are too long to unroll", this.node);
  }

  refuse(reason: string): never {
    throw new Unsupported(reason, this.node);
  }

  /** Runs `work` as the meaning of `node`, which is named if something stops it. */
  at<T>(node: AnyNode, work: () => T): T {
    const outer = this.node;
    this.node = node;
    this.step();
    try {
      return work();
    } catch (error) {
      if (error instanceof Unsupported) error.line ??= node.loc?.start.line;
      throw error;
    } finally {
      this.node = outer;
    }
  }

  /** The translation goes on as if `condition` did not hold here. */
  exclude(condition: SmtTerm, reason: string, details: Partial<Pick<Hazard, "line" | "kind">> = {}): void {
    const when = and(this.path, condition);
    if (when === FALSE) return;
    const { line = this.node?.loc?.start.line, kind = "fault" } = details;
    if (when === TRUE && kind !== "long") this.refuse(reason);
    (this.loading ? this.loadingHazards : this.hazards).push({
      counters: this.regions.flatMap((region) => region.counters),
      when,
      reason,
      line,
      kind,
    });
  }

  /** Runs each arm where its guard holds. The guards must exclude each other, and one must hold. */
  branch(arms: readonly (readonly [guard: SmtTerm, run: () => Symbolic])[]): Symbolic {
    const before = this.path;
    const results: Alternative[] = [];
    const after: SmtTerm[] = [];
    let failure: Unsupported | undefined;
    let jumped = false;
    for (const [guard, run] of arms) {
      const path = and(before, guard);
      if (path === FALSE) continue;
      this.path = path;
      try {
        results.push({ guard, value: run() });
      } catch (error) {
        if (!(error instanceof Unsupported) || error instanceof TooLarge || path === before) throw error;
        failure ??= error;
        this.path = path;
        this.exclude(TRUE, error.message, { line: error.line });
      }
      jumped ||= this.path !== path;
      after.push(this.path);
    }
    this.path = before;
    if (failure && results.length === 0) throw failure;
    if (jumped) this.rejoin(before, after);
    return merge(results);
  }

  fork(test: SmtTerm, yes: () => Symbolic, no: () => Symbolic): Symbolic {
    return this.branch([
      [test, yes],
      [not(test), no],
    ]);
  }

  /** Goes on wherever one of `paths` does, all of which came from `origin`. */
  rejoin(origin: SmtTerm, paths: readonly SmtTerm[]): void {
    this.path = and(origin, or(...paths.map((path) => given(origin, path))));
  }

  /** `work` on whichever single value `value` is. */
  each(value: Symbolic, work: (single: Single) => Symbolic): Symbolic {
    if (value.kind !== "choice") return work(value);
    return this.branch(casesOf(value).map((item) => [item.guard, () => work(item.value)]));
  }

  /** Runs `work` in a region, and gives the region once it is closed. */
  within(details: Pick<Region, "kind" | "counters" | "returns">, work: () => void): Region {
    const region: Region = { ...details, time: this.time++, read: new Set(), pushed: new Map() };
    this.regions.push(region);
    try {
      work();
    } finally {
      this.regions.pop();
    }
    return region;
  }

  /** Runs `work` as part of loading the module, whatever is going on. */
  whileLoading<T>(work: () => T): T {
    const { path, regions, calls, environment, loading } = this;
    Object.assign(this, { path: TRUE, regions: [], calls: [], environment: undefined, loading: true });
    try {
      return work();
    } finally {
      Object.assign(this, { path, regions, calls, environment, loading });
    }
  }

  cell(value: Symbolic | undefined): Cell {
    return { ...this.mutable(), value };
  }

  list(values: readonly Symbolic[] = [], type: List["type"] = "array"): List {
    const items = values.map((value) => ({ guard: TRUE, counters: [], value }));
    return { ...this.mutable(), kind: "list", type, items, ordered: true };
  }

  /** The open regions that began after `mutable` was made. */
  regionsSince(mutable: Mutable): Region[] {
    return this.regions.filter((region) => mutable.time < region.time);
  }

  noteRead(mutable: Mutable): void {
    for (const region of this.regionsSince(mutable)) {
      if (region.pushed.has(mutable)) this.refuse("this reads an array that the loop is still filling");
      if (region.kind === "generator") mutable.frozen = true;
      region.read.add(mutable);
    }
  }

  /** The condition under which a write to `mutable` takes effect, if such a write can be modelled. */
  noteWrite(mutable: Mutable, pushing = false): SmtTerm {
    if (mutable.lasting && !this.loading) this.refuse("this changes something that outlives the call");
    if (mutable.frozen || mutable.readers > 0) this.refuse("this changes a value that is still in use elsewhere");
    for (const region of this.regionsSince(mutable)) {
      if (region.kind === "generator") this.refuse("a generator changes something outside itself");
      if (region.kind === "speculative") this.refuse("a test with an effect is not modelled");
      if (!pushing) this.refuse("this carries a value from one round to the next, in a loop of unbounded length");
      if (region.read.has(mutable)) this.refuse("this fills an array that the loop also reads");
    }
    return given(mutable.path, this.path);
  }

  push(list: List, value: Symbolic, place?: SmtTerm): void {
    const guard = this.noteWrite(list, true);
    const regions = this.regionsSince(list);
    const item: Item = { guard, counters: regions.flatMap((region) => region.counters), value, place };
    for (const { pushed } of regions) pushed.set(list, [...(pushed.get(list) ?? []), item]);
    if (regions.length > 0) list.ordered = false;
    list.items.push(item);
  }

  private mutable(): Mutable {
    return { time: this.time++, path: this.path, lasting: this.loading, frozen: false, readers: 0 };
  }
}
