// The largest part of the page, so it is imported only once the first answer is on the screen.
import { isolateHistory } from "@codemirror/commands";
import { javascript, javascriptLanguage } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { completeName } from "./hints.js";

export interface Mark {
  readonly line: number;
  readonly message: string;
}

export interface Editor {
  /** Replaces the text, as a step of its own that can be undone. */
  write(text: string): void;
  mark(mark: Mark | undefined): void;
  goTo(line: number): void;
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
        if (update.docChanged) events.onChange(update.state.doc.toString());
      }),
    ],
  });
  const lineAt = (line: number): { from: number; to: number; text: string } =>
    view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
  return {
    write(next: string): void {
      if (view.state.toText(next).eq(view.state.doc)) return;
      const changes = { from: 0, to: view.state.doc.length, insert: next };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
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
    destroy: () => view.destroy(),
  };
}
