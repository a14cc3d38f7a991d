import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Language } from "../../../src/tasks/compile/emit.js";

export const LANGUAGES: Readonly<Record<Language, string>> = { cpp: "C++", python: "Python", js: "JavaScript" };

const SAY_SO_FOR_MS = 2000;

export function CopyButton({ text, what }: { text: string; what: string }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), SAY_SO_FOR_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("Select it and copy");
    }
  }

  return (
    <button type="button" class="tiny" aria-label={outcome ?? `Copy ${what}`} aria-live="polite" onClick={copy}>
      {outcome ?? "Copy"}
    </button>
  );
}

interface CodeProps {
  readonly text: string | undefined;
  readonly note?: string | undefined;
  readonly what: string;
  readonly children: JSX.Element;
}

/** Code to take away, under a bar with its controls. */
export function CodeBlock({ text, note, what, children }: CodeProps): JSX.Element {
  return (
    <div class="code">
      <div class="row">
        {children}
        {text !== undefined && <CopyButton text={text} what={what} />}
      </div>
      {note && <p class="help">{note}</p>}
      {text !== undefined && <pre>{text}</pre>}
    </div>
  );
}

export function DownloadButton({ file, text }: { file: string; text: string }): JSX.Element {
  function download(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = file;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  return (
    <button type="button" class="tiny" onClick={download}>
      Download {file}
    </button>
  );
}
