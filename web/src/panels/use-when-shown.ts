import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

/** Calls `start` once for each change of `inputs`, and not until the panel is shown. Looking at other tabs changes nothing. */
export function useWhenShown(shown: boolean, start: () => void, inputs: readonly unknown[]): void {
  const wanted = useMemo(() => ({}), inputs);
  const started = useRef<object>();
  useLayoutEffect(() => {
    if (!shown || started.current === wanted) return;
    started.current = wanted;
    start();
  }, [shown, wanted]);
}
