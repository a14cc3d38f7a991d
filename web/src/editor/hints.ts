// What the editor offers as one types: each name that a rules file uses, how it is written and what it means.
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

type Hint = readonly [label: string, detail: string, info: string];

export const EXPORT_HINTS: readonly Hint[] = [
  ["impartial", "({ position, moves })", "Both players have the same moves. Who cannot move loses."],
  ["partizan", "({ position, moves })", "The moves depend on the player."],
  ["scored", "({ position, moves })", "Each player maximises own points minus the other's."],
  ["sumOf", "(game, { minLength, maxLength })", "Several positions of a game. A turn is a move in one of them."],
  ["move", "(to, { label, points, again })", "A move with words, points or another turn."],
  ["split", "(a, b)", "The position falls into independent parts."],
  ["int", "({ min, max })", "A whole number."],
  ["tuple", "({ x: int(), y: int() })", "An array, in the order of the fields."],
  ["list", "(item, { minLength, maxLength })", "An array whose order matters."],
  ["multiset", "(item, { minLength, maxLength })", "An array whose order does not matter."],
  ["text", "(alphabet, { minLength, maxLength })", "A string."],
  ["grid", "(alphabet, { maxRows, maxColumns })", "Equally long strings."],
  ["permutation", "({ minLength, maxLength, first })", "The numbers 1 to n, each once."],
  ["matrix", "(item, { maxRows, maxColumns })", "Equally long arrays."],
  ["tree", "({ maxSize, edge, first })", "A tree, as its edges [u, v]."],
  ["graph", "({ maxSize, directed, acyclic, edge })", "A graph, as [n, edges]."],
  ["vertex", "()", "A vertex of the tree or graph in the same tuple."],
  ["opponent", "(player)", "The other player."],
  ["withCells", "(board, letter, [row, column])", "A copy of a grid, with these cells changed."],
  ["changedCells", "(from, to)", "The cells in which two grids differ."],
  ["cellName", "([row, column])", "A cell's name, for a label."],
  ["boardRegions", "(board, wall)", "The regions of a grid that walls keep apart, for parts."],
  ["canonicalBoard", "(board, { quarterTurns })", "One of a grid's mirror images, for canonical."],
  ["neighbours", "(n, edges, { directed })", "Each vertex's neighbours, indexed by vertex."],
];

const FIELD_HINTS: readonly Hint[] = [
  ["position", ": int()", "The shape of a position."],
  ["moves", "(p, player)", "Yields or returns each next position."],
  ["about", ': "…"', "The rules in a sentence, shown above the position."],
  ["misere", ": true", "Who cannot move wins."],
  ["goal", "(p)", "Who moves to such a position wins at once."],
  ["ending", "(p, player)", "The winner, once play is over. Only in partizan."],
  ["payoff", "(p, player)", "What is added to Alice's lead where play ends. Only in scored."],
  ["start", "(position)", "The state that play starts from."],
  ["parts", "(p)", "The independent regions of a position."],
  ["canonical", "(p)", "One representative of a position's symmetries."],
  ["describe", "(from, to, player)", "Words for a move that has no label."],
  ["valid", "(position)", "The statement's promise about its input."],
  ["examples", ": [{ position, winner }]", "The statement's samples."],
  ["judge", ": { format, words, answer }", "The contest's input and output."],
];

/** Writes the name, and adds it to the file's import from "whowins" if it is not there. */
function withImport(view: EditorView, { label }: { label: string }, from: number, to: number): void {
  const found = /^import\s*\{([^}]*)\}\s*from\s*["']whowins["']/m.exec(view.state.doc.toString());
  const isWithin = syntaxTree(view.state).resolveInner(to, -1).matchContext(["ImportGroup"]);
  const addition = found
    ? { from: found.index + found[0].indexOf("{") + 1, insert: ` ${label},` }
    : { from: 0, insert: `import { ${label} } from "whowins";\n` };
  const isMissing = !isWithin && !found?.[1].split(/[\s,]+/).includes(label);
  const changes = view.state.changes([...(isMissing ? [addition] : []), { from, to, insert: label }]);
  view.dispatch({ changes, selection: { anchor: changes.mapPos(to, 1) }, userEvent: "input.complete" });
}

const OPTIONS = [
  ...EXPORT_HINTS.map(([label, detail, info]) => ({ label, detail, info, type: "function", apply: withImport })),
  ...FIELD_HINTS.map(([label, detail, info]) => ({ label, detail, info, type: "property" })),
];

/** The nodes of the syntax tree at which one of the names could stand: not in a comment, a string or after a dot. */
const NAME_NODES = ["VariableName", "PropertyDefinition"];

/** A completion source for CodeMirror. */
export function completeName({ state, pos }: { state: EditorState; pos: number }): object | null {
  const node = syntaxTree(state).resolveInner(pos, -1);
  const fits =
    NAME_NODES.includes(node.name) || (node.name === "VariableDefinition" && node.matchContext(["ImportGroup"]));
  return fits ? { from: node.from, options: OPTIONS, validFor: /^\w*$/ } : null;
}
