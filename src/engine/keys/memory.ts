import { LimitError } from "../../rules/errors.js";
import type { Budget } from "../../rules/limits.js";

export type Column = Uint8Array | Int32Array | Float64Array;
type ColumnType<T extends Column> = { new (length: number): T; readonly BYTES_PER_ELEMENT: number };

/** The typed arrays of one solver, charged to a budget before they are made. */
export class Memory {
  private readonly budget: Budget;
  private bytes = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  allocate<T extends Column>(type: ColumnType<T>, length: number): T {
    const bytes = length * type.BYTES_PER_ELEMENT;
    if (length >= 2 ** 31) throw tooLarge();
    this.budget.reserve(bytes);
    this.bytes += bytes;
    try {
      return new type(length);
    } catch {
      throw tooLarge();
    }
  }

  free(column: Column): void {
    this.budget.release(column.byteLength);
    this.bytes -= column.byteLength;
  }

  /** `column`, or a longer copy of it, with room for `length` items. */
  grow<T extends Column>(column: T, length: number): T {
    if (length <= column.length) return column;
    const doubled = Math.max(length, 2 * column.length, 256);
    // Near the cap, smaller steps let the search use what is left.
    const fits = doubled * column.BYTES_PER_ELEMENT <= this.budget.bytesLeft / 2 && doubled < 2 ** 31;
    const size = fits ? doubled : Math.max(length, Math.ceil(1.25 * column.length));
    const longer = this.allocate(column.constructor as ColumnType<T>, size);
    longer.set(column);
    this.free(column);
    return longer;
  }

  dispose(): void {
    this.budget.release(this.bytes);
    this.bytes = 0;
  }
}

export function tooLarge(): LimitError {
  return new LimitError(
    "memory",
    "the search needs a larger table than this machine can make. Try a smaller position.",
  );
}
