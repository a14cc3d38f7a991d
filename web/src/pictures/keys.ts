/** The step, right and down, that an arrow key asks for. */
export const ARROWS: Readonly<Record<string, readonly [right: number, down: number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
