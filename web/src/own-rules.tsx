import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { reveal } from "./panels/reveal.js";
import { OWN_STARTS } from "./starts.js";
import { drafts } from "./store/use-workspace.js";

interface Props {
  readonly current: string;
  onOpen(name: string): void;
}

/** The way in to one's own rules: a button, and the choice of starting files that it opens. */
export function OwnRules({ current, onOpen }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const isOpen = OWN_STARTS.some(({ name }) => name === current);

  /** On a narrow screen the editor is below the answers. */
  function showEditor({ currentTarget }: JSX.TargetedEvent<HTMLDialogElement>): void {
    if (currentTarget.returnValue) reveal(document.querySelector(".rules"));
    currentTarget.returnValue = "";
  }

  return (
    <>
      <button
        type="button"
        class={`write${isOpen ? " chosen" : ""}`}
        aria-haspopup="dialog"
        onClick={() => dialog.current?.showModal()}
      >
        Write your own rules
      </button>
      <dialog onClose={showEditor} class="own-rules" ref={dialog} aria-labelledby="own-title" {...{ closedby: "any" }}>
        <form method="dialog">
          <h2 id="own-title">Write your own rules</h2>
          <p class="about">Start from the file that is nearest to your problem. Each is short, and runs as it is.</p>
          <div class="choices">
            {OWN_STARTS.map(({ name, title, blurb }) => (
              <button
                type="submit"
                key={name}
                value={name}
                aria-current={name === current}
                onClick={() => onOpen(name)}
              >
                <b>{title}</b>
                {drafts.load(name).rules !== undefined && <span class="stamp">your draft</span>}
                <span class="help">{blurb}</span>
              </button>
            ))}
          </div>
          <button type="submit" class="cancel">
            Cancel
          </button>
        </form>
      </dialog>
    </>
  );
}
