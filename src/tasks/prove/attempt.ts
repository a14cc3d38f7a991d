// One try at a law: a proof by the first method that applies, a counterexample, or the reason for neither.
import { extentOfShape } from "../../explore/extent.js";
import { compileLaw } from "../../lang/evaluate.js";
import { isLiteral } from "../../lang/tree.js";
import { BOOL } from "../../lang/types.js";
import { LimitError } from "../../rules/errors.js";
import type { AnyGame, HeapRules } from "../../rules/game.js";
import { isAdmissible } from "../../rules/referee.js";
import type { LawTarget } from "../check/options.js";
import type { Attempt, Conjecture, Effort, Failure, Mismatch, Proof, Proved, Unknown } from "./conjecture.js";
import { hasLists } from "./layout.js";
import { shortened } from "./lengths.js";
import { besideOthers, gameOfPart, partOfSum, proveByParts, theoremStep } from "./methods/by-parts.js";
import { notLost, proveDirectly } from "./methods/direct.js";
import { proveByExhaustion, proveByExhaustionOfPart, type Space, spaceOf } from "./methods/exhaustion.js";
import { listOfParts, type Part, partOfList, partsOfList } from "./methods/list-sums.js";
import { lawOfSum, lawsOfPart, partsOfSum } from "./methods/part-laws.js";
import { proveAsOctal, proveByPeriod } from "./methods/period.js";
import { proveBySummaries, summaryOf } from "./methods/summaries.js";
import { Obstacle, orObstacle } from "./obstacle.js";
import { followUp } from "./refute.js";
import type { Session } from "./session.js";

/** Undefined where the method turns out not to apply. */
type Method = () => Promise<Proof | Failure | Mismatch | undefined>;

const MAX_RUNS = 12;
/** Up to so many positions, search comes before induction. */
const FEW_POSITIONS = 20_000;
/** A list whose shape allows no more items than this is covered whole, length by length. */
const SHORT_LIST = 4;
/** The share of the time that is left which a first search gets, and which an induction gets only to explain its result. */
const SHARES = { search: 0.4, explanation: 0.15 };

/** A few takes or ranges of takes. An induction then names the moves, which a period does not. */
function isPlainSet(heap: HeapRules): boolean {
  return (
    heap.kind === "subtract" &&
    heap.takes.filter((take, index) => take !== heap.takes[index - 1] + 1).length <= MAX_RUNS
  );
}

function refuse(reason: string): Method {
  return () => Promise.reject(new Obstacle(reason));
}

/** Search settles a small space, and induction is then tried only for its reasons. A large space is searched last. */
function withSearch(
  space: Space | undefined,
  search: (space: Space, seconds: number) => ReturnType<Method>,
  others: readonly Method[],
  session: Session,
  { readable }: Effort,
): Method[] {
  const { budget } = session;
  if (!space || space.count > FEW_POSITIONS)
    return [...others, async () => space && search(space, 0.9 * budget.secondsLeft)];
  const explained: Method = async () => {
    const result = await search(space, SHARES.search * budget.secondsLeft);
    if (result?.kind !== "proof" || !readable || others.length === 0) return result;
    const reasons = await session.within(SHARES.explanation * budget.secondsLeft, () => orObstacle(others[0]));
    if (reasons instanceof Obstacle || reasons?.kind !== "proof") return result;
    const [[first]] = result.steps;
    return {
      ...reasons,
      basis: result.basis,
      mayGoOn: result.mayGoOn === true,
      isShort: result.isShort === true,
      steps: [[`${first} The steps below show why.`], ...reasons.steps],
    };
  };
  return [explained, ...others];
}

/** The methods that hold whatever the number of parts or items is. */
async function forEveryLength(conjecture: Conjecture, session: Session, effort: Effort): Promise<Method[]> {
  const { game, law, grundy, drawsWon } = conjecture;
  const { budget } = session;
  const isNormal = game.kind === "impartial" && !game.rules.misere;
  const { heap } = game.rules;
  const list = game.part ? undefined : listOfParts(game);
  if (drawsWon || game.kind !== "impartial" || (!game.part && !list && !grundy)) return [];
  const variants = list
    ? [false, ...(list.list.kind === "list" ? [true] : [])].map((hasIndex) => partsOfList(list, hasIndex))
    : [partsOfSum(game.rules.position)];
  const methods: Method[] = [];
  for (const parts of isNormal ? variants : []) {
    const laws = game.part || list ? lawsOfPart(law, parts, grundy) : { value: law };
    if (!laws) continue;
    if (list) {
      if (laws.value)
        methods.push(async () =>
          proveByParts(await partOfList(game, list, parts.index !== undefined, session), laws, session, effort),
        );
      continue;
    }
    const part = gameOfPart(game);
    if (grundy && !game.part && hasLists(part.position)) continue;
    const byInduction = async (): ReturnType<Method> => {
      const value = laws.near || part.part ? undefined : laws.value && { game: part, law: laws.value, grundy: true };
      const own = heap && value && !isPlainSet(heap) ? undefined : await partOfSum(game, undefined, session);
      const result =
        value && (await (own ? proveAsOctal(value, own, session) : proveByPeriod(value, heap as HeapRules, session)));
      if (!result) return proveByParts(own as Part, laws, session, effort, part);
      return result.kind === "proof"
        ? { ...result, steps: [...result.steps, ...theoremStep(laws, true)] }
        : { ...result, suspects: (size) => besideOthers(game, size) };
    };
    const space = part.part ? undefined : await spaceOf(part, undefined);
    methods.push(
      ...withSearch(
        space,
        (own, seconds) => proveByExhaustionOfPart(game, laws, own, budget, seconds),
        [byInduction],
        session,
        effort,
      ),
    );
  }
  const summary = !grundy && (!list || list.fields.length === 1) ? summaryOf(law, variants[0]) : undefined;
  if (summary && methods.length === 0) {
    methods.push(async () => {
      // The induction is on lists that have an item.
      if (
        isAdmissible(game, list && game.position.kind === "tuple" ? [[]] : []) &&
        compileLaw(law, { result: BOOL })(game.position.kind === "tuple" ? [[]] : []) !== !isNormal
      )
        return undefined;
      return proveBySummaries(
        await (list ? partOfList(game, list, false, session) : partOfSum(game, undefined, session)),
        summary,
        law,
        session,
      );
    });
  }
  if (methods.length > 0 || !game.part) return methods;
  const forms = "write it as xor(a.map((n) => …)) != 0, or give the value of one part with --grundy";
  return [
    refuse(
      isNormal
        ? `for any number of parts, a law is proved through the Grundy value of one: ${forms}`
        : "the Sprague-Grundy theorem needs an impartial game in normal play",
    ),
  ];
}

/** The methods for numbers, and for lists up to a length. */
async function forOneLength(conjecture: Conjecture, session: Session, effort: Effort): Promise<Method[]> {
  const { game, law, grundy } = conjecture;
  const { heap } = game.rules;
  const longest = extentOfShape(game.position).length;
  const length = conjecture.length ?? (longest <= SHORT_LIST ? longest : undefined);
  const isShort = hasLists(game.position) && length !== undefined && length < longest;
  const marked =
    (method: Method): Method =>
    async () => {
      const result = await method();
      return result?.kind === "proof" ? { ...result, isShort } : result;
    };
  const induction: Method = async () => {
    if (grundy)
      return game.part || !hasLists(game.position)
        ? undefined
        : proveByParts(await partOfSum(game, length, session), { value: law }, session, effort);
    if (!game.part && heap && !isPlainSet(heap)) return proveByPeriod(conjecture, heap, session);
    return proveDirectly({ ...conjecture, length }, session, effort);
  };
  const space = grundy && !hasLists(game.position) ? undefined : await spaceOf(game, conjecture.length);
  const search = (own: Space, seconds: number): ReturnType<Method> =>
    proveByExhaustion(conjecture, own, session.budget, seconds);
  return withSearch(space, search, length === undefined ? [] : [induction], session, effort).map(marked);
}

/** `target` is what the real rules are asked about where a method fails. */
async function byFirstOf(methods: readonly Method[], target: LawTarget, session: Session): Promise<Attempt> {
  let unknown: Unknown | undefined;
  for (const method of methods) {
    const result = await orObstacle(method);
    if (!result) continue;
    if (!(result instanceof Obstacle) && result.kind === "proof") return { status: "proved", proofs: [result] };
    const own: Attempt =
      result instanceof Obstacle
        ? { status: "unknown", obstacle: result, suspect: false }
        : await followUp(target, result, session);
    if (own.status !== "unknown") return own;
    if (!unknown || (own.suspect && !unknown.suspect)) unknown = own;
  }
  const reason = "no method here covers lists of every length for this game and law";
  return unknown ?? { status: "unknown", obstacle: new Obstacle(reason), suspect: false };
}

/** Which methods to try. With a `length`, only lists up to that are asked about. */
export interface Scope extends Effort {
  readonly length?: number | undefined;
  /** The methods for every length have failed already. */
  readonly onlyShort?: boolean;
}

async function attemptConjecture(
  conjecture: Conjecture,
  target: LawTarget,
  session: Session,
  scope: Scope,
): Promise<Attempt> {
  const general = scope.onlyShort ? [] : await forEveryLength(conjecture, session, scope);
  const asked = { ...target, game: shortened(target.game, scope.length) };
  return byFirstOf([...general, ...(await forOneLength(conjecture, session, scope))], asked, session);
}

function conjectureOf(whole: AnyGame, { game, law, measure }: LawTarget, { length }: Scope): Conjecture {
  return { game: game === whole.part ? gameOfPart(whole) : game, law, grundy: measure === "grundy", length };
}

/** Tries to prove when Alice wins, her lead, or the Grundy value. Throws a LimitError when the session's time is up. */
export async function attempt(whole: AnyGame, target: LawTarget, session: Session, scope: Scope): Promise<Attempt> {
  const conjecture = conjectureOf(whole, target, scope);
  const result = await attemptConjecture(conjecture, target, session, scope);
  if (result.status !== "proved" || result.proofs[0].isShort || conjecture.game.kind !== "impartial") return result;
  const { game, law, grundy } = conjecture;
  const laws = game.part
    ? lawsOfPart(law, partsOfSum(game.part.position), grundy)
    : { value: grundy ? law : undefined, near: undefined };
  return { ...result, sumLaw: laws?.value && !laws.near && !game.rules.misere ? lawOfSum(laws.value) : undefined };
}

/** Goes on from a proof of when Alice `wins`, to the target's law for draws: the two laws together must say when Bob does not win. */
export async function attemptDraws(
  whole: AnyGame,
  target: LawTarget,
  wins: Proved,
  session: Session,
  scope: Scope,
): Promise<Attempt> {
  const { game, law, drawLaw } = target;
  if (!drawLaw) return wins;
  const [first] = wins.proofs;
  if (!mayDraw(game, first) && isLiteral(drawLaw.expr, false))
    return {
      ...wins,
      proofs: [{ ...first, notes: [...(first.notes ?? []), "That also shows that play is never drawn."] }],
    };
  const either = notLost(law, drawLaw);
  const draws = await attemptConjecture(
    { ...conjectureOf(whole, target, scope), law: either, drawsWon: true },
    target,
    session,
    scope,
  );
  if (draws.status === "refuted") return draws;
  if (draws.status === "unknown") {
    const { message, place } = draws.obstacle;
    return { ...draws, obstacle: new Obstacle(`when Alice wins is proved, but for the draws ${message}`, place) };
  }
  const [second] = draws.proofs;
  const heading = `For the draws, count each as Alice's win. She then wins exactly when ${either.text}:`;
  const obligations = second.obligations.map((own) => ({
    ...own,
    title: `With each draw as Alice's win: ${own.title}`,
  }));
  return { ...wins, proofs: [first, { ...second, heading, obligations }] };
}

/** Where play ends, only `ending` or a tie can give a draw. */
export function mayDraw(game: AnyGame, proof: Proof): boolean {
  return (
    proof.mayGoOn === true ||
    (proof.basis !== "exhaustion" && (game.kind === "scored" || game.rules.ending !== undefined))
  );
}

/** `work`, where a limit that is reached is one more obstacle. */
export async function withinLimits(work: () => Promise<Attempt>): Promise<Attempt> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { status: "unknown", obstacle: new Obstacle(error.message.replace(/\.$/, "")), suspect: false };
  }
}
