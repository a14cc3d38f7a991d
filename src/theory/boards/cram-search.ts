import type { Board } from "../../rules/boards.js";
import { LimitError } from "../../rules/errors.js";
import type { SolutionLimits } from "../../rules/solution.js";
import { compileModule, createMemory, growMemory, PAGE } from "../wasm.js";
import { PAUSED } from "./board-search.js";
import { PLAIN } from "./kernel.generated.js";
import { linesOf, MAX_WIDTH } from "./lines.js";

/** The exports of assembly/index.ts. */
interface Kernel {
  readonly size: { readonly value: number };
  setWidth(cells: number): void;
  grundy(cells: bigint, steps: number): number;
  hasValue(cells: bigint, wanted: number, steps: number): number;
  bytesFor(slots: number): number;
  grow(slots: number): void;
}

const STEPS = 2000;
const FIRST_SLOTS = 2 ** 13;
/** Twice as many would not fit in the 4 GB that WebAssembly can address. */
const MOST_SLOTS = 2 ** 26;

let compiled: WebAssembly.Module | undefined;

/** Whether a board fits in the kernel's 64 bits: lines across its shorter side, with a spare bit between them. */
export function fits(board: Board): boolean {
  const [rows, columns] = [board.length, board[0]?.length ?? 0];
  return Math.max(rows, columns) * (Math.min(rows, columns) + 1) - 1 <= 64 && Math.max(rows, columns) <= MAX_WIDTH;
}

/** Grundy values of Cram boards that `fits` allows. It drives the WebAssembly kernel, and keeps it to the limits. */
export class CramSearch {
  private readonly limits: SolutionLimits;
  private readonly memory = createMemory(false);
  private readonly kernel: Kernel;
  private slots = 0;

  constructor(limits: SolutionLimits) {
    this.limits = limits;
    compiled ??= compileModule(PLAIN);
    this.kernel = new WebAssembly.Instance(compiled, { env: { memory: this.memory } }).exports as unknown as Kernel;
  }

  grundy(board: Board): Promise<number> {
    return this.finish(board, (cells) => this.kernel.grundy(cells, STEPS));
  }

  /** Much cheaper than the value, where the answer is no. */
  async hasValue(board: Board, value: number): Promise<boolean> {
    return (await this.finish(board, (cells) => this.kernel.hasValue(cells, value, STEPS))) === 1;
  }

  private async finish(board: Board, attempt: (cells: bigint) => number): Promise<number> {
    const { kernel, limits } = this;
    const width = Math.min(board.length, board[0].length);
    const lines = linesOf(board, ".", board.length === width);
    const cells = lines.reduceRight((bits, line) => (bits << BigInt(width + 1)) | BigInt(line), 0n);
    for (;;) {
      if (limits.due) await limits.pause();
      else limits.check();
      if (kernel.size.value + STEPS > 0.6 * this.slots) this.grow();
      kernel.setWidth(width);
      const result = attempt(cells);
      limits.report(kernel.size.value, "positions");
      if (result !== PAUSED) return result;
    }
  }

  private grow(): void {
    const slots = this.slots === 0 ? FIRST_SLOTS : 2 * this.slots;
    if (slots > MOST_SLOTS) throw new LimitError("memory", "the table of boards is full. Try a smaller board.");
    const pages = Math.ceil((this.kernel.bytesFor(slots) - this.memory.buffer.byteLength) / PAGE);
    this.limits.reserve(pages * PAGE);
    growMemory(this.memory, pages, "the search needs a larger table than this machine can make. Try a smaller board.");
    this.kernel.grow(slots);
    this.slots = slots;
  }
}
