// Shares the sieving of a block between threads. The main thread posts its tasks, and whoever is free claims the next.
// The main thread claims them too, so it only ever waits for a task that a helper has begun.
import { BLOCK, Field, WORKSPACE } from "../layout";
import { markFar } from "./marks";
import { probeWord } from "./probes";
import { get, pointer, set } from "./values";

const RESTS_PER_TASK = 56;
/** How often to look before sleeping: some tens of microseconds, about what waking would cost. */
const SPINS = 40_000;

// Atomics.wait, for 50 ms at most, and Atomics.notify. WebAssembly has its own, but with those Node 20 was seen
// to hang after a wait, and to crash when a waiting thread was ended.
declare function sleep(field: Field, value: i32): void;
declare function wake(field: Field): void;

function read(field: Field): i32 {
  return atomic.load<i32>(<usize>field * 4);
}

function increase(field: Field, by: i32): void {
  atomic.add<i32>(<usize>field * 4, by);
}

/** Waits a little while `field` holds `value`. `sleepers` tells whoever changes it that a wake-up is needed. */
function waitWhile(field: Field, value: i32, sleepers: Field): void {
  for (let spin = 0; spin < SPINS; spin++) if (read(field) !== value) return;
  increase(sleepers, 1);
  sleep(field, value);
  increase(sleepers, -1);
}

function runTask(task: i32, thread: i32): void {
  const workspace = pointer(Field.Workspaces) + <usize>thread * WORKSPACE;
  if (task < get(Field.ProbeTasks)) {
    probeWord(task, workspace + WORKSPACE - 2048);
    return;
  }
  const first = (task - get(Field.ProbeTasks)) * RESTS_PER_TASK;
  for (let offset = first; offset < first + RESTS_PER_TASK; offset += 8) {
    if (get(Field.Width) === 1) markFar<u8>(offset, workspace);
    else markFar<u16>(offset, workspace);
  }
}

/** Runs tasks until all that are posted are claimed, and returns how many that is. */
function runTasks(thread: i32): i32 {
  while (true) {
    const ticket = read(Field.Claimed);
    if (ticket === read(Field.Posted)) return ticket;
    if (atomic.cmpxchg<i32>(<usize>Field.Claimed * 4, ticket, ticket + 1) !== ticket) continue;
    runTask(ticket - get(Field.FirstTicket), thread);
    increase(Field.Done, 1);
    if (read(Field.MainAsleep) > 0) wake(Field.Done);
  }
}

/** Posts the block of rests from `start` on. No earlier task may be running. */
export function postBlock(start: i32): void {
  const marks = get(Field.RareCount) > get(Field.Probed) || get(Field.SampleCount) > 0;
  set(Field.Pending, 1);
  set(Field.PostedStart, start);
  set(Field.PostedRare, get(Field.RareCount));
  set(Field.FirstTicket, read(Field.Posted));
  set(Field.ProbeTasks, (get(Field.Targets) + 31) >> 5);
  set(Field.MarkTasks, marks ? BLOCK / RESTS_PER_TASK : 0);
  increase(Field.Posted, get(Field.ProbeTasks) + get(Field.MarkTasks));
  if (get(Field.Ahead) && read(Field.Sleepers) > 0) wake(Field.Posted);
}

/** For the main thread: returns when every posted task is done. */
export function finishTasks(): void {
  const posted = runTasks(0);
  for (let done = read(Field.Done); done !== posted; done = read(Field.Done)) {
    if (read(Field.Failed)) unreachable();
    waitWhile(Field.Done, done, Field.MainAsleep);
  }
}

/** The life of helper number `thread`, counted from 1. */
export function help(thread: i32): void {
  while (!read(Field.Dismissed)) waitWhile(Field.Posted, runTasks(thread), Field.Sleepers);
}
