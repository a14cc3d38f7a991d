// The line that shows long work on a terminal.
import type { Progress } from "../rules/limits.js";

const count = (number: number): string => Math.floor(number).toLocaleString("en");

function duration(seconds: number): string {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** `1,200 of 5,000 positions`. */
export function describeProgress({ done, total, unit }: Progress): string {
  return `${count(done)}${total === undefined ? "" : ` of ${count(total)}`} ${unit}`;
}

export class ProgressLine {
  private shown = false;
  private lastDrawn = 0;

  show(progress: Progress | undefined, seconds: number, megabytes: number): void {
    if (seconds < 1 || performance.now() - this.lastDrawn < 200) return;
    this.lastDrawn = performance.now();
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    const facts = [progress ? describeProgress(progress) : "working", duration(seconds), `${count(megabytes)} MB`];
    if (progress?.secondsLeft !== undefined) facts.push(`about ${duration(progress.secondsLeft)} left`);
    process.stderr.write(`\r${facts.join(", ").slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    this.shown = true;
  }

  clear(): void {
    if (this.shown) process.stderr.write("\r\x1b[K");
    this.shown = false;
  }
}
