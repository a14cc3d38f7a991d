import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly session: number;
}

const LOOK_EVERY_MS = 100;

/** Empty where there is no /proc. */
function processes(): Process[] {
  if (process.platform !== "linux") return [];
  return readdirSync("/proc").flatMap((name) => {
    try {
      if (!/^\d+$/.test(name)) return [];
      const stat = readFileSync(`/proc/${name}/stat`, "latin1");
      const [, parent, group, session] = stat
        .slice(stat.lastIndexOf(")") + 2)
        .split(" ", 4)
        .map(Number);
      return [{ pid: Number(name), parent, group, session }];
    } catch {
      // It ended while the list was being read.
      return [];
    }
  });
}

/** Kills the process that leads `group`, with the rest of the group: on Windows, with its descendants. */
export function killGroup(group: number): void {
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(group), "/t", "/f"], { windowsHide: true });
    else process.kill(-group, "SIGKILL");
  } catch {
    // The group is gone already.
  }
}

/**
 * A child that leads its own session, with all that it starts. Wrappers such as `timeout` and `setsid` move to another
 * group or session, so on Linux those are followed too.
 */
export class ProcessFamily {
  private readonly sessions: Set<number>;
  private readonly groups = new Map<number, (() => void) | undefined>();
  private readonly onGroup: ((group: number) => () => void) | undefined;
  private readonly timer = setInterval(() => this.look(), LOOK_EVERY_MS);

  /** `onGroup` is told of each process group, and what it returns is called once that is gone. */
  constructor(leader: number, onGroup?: (group: number) => () => void) {
    this.sessions = new Set([leader]);
    this.onGroup = onGroup;
    this.groups.set(leader, onGroup?.(leader));
  }

  kill(): void {
    clearInterval(this.timer);
    if (this.groups.size === 0) return;
    // A process may move to a new group between a look and the kill, so this looks until it finds none.
    for (let killed = 0; this.look() > killed; killed = this.groups.size)
      for (const group of this.groups.keys()) killGroup(group);
    for (const release of this.groups.values()) release?.();
    this.groups.clear();
  }

  /** Notes the groups of the family, and gives their number. */
  private look(): number {
    const all = processes();
    const members = new Set<number>();
    for (let before = -1; members.size > before; ) {
      before = members.size;
      for (const { pid, parent, group, session } of all) {
        if (!this.sessions.has(session) && !members.has(parent)) continue;
        members.add(pid);
        this.sessions.add(session);
        if (!this.groups.has(group)) this.groups.set(group, this.onGroup?.(group));
      }
    }
    return this.groups.size;
  }
}
