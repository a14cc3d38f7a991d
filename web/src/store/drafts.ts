// Each starting point has a draft of its own. Every field is plain text under its own key, which holds the format's
// version: so a newer page's drafts are never overwritten, and a tab that only moves a queen cannot undo another's edits.
import type { Player } from "../../../src/rules/players.js";

const PREFIX = "whowins/v1/";
const FIELDS = ["rules", "position", "first", "claim", "drawClaim", "grundy"] as const;

/** What the reader changed. A missing field is still the starting point's own. */
export interface Draft {
  readonly rules?: string | undefined;
  readonly position?: string | undefined;
  readonly first?: Player | undefined;
  readonly claim?: string | undefined;
  readonly drawClaim?: string | undefined;
  readonly grundy?: boolean | undefined;
}

export type Theme = "light" | "dark";

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** Storage may be forbidden or full. Drafts then last until the page closes, and `save` says so. */
export class Drafts {
  private readonly store: () => Store;
  private readonly unsaved = new Map<string, string | undefined>();

  constructor(store: () => Store) {
    this.store = store;
  }

  load(game: string): Draft {
    const [rules, position, side, claim, drawClaim, grundy] = FIELDS.map((field) =>
      this.read(`draft/${game}/${field}`),
    );
    const first = side === "alice" || side === "bob" ? side : undefined;
    return { rules, position, first, claim, drawClaim, grundy: grundy === "true" || undefined };
  }

  /** Stores the fields that `changes` names; undefined forgets one. Whether they will survive a reload. */
  save(game: string, changes: Draft): boolean {
    const named = FIELDS.filter((field) => field in changes);
    return named.map((field) => this.write(`draft/${game}/${field}`, changes[field]?.toString())).every(Boolean);
  }

  /** The starting point that was open last. */
  get game(): string | undefined {
    return this.read("game");
  }

  set game(name: string) {
    this.write("game", name);
  }

  get theme(): Theme | undefined {
    const theme = this.read("theme");
    return theme === "light" || theme === "dark" ? theme : undefined;
  }

  set theme(theme: Theme) {
    this.write("theme", theme);
  }

  private read(key: string): string | undefined {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return this.store().getItem(PREFIX + key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  private write(key: string, value: string | undefined): boolean {
    try {
      if (value === undefined) this.store().removeItem(PREFIX + key);
      else this.store().setItem(PREFIX + key, value);
      this.unsaved.delete(key);
      return true;
    } catch {
      this.unsaved.set(key, value);
      return false;
    }
  }
}
