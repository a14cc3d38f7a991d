import { h, type JSX } from "preact";
import { thermographElements } from "../../../src/io/thermograph-plot.js";
import { useWidth } from "./use-width.js";

const COLOURS = { alice: "var(--alice)", bob: "var(--bob)", ink: "var(--ink)", grid: "var(--line)" };

export function Thermograph(plotted: Parameters<typeof thermographElements>[0]): JSX.Element {
  const [frame, room] = useWidth();
  const width = Math.min(room, 560);
  const height = Math.max(280, 0.65 * width);
  const [mean, temperature] = plotted.thermograph.left.at(-1) ?? [];
  const summary = `Thermograph: the walls rise from the stops to a mast at ${mean}, from temperature ${temperature}`;
  return (
    <div ref={frame} class="thermograph">
      <svg width={width} height={height} role="img" aria-label={summary} font-size="13">
        {thermographElements(plotted, width, height, COLOURS).map(({ tag, attributes, text }) =>
          h(tag, attributes, text),
        )}
      </svg>
    </div>
  );
}
