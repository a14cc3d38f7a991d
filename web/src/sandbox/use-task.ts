import { useEffect, useRef, useState } from "preact/hooks";
import type { Fault, Job, Progress, Replies, Requests } from "./protocol.js";
import { JobError, type Listener, Sandbox } from "./sandbox.js";

/** Work that has been overtaken gets this long to end by itself, which is cheaper than starting another worker. */
const GRACE_MS = 400;

/** The rules that tasks run on, and where their side effects go. */
export interface Host {
  /** The rules that were run last. Undefined while rules from a link wait for the reader. */
  readonly rules: string | undefined;
  onFault(rules: string, fault: Fault): void;
  onPrint(text: string): void;
}

export type Call = <J extends Job>(job: J, request: Requests[J]) => Promise<Replies[J]>;

export interface TaskState<T> {
  readonly status: "idle" | "running" | "done" | "failed" | "stopped";
  /** While running, the result before. */
  readonly result?: T | undefined;
  readonly progress?: Progress;
  readonly fault?: Fault;
}

export interface Task<T> extends TaskState<T> {
  /** Drops the work before, if any. Does nothing without rules that may run. */
  start(rules: string | undefined, work: (call: Call) => Promise<T>): Promise<void>;
  stop(): void;
}

interface Lane {
  sandbox?: Sandbox;
  /** Counts starts and stops, so that work can tell that it has been overtaken. */
  turn: number;
  running?: Promise<unknown> | undefined;
}

async function vacate(lane: Lane): Promise<void> {
  const { running, sandbox } = lane;
  if (!running) return;
  const timer = setTimeout(() => sandbox?.close(), GRACE_MS);
  await running.catch(() => {});
  clearTimeout(timer);
}

/**
 * Work in a sandbox of its own. Its state is forgotten, and its worker ended, when other rules are run.
 * The worker also ends with the work, which frees its memory, unless it is to be kept for the next.
 */
export function useTask<T>(host: Host, { keep = false } = {}): Task<T> {
  const [state, setState] = useState<TaskState<T> & { rules?: string }>({ status: "idle" });
  const lane = useRef<Lane>({ turn: 0 }).current;

  const end = (): void => {
    lane.turn++;
    lane.sandbox?.close();
  };
  useEffect(() => end, []);
  useEffect(() => {
    if (state.rules === undefined || state.rules === host.rules || lane.sandbox?.rules === host.rules) return;
    end();
    setState({ status: "idle" });
  }, [host.rules]);

  async function start(rules: string | undefined, work: (call: Call) => Promise<T>): Promise<void> {
    if (rules === undefined) return;
    const turn = ++lane.turn;
    const current = (): boolean => lane.turn === turn;
    setState((old) => ({ status: "running", rules, result: old.rules === rules ? old.result : undefined }));
    if (lane.sandbox?.rules === rules) await vacate(lane);
    if (!current()) return;
    if (lane.sandbox?.rules !== rules || lane.sandbox.closed) {
      lane.sandbox?.close();
      lane.sandbox = new Sandbox(rules);
    }
    const { sandbox } = lane;
    const listener: Listener = {
      onProgress: (progress) => current() && setState((old) => ({ ...old, progress })),
      onPrint: host.onPrint,
    };
    const requireCurrent = (): void => {
      if (!current()) throw new DOMException("Newer work has started.", "AbortError");
    };
    const running = work(async (job, request) => {
      requireCurrent();
      const reply = await sandbox.call(job, request, listener);
      requireCurrent();
      return reply;
    });
    lane.running = running;
    try {
      const result = await running;
      if (current()) setState({ status: "done", rules, result });
    } catch (error) {
      if (!current()) return;
      const fault: Fault = error instanceof JobError ? error.fault : { kind: "page", message: String(error) };
      setState({ status: "failed", rules, fault });
      host.onFault(rules, fault);
    } finally {
      if (lane.running === running) lane.running = undefined;
      if (current() && !keep) sandbox.close();
    }
  }

  function stop(): void {
    end();
    setState(({ rules }) => ({ status: "stopped", rules }));
  }

  return { ...(state.rules === host.rules ? state : { status: "idle" }), start, stop };
}
