// The largest part of the page, so it is imported only once the first answer is on the screen.
import { isolateHistory } from "@codemirror/commands";
import { javascript, javascriptLanguage } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Prec, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { completeName } from "./hints.js";

export interface Mark {
  readonly line: number;
  readonly message: string;
}

export interface Editor {
  /** Changes the text to this, as a step of its own that can be undone. `onChange` is not told. */
  write(text: string): void;
  mark(mark: Mark | undefined): void;
  goTo(line: number): void;
  focus(): void;
  destroy(): void;
}

export interface EditorOptions {
  /** Open at the first line, wherever the game is. */
  readonly atTop: boolean;
  onChange(text: string): void;
  onRun(): void;
}

const LINES_IN_SIGHT = 20;

const HIGHLIGHT = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp, tags.special(tags.string)], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: [tags.function(tags.variableName), tags.definition(tags.propertyName)], color: "var(--code-name)" },
  { tag: tags.typeName, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** Where to open a long file, whose rules may stand below many lines of a fast solution: at the game, or at its moves. */
function startOfRules(text: string): number {
  const game = text.search(/^.*\b(impartial|partizan|scored)\(\{/m);
  const moves = text.search(/^function\* /m);
  const linesAbove = (at: number): number => text.slice(0, Math.max(at, 0)).split("\n").length;
  if (linesAbove(game) < LINES_IN_SIGHT) return 0;
  return moves >= 0 && moves < game && linesAbove(game) - linesAbove(moves) < LINES_IN_SIGHT ? moves : game;
}

/** CodeMirror would open at a line by scrolling the page too, which on a phone carries the answer out of sight. */
const SCROLL_WITHIN = EditorView.scrollHandler.of((view, { head }, { y, yMargin }) => {
  if (y === "start") view.scrollDOM.scrollTop = view.lineBlockAt(head).top - yMargin;
  return y === "start";
});

/** The stretch that differs. Replacing only that leaves the cursor and the scrolling as they are. */
function difference(old: string, now: string): { from: number; to: number; insert: string } {
  const common = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < common && old[head] === now[head]) head++;
  while (head + tail < common && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: now.slice(head, now.length - tail) };
}

/** Tab is left to the browser, so that the keyboard is never trapped in the editor. */
export function createEditor(parent: HTMLElement, text: string, { atTop, ...events }: EditorOptions): Editor {
  const run = (): boolean => {
    events.onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    scrollTo: EditorView.scrollIntoView(atTop ? 0 : startOfRules(text), { y: "start", yMargin: 16 }),
    extensions: [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      SCROLL_WITHIN,
      basicSetup,
      javascript({ typescript: true }),
      javascriptLanguage.data.of({ autocomplete: completeName }),
      syntaxHighlighting(HIGHLIGHT),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      EditorView.updateListener.of((update) => {
        const isTyped = update.transactions.some((step) => step.docChanged && !step.annotation(Transaction.remote));
        if (isTyped) events.onChange(update.state.doc.toString());
      }),
    ],
  });
  const lineAt = (line: number): { from: number; to: number; text: string } =>
    view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
  return {
    write(next: string): void {
      const [old, now] = [view.state.doc.toString(), view.state.toText(next).toString()];
      if (old === now) return;
      view.dispatch({
        changes: difference(old, now),
        annotations: [isolateHistory.of("full"), Transaction.remote.of(true)],
      });
    },
    mark(mark: Mark | undefined): void {
      if (!mark) {
        view.dispatch(setDiagnostics(view.state, []));
        return;
      }
      const { to, text: written } = lineAt(mark.line);
      const from = to - written.trimStart().length;
      view.dispatch(setDiagnostics(view.state, [{ from, to, severity: "error", message: mark.message }]));
    },
    goTo(line: number): void {
      view.dispatch({ selection: { anchor: lineAt(line).to }, scrollIntoView: true });
      view.focus();
    },
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}
