// Rules that fill the memory may take the tab down with them. A draft runs when it is opened, so it would do so again
// at every reload, and could never be mended. A mark in the tab's storage outlives a crash, but not an ordinary leaving.
const KEY = "whowins/v1/running";

function write(game: string | undefined): void {
  try {
    if (game === undefined) sessionStorage.removeItem(KEY);
    else sessionStorage.setItem(KEY, game);
  } catch {
    // Without storage there is no stored draft to guard.
  }
}

function read(): string | undefined {
  try {
    return sessionStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The starting point whose edited rules were in force when this tab last ended without warning. */
export const crashedOn: string | undefined = read();

/** Marks the draft of `game` as running, until the result is called or the page is left. */
export function guardAgainstCrash(game: string): () => void {
  const [set, clear] = [(): void => write(game), (): void => write(undefined)];
  set();
  addEventListener("pagehide", clear);
  addEventListener("pageshow", set);
  return () => {
    clear();
    removeEventListener("pagehide", clear);
    removeEventListener("pageshow", set);
  };
}
