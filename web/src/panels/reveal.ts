/** Scrolls `element` into sight once it has been drawn, unless the reader is writing rules meanwhile. */
export function reveal(element: Element | null | undefined): void {
  requestAnimationFrame(() => {
    if (!document.activeElement?.closest(".editor")) element?.scrollIntoView({ block: "nearest" });
  });
}
