import { compileModule } from "../wasm.js";
import { PLAIN, SHARED } from "./kernels.generated.js";

/** The exports of assembly/index.ts. */
export interface KernelExports {
  definition(from: number, to: number, scratch: number): number;
  prepare(oldest: number, count: number): void;
  sieve(from: number, to: number): number;
  finishTasks(): void;
  subtraction(
    width: number,
    from: number,
    to: number,
    range: number,
    takes: number,
    takeCount: number,
    runs: number,
    runCount: number,
    scratch: number,
    fresh: boolean,
  ): number;
}

const compiled = new Map<boolean, WebAssembly.Module>();

/** The kernels for plain or for shared memory, compiled once. */
export function kernelModule(shared: boolean): WebAssembly.Module {
  const module = compiled.get(shared) ?? compileModule(shared ? SHARED : PLAIN);
  compiled.set(shared, module);
  return module;
}

/** The kernels on `memory`. Helper threads are sent this function as text, so it uses nothing from outside itself. */
export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): KernelExports {
  // Only shared memory is waited on, and its buffer stays good when it grows.
  const fields = new Int32Array(memory.buffer, 0, 1024);
  const tasks = {
    sleep: (field: number, value: number): unknown => Atomics.wait(fields, field, value, 50),
    wake: (field: number): unknown => Atomics.notify(fields, field),
  };
  return new WebAssembly.Instance(module, { env: { memory }, tasks }).exports as unknown as KernelExports;
}
