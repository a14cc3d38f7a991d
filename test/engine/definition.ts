// The solver by definition: the whole game graph, with no theory, tables or pruning. It is slow, and it is the oracle.
import { RulesError } from "../../src/rules/errors.js";
import type { AnyGame } from "../../src/rules/game.js";
import { add, type Integer } from "../../src/rules/integer.js";
import { leader, opponent, type Player, type Winner } from "../../src/rules/players.js";
import { normalize } from "../../src/rules/positions.js";
import { ended, opening, type State, stateKey, stuck, turns } from "../../src/rules/referee.js";

export interface Defined {
  readonly winner: Winner;
  /** Only for impartial, normal, loop-free play without `again` or `goal`. */
  readonly grundy?: number;
  readonly score?: Integer;
  /** How many turns best play lasts, where somebody wins a game without a score. */
  readonly turns?: number;
}

interface Node {
  readonly state: State;
  readonly player: Player;
  readonly edges: { readonly to: Node; readonly points: Integer }[];
  value?: Defined;
}

function explore(game: AnyGame, state: State, player: Player): Node[] {
  const nodes = new Map<string, Node>();
  const nodeOf = (state: State, player: Player): Node => {
    const key = `${player} ${stateKey(state)}`;
    if (!nodes.has(key)) nodes.set(key, { state, player, edges: [] });
    return nodes.get(key) as Node;
  };
  nodeOf(state, player);
  for (const node of nodes.values()) {
    const winner = ended(game, node.state, node.player);
    if (winner) node.value = winner === "draw" ? { winner } : { winner, turns: 0 };
    for (const turn of winner ? [] : turns(game, node.state, node.player)) {
      const won: Node = { state: turn.to, player: turn.next, edges: [], value: { winner: node.player, turns: 0 } };
      node.edges.push({ to: turn.wins ? won : nodeOf(turn.to, turn.next), points: turn.points });
    }
  }
  return [...nodes.values()];
}

/** Gives `value` to every node that gets one from `decide`, in rounds, until nothing changes. */
function settle(nodes: readonly Node[], decide: (node: Node) => Defined | undefined): void {
  for (;;) {
    const decided = nodes.flatMap((node) => {
      const value = node.value ? undefined : decide(node);
      return value ? [{ node, value }] : [];
    });
    if (decided.length === 0) return;
    for (const { node, value } of decided) node.value = value;
  }
}

function outcome(game: AnyGame, { edges, player }: Node): Defined | undefined {
  const lengths = (winner: Player): number[] =>
    edges.flatMap(({ to }) => (to.value?.winner === winner ? [to.value.turns as number] : []));
  const [wins, losses] = [lengths(player), lengths(opponent(player))];
  if (edges.length === 0) return { winner: stuck(game, player), turns: 0 };
  if (wins.length > 0) return { winner: player, turns: 1 + wins.reduce((a, b) => Math.min(a, b)) };
  if (losses.length < edges.length) return undefined;
  return { winner: opponent(player), turns: 1 + losses.reduce((a, b) => Math.max(a, b)) };
}

function minimax({ edges, player }: Node): Defined | undefined {
  if (edges.some(({ to }) => !to.value)) return undefined;
  const leads = edges.map(({ to, points }) => add(to.value?.score as Integer, player === "alice" ? points : -points));
  const score = leads.reduce((a, b) => (a > b === (player === "alice") ? a : b), leads[0] ?? 0);
  return { winner: leader(score), score };
}

function mex({ edges, player }: Node): Defined | undefined {
  if (edges.some(({ to }) => !to.value || to.player === player)) return undefined;
  const seen = new Set(edges.map(({ to }) => to.value?.grundy));
  let grundy = 0;
  while (seen.has(grundy)) grundy++;
  return { winner: grundy === 0 ? opponent(player) : player, grundy };
}

/** The value of any state of play. */
export function solveStateByDefinition(game: AnyGame, state: State, player: Player): Defined {
  const nodes = explore(game, state, player);
  if (game.kind === "scored") {
    settle(nodes, minimax);
    if (!nodes[0].value) throw new RulesError("play can go round in a cycle, so the score has no value");
    return nodes[0].value;
  }
  settle(nodes, (node) => outcome(game, node));
  const result = nodes[0].value ?? { winner: "draw" };
  if (game.kind !== "impartial" || game.rules.misere || game.rules.goal) return result;
  for (const node of nodes) node.value = undefined;
  settle(nodes, mex);
  return nodes[0].value ? { ...result, grundy: nodes[0].value.grundy } : result;
}

export function solveByDefinition(game: AnyGame, position: unknown, player: Player = "alice"): Defined {
  return solveStateByDefinition(game, opening(game, normalize(game.position, position)), player);
}
