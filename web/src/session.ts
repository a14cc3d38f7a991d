import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GameInfo } from "./sandbox/protocol.js";
import type { Host } from "./sandbox/use-task.js";
import type { Start } from "./starts.js";
import type { Document, Workspace } from "./store/use-workspace.js";

export const TABS = ["Solve", "Play", "Table", "Discover", "Check", "Value", "Prove"] as const;
export type Tab = (typeof TABS)[number];

/** What the panels of one open document share. */
export interface Session extends Host {
  readonly start: Start;
  readonly document: Document;
  /** What the running rules say of themselves, once they have loaded. */
  readonly info: GameInfo | undefined;
  /** Whether to ignore the rules' `solution`. */
  readonly search: boolean;
  /** The law in hand: Discover sets it, and Check and Prove take it. */
  readonly claim: string;
  readonly change: Workspace["change"];
  /** Brings the editor's changes into force, and gives the rules to run: none while a link's rules wait. */
  run(): string | undefined;
  setClaim(claim: string): void;
  showTab(tab: Tab): void;
  showLine(line: number): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}
