import type { JSX } from "preact";
import { type MutableRef, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "../sandbox/protocol.js";
import { useSession } from "../session.js";
import type { Editor } from "./code-mirror.js";

interface Props {
  readonly editor: MutableRef<Editor | undefined>;
  /** Until this is set the rules are plain text, so that the editor does not hold up the first answer. */
  readonly load: boolean;
  readonly fault: Fault | undefined;
  readonly printed: string;
  /** Set for edited rules that carry a `solution`. */
  readonly trust: { readonly trusted: boolean; setTrusted(trusted: boolean): void } | undefined;
  onRun(): void;
  /** On a narrow screen the answers are above the editor, out of sight. */
  onShowAnswers(): void;
}

const RUN_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘+Enter" : "Ctrl+Enter";

export function RulesPane({ editor, load, fault, printed, trust, onRun, onShowAnswers }: Props): JSX.Element {
  const { document, change } = useSession();
  const { start, rules, running } = document;
  const parent = useRef<HTMLDivElement>(null);
  const [module, setModule] = useState<typeof import("./code-mirror.js") | "missing">();
  const latest = useRef({ rules, onRun });
  latest.current = { rules, onRun };

  useEffect(() => {
    if (load) import("./code-mirror.js").then(setModule, () => setModule("missing"));
  }, [load]);
  useEffect(() => {
    if (typeof module !== "object" || !parent.current) return;
    editor.current = module.createEditor(parent.current, latest.current.rules, {
      atTop: document.fromLink,
      onChange: (text) => change({ rules: text }),
      onRun: () => latest.current.onRun(),
    });
    return editor.current.destroy;
  }, [module]);
  useEffect(() => {
    editor.current?.mark(fault?.line === undefined ? undefined : { line: fault.line, message: fault.message });
  }, [module, fault]);

  // Reset and other tabs change the text too.
  useLayoutEffect(() => editor.current?.write(rules), [rules]);

  const [beforeReset, setBeforeReset] = useState<string>();
  /** The editor gets the focus, so that its own undo works at once. */
  function replace(text: string): void {
    setBeforeReset(text === start.rules ? rules : undefined);
    change({ rules: text });
    onRun();
    editor.current?.focus();
  }

  const waiting = rules !== running;
  return (
    <section class="rules" aria-labelledby="rules-title">
      <header>
        <h2 id="rules-title">Rules</h2>
        <span class="help" role="status">
          {running === undefined ? "not run" : waiting ? "changed, not yet run" : rules !== start.rules && "edited"}
        </span>
        {/* Not while a link's rules wait: an undo would bring them back as if they had been allowed to run. */}
        {running !== undefined && rules !== start.rules && (
          <button
            type="button"
            class="quiet"
            title="Go back to the starting file. This can be undone."
            onClick={() => replace(start.rules)}
          >
            Reset
          </button>
        )}
        {beforeReset !== undefined && rules === start.rules && (
          <button type="button" class="quiet" onClick={() => replace(beforeReset)}>
            Undo the reset
          </button>
        )}
        <button
          type="button"
          class={waiting ? "primary" : ""}
          title={RUN_KEY}
          onClick={() => {
            onRun();
            onShowAnswers();
          }}
        >
          Run
        </button>
      </header>
      {typeof module === "object" ? (
        <div class="editor" key="editor" ref={parent} />
      ) : (
        <div class="editor" key="plain">
          <pre class="plain">{rules}</pre>
        </div>
      )}
      <footer>
        {module === "missing" && <p class="help">The editor could not be loaded. Reload the page to try again.</p>}
        {fault && (
          <p class="fault-line">
            <b>{fault.line === undefined ? "Error" : `Line ${fault.line}`}:</b> {fault.message}
          </p>
        )}
        {trust && (
          <>
            <label class="check">
              <input
                type="checkbox"
                checked={trust.trusted}
                onChange={(event) => trust.setTrusted(event.currentTarget.checked)}
              />
              <span>
                Trust the <code>solution</code> in these rules
              </span>
            </label>
            <p class="help">
              Edited rules are searched, because their solution may be that of the game before the edit.
            </p>
          </>
        )}
        {printed && (
          <details open>
            <summary>Warnings, and what the rules print</summary>
            <pre>{printed}</pre>
          </details>
        )}
      </footer>
    </section>
  );
}
