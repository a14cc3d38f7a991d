import type { Work } from "../../rules/limits.js";
import { OptionStack } from "../option-stack.js";
import { STEP } from "../parts.js";
import { type WholeGraph, WINNING_EDGE } from "../whole.js";

/** Whether play can come back to `root`. Breadth first, so that a short way back is found however deep the game is. */
export function* canReturn(graph: WholeGraph, root: number): Work<boolean> {
  const { parts } = graph;
  const { memory } = parts;
  const [queue, edges] = [new OptionStack(memory), new OptionStack(memory)];
  let met: Uint8Array = new Uint8Array(0);
  try {
    queue.push(root);
    for (let read = 0, until = parts.effort + STEP; read < queue.top; read++) {
      edges.top = 0;
      graph.expand(queue.items[read], edges);
      met = memory.grow(met, graph.size);
      for (const edge of edges.items.subarray(0, edges.top)) {
        if (edge === WINNING_EDGE || met[edge >> 1] === 1) continue;
        if (edge >> 1 === root) return true;
        met[edge >> 1] = 1;
        queue.push(edge >> 1);
      }
      if (++parts.effort < until) continue;
      yield;
      until = parts.effort + STEP;
    }
    return false;
  } finally {
    for (const column of [queue.items, edges.items, met]) memory.free(column);
  }
}
