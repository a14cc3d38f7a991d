import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** When the focused control within `root` goes or is disabled, moves the focus to what was around it, not to the page. */
export function useKeptFocus(root: RefObject<HTMLElement>): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    /** The control that has the focus, and all that is around it, from the inside out. */
    let path: HTMLElement[] = [];
    const note = (event: Event): void => {
      const inside = event.type === "focusin" && root.current?.contains(event.target as Node);
      path = inside ? event.composedPath().filter((it) => it instanceof HTMLElement) : [];
    };
    addEventListener("focusin", note, { signal });
    addEventListener("pointerdown", note, { signal });
    const observer = new MutationObserver(() => {
      const [control, ...around] = path;
      if (!control || (control.isConnected && !control.matches(":disabled"))) return;
      const holder = around.find((it) => it.isConnected) as HTMLElement;
      const neighbour = holder.querySelector<HTMLElement>(":scope > button:enabled:not([tabindex])");
      if (!neighbour) holder.tabIndex = -1;
      (neighbour ?? holder).focus({ preventScroll: true });
    });
    if (root.current) observer.observe(root.current, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
