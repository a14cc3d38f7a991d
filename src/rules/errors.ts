/** A fault that users should read as one message, without a stack trace. */
export abstract class WhowinsError extends Error {
  /** The command's exit code for this fault. */
  abstract readonly exitCode: 1 | 2 | 3;
}

/** A position, an option or another input is wrong. */
export class InputError extends WhowinsError {
  override readonly name: string = "InputError";
  readonly exitCode = 2;
}

/** The rules are wrong or have no meaning. `cause` holds the exception, if they threw one. */
export class RulesError extends WhowinsError {
  override readonly name: string = "RulesError";
  readonly exitCode = 2;
  /** The field of the rules file at fault, such as `moves`. */
  readonly rule: string | undefined;

  constructor(message: string, options: { rule?: string; cause?: unknown } = {}) {
    super(message, "cause" in options ? { cause: options.cause } : undefined);
    this.rule = options.rule;
  }
}

/** No answer within the limits. The message says how far the work got and what to try. */
export class LimitError extends WhowinsError {
  override readonly name: string = "LimitError";
  readonly exitCode = 3;
  readonly limit: "time" | "memory" | "size";

  constructor(limit: "time" | "memory" | "size", message: string) {
    super(message);
    this.limit = limit;
  }
}

/** A RangeError, which is also what a full call stack throws. Firefox alone throws an InternalError for that. */
export function isRangeError(error: unknown): error is Error {
  return error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
}
