import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Masthead } from "./masthead.js";
import { CopyButton } from "./panels/copy.js";
import { useWorkspace } from "./store/use-workspace.js";
import { Workbench } from "./workbench.js";

export function App(): JSX.Element {
  const workspace = useWorkspace();
  const { document, notice, notify } = workspace;
  // A link is shown only until the document changes, as it would then share what is no longer on the screen.
  const [shared, setShared] = useState<{ link: string; copied: boolean; document: unknown }>();

  async function share(): Promise<void> {
    try {
      const link = await workspace.link();
      const copied = await navigator.clipboard?.writeText(link).then(
        () => true,
        () => false,
      );
      setShared({ link, copied, document });
    } catch (error) {
      notify((error as Error).message);
    }
  }

  return (
    <>
      <Masthead
        current={document?.fromLink ? undefined : document?.start.name}
        onOpen={workspace.open}
        onShare={share}
      />
      <div class="notices" aria-live="polite">
        {notice && (
          <div class="notice">
            <p>{notice}</p>
            <button type="button" onClick={() => notify(undefined)}>
              Dismiss
            </button>
          </div>
        )}
        {shared && shared.document === document && (
          <div class="notice">
            <label class="wide">
              {shared.copied ? "Copied: a" : "A"} link to these rules and this position
              <input readOnly value={shared.link} onFocus={(event) => event.currentTarget.select()} />
            </label>
            <CopyButton text={shared.link} what="the link" />
            <button type="button" class="tiny" onClick={() => setShared(undefined)}>
              Close
            </button>
          </div>
        )}
        {document?.fromLink && (
          <div class="notice">
            <p>
              <b>Opened from a link.</b> Changes here are kept in the address, and your own drafts are untouched.
            </p>
            <button type="button" onClick={() => workspace.open()}>
              Back to my draft
            </button>
          </div>
        )}
      </div>
      {document && <Workbench key={document.id} document={document} workspace={workspace} />}
    </>
  );
}
