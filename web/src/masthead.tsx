import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { OwnRules } from "./own-rules.js";
import { BUILT_IN_STARTS } from "./starts.js";
import type { Theme } from "./store/drafts.js";
import { drafts } from "./store/use-workspace.js";

const FEATURED = ["queens", "buddy-nim", "coins"];

interface Props {
  /** The starting point whose draft is open. */
  readonly current: string | undefined;
  onOpen(name: string): void;
  onShare(): void;
}

function ThemeButton(): JSX.Element {
  const [chosen, setChosen] = useState(drafts.theme);
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);

  function toggle(): void {
    const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next: Theme = isDark ? "light" : "dark";
    drafts.theme = next;
    setChosen(next);
  }

  return (
    <button type="button" aria-label="Switch between light and dark" title="Light or dark" onClick={toggle}>
      <svg aria-hidden="true" width="16" height="16" viewBox="0 0 16 16">
        <circle cx="8" cy="8" r="7" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1a7 7 0 0 1 0 14z" fill="currentColor" />
      </svg>
    </button>
  );
}

export function Masthead({ current = "", onOpen, onShare }: Props): JSX.Element {
  const others = BUILT_IN_STARTS.map(({ name }) => name).filter((name) => !FEATURED.includes(name));
  const other = others.includes(current) ? current : "";
  return (
    <header class="masthead">
      <div class="brand">
        <img src="icon.svg" alt="" width="32" height="32" />
        <h1>whowins</h1>
        <p>Write the rules, get the answer.</p>
      </div>
      <OwnRules current={current} onOpen={onOpen} />
      <nav class="games" aria-label="Starting points">
        {FEATURED.map((name) => (
          <button type="button" key={name} aria-pressed={name === current} onClick={() => onOpen(name)}>
            {name}
          </button>
        ))}
        <select
          aria-label="More games"
          class={other && "chosen"}
          value={other}
          onChange={(event) => onOpen(event.currentTarget.value)}
        >
          <option value="" disabled>
            more…
          </option>
          {others.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </nav>
      <div class="actions">
        <button type="button" onClick={onShare}>
          Share
        </button>
        <ThemeButton />
      </div>
    </header>
  );
}
