// What is open: a draft, which is stored, or a link, whose changes stay in the address and never reach storage.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Player } from "../../../src/rules/players.js";
import type { Claim } from "../sandbox/protocol.js";
import { FIRST_START, findStart, OWN_START, type Start } from "../starts.js";
import { crashedOn } from "./crash-guard.js";
import { type Draft, Drafts } from "./drafts.js";
import { decodeLink, encodeLink, LinkError, type Shared } from "./link.js";

const REWRITE_ADDRESS_AFTER_MS = 300;

export const drafts = new Drafts(() => localStorage);
/** Tabs share rules and claims. Each keeps its own game, position and first move, for a reload. */
const thisTab = new Drafts(() => sessionStorage);

export interface Document extends Claim {
  /** Differs for each document opened, so that the editor's undo history never passes from one to another. */
  readonly id: number;
  readonly start: Start;
  readonly fromLink: boolean;
  /** The text in the editor. */
  readonly rules: string;
  /** The text that was run last. Undefined while rules wait for the reader: after a link, or a crash. */
  readonly running: string | undefined;
  readonly position: string;
  readonly first: Player;
}

export interface Workspace {
  readonly document: Document | undefined;
  readonly notice: string | undefined;
  /** Opens the draft of a starting point, or else the last that was open. */
  open(name?: string): void;
  change(changes: Draft): void;
  /** Makes the editor's text the running rules, and gives it. Only the Run button and its key pass `asked`. */
  run(asked: boolean): string | undefined;
  link(): Promise<string>;
  notify(notice: string | undefined): void;
}

let opened = 0;

function claimIn(start: Start, { claim = start.claim, drawClaim = "", grundy = false }: Draft): Claim {
  return { claim, drawClaim, grundy };
}

function sharedByTabs(start: Start): Claim & { rules: string } {
  const draft = drafts.load(start.name);
  return { rules: draft.rules ?? start.rules, ...claimIn(start, draft) };
}

function fromDraft(name = thisTab.game ?? drafts.game): Document {
  const start = findStart(name) ?? FIRST_START;
  const [own, stored, shared] = [thisTab.load(start.name), drafts.load(start.name), sharedByTabs(start)];
  const [position, first] = [own.position ?? stored.position ?? start.position, own.first ?? stored.first ?? "alice"];
  thisTab.game = start.name;
  thisTab.save(start.name, { position, first });
  const waits = opened === 0 && crashedOn === start.name && shared.rules !== start.rules;
  return {
    id: ++opened,
    start,
    fromLink: false,
    ...shared,
    running: waits ? undefined : shared.rules,
    position,
    first,
  };
}

function fromLink(shared: Shared): Document {
  const { game, rules, position, first } = shared;
  const start = findStart(game) ?? (rules === undefined ? undefined : OWN_START);
  if (!start) throw new LinkError("This link names a built-in game that this playground does not have.");
  // A link without rules names a built-in, whose text is the page's own.
  const running = rules === undefined ? start.rules : undefined;
  const text = rules ?? start.rules;
  return { id: ++opened, start, fromLink: true, rules: text, running, position, first, ...claimIn(start, shared) };
}

function fragmentOf({ start, rules, position, first, claim, drawClaim, grundy }: Document): Promise<string> {
  return encodeLink({
    game: start.name,
    rules: rules === start.rules ? undefined : rules,
    position,
    first,
    claim: claim === start.claim ? undefined : claim,
    drawClaim: drawClaim || undefined,
    grundy: grundy || undefined,
  });
}

const hasLink = (): boolean => location.hash.length > 1;
const bareAddress = (): string => location.href.split("#")[0];

export function useWorkspace(): Workspace {
  const [document, setDocument] = useState(() => (hasLink() ? undefined : fromDraft()));
  const [notice, notify] = useState<string>();
  // Handlers may run twice before a render, so they read the document here.
  const latest = useRef(document);
  const rewrite = useRef<number>();

  function show(next: Document): void {
    latest.current = next;
    setDocument(next);
  }

  async function followAddress(): Promise<void> {
    const { hash } = location;
    clearTimeout(rewrite.current);
    notify(undefined);
    try {
      const shared = hasLink() ? await decodeLink(hash) : undefined;
      if (location.hash === hash) show(shared ? fromLink(shared) : fromDraft());
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      show(fromDraft());
      notify(`${error.message} Your own draft is shown instead.`);
    }
  }

  useEffect(() => {
    if (hasLink()) followAddress();
    addEventListener("hashchange", followAddress);
    return () => removeEventListener("hashchange", followAddress);
  }, []);

  /** Rules from another tab may be half typed, so they are shown and wait for Run. */
  function followOtherTabs(): void {
    const { current } = latest;
    if (!current || current.fromLink) return;
    const shared = Object.entries(sharedByTabs(current.start));
    if (shared.some(([field, value]) => Reflect.get(current, field) !== value)) {
      show({ ...current, ...sharedByTabs(current.start) });
    }
  }

  useEffect(() => {
    // A tab that the browser had put to sleep has missed its `storage` events.
    const events = ["storage", "pageshow", "focus"];
    for (const type of events) addEventListener(type, followOtherTabs);
    return () => {
      for (const type of events) removeEventListener(type, followOtherTabs);
    };
  }, []);

  async function rewriteAddress(): Promise<void> {
    const [current, { hash }] = [latest.current, location];
    try {
      const fragment = current?.fromLink && (await fragmentOf(current));
      if (fragment && latest.current?.id === current.id && location.hash === hash) {
        history.replaceState(null, "", fragment);
      }
    } catch (error) {
      notify(`Your changes will not survive a reload. ${(error as Error).message}`);
    }
  }

  function keep(changed: Document, changes: Draft): void {
    if (changed.fromLink) {
      clearTimeout(rewrite.current);
      rewrite.current = window.setTimeout(rewriteAddress, REWRITE_ADDRESS_AFTER_MS);
      return;
    }
    thisTab.save(changed.start.name, { position: changed.position, first: changed.first });
    // Unchanged rules are not stored, so that they follow the built-in when the page is updated.
    const stored = changes.rules === changed.start.rules ? { ...changes, rules: undefined } : changes;
    if (!drafts.save(changed.start.name, stored) && "rules" in changes) {
      notify(
        "This browser will not store your draft, so it lasts only until the page is closed. Share keeps it in a link.",
      );
    }
  }

  return {
    document,
    notice,
    notify,
    open(name?: string): void {
      if (latest.current?.start.name === name && !latest.current?.fromLink) return;
      // A new entry in the history, so that Back returns to the link.
      if (hasLink()) history.pushState(null, "", bareAddress());
      const next = fromDraft(name);
      drafts.game = next.start.name;
      notify(undefined);
      show(next);
    },
    change(changes: Draft): void {
      if (!latest.current) return;
      const changed = { ...latest.current, ...changes } as Document;
      show(changed);
      keep(changed, changes);
    },
    run(asked: boolean): string | undefined {
      const { current } = latest;
      if (!current || (current.running === undefined && !asked)) return undefined;
      if (current.running !== current.rules) show({ ...current, running: current.rules });
      return current.rules;
    },
    link: async () => bareAddress() + (latest.current ? await fragmentOf(latest.current) : ""),
  };
}
