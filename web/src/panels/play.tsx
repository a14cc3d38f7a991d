import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { matchScene } from "../pictures/match-scene.js";
import { Picture } from "../pictures/picture.js";
import type { Action, Match } from "../sandbox/protocol.js";
import { type Call, useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { verdictOf } from "./answer.js";
import { Form, PlayerField, PositionForm, TextField } from "./forms.js";
import { Status } from "./status.js";
import { useWhenShown } from "./use-when-shown.js";

/** The engine waits this long, so that the reader sees each move before the next. */
const REPLY_AFTER_MS = 450;

function Options({ match, act }: { match: Match; act(action: Action): void }): JSX.Element {
  const [typed, setTyped] = useState("");
  return (
    <section class={`stacked by-${match.mover}`}>
      <div>
        <h3>{match.optionsCut ? "Some of your moves" : "Your moves"}</h3>
        <ul class="moves" aria-label="Your moves">
          {match.options.map(({ label, text }, option) => (
            <li key={option}>
              <button type="button" title={`Leads to ${text}`} onClick={() => act({ option })}>
                {label}
              </button>
            </li>
          ))}
        </ul>
      </div>
      {match.optionsCut && (
        <Form onSubmit={() => act({ position: typed })}>
          <TextField label="Or the next position" value={typed} onChange={setTyped} />
          <button type="submit">Move</button>
        </Form>
      )}
    </section>
  );
}

function History({ match }: { match: Match }): JSX.Element | undefined {
  if (match.history.length === 0) return undefined;
  return (
    <section>
      <h3>Moves made, latest first</h3>
      <ol class="line log" reversed>
        {match.history.toReversed().map(({ player, label }, index) => (
          <li key={index} class={`by-${player}`}>
            <b>{NAMES[player]}</b>
            <span>{label}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function PlayPanel({ shown }: { shown: boolean }): JSX.Element {
  const session = useSession();
  const { rules, info, search, document } = session;
  const { position, first } = document;
  const task = useTask<void>(session, { keep: true });
  const [reader, setReader] = useState<Player>("alice");
  const [restarts, setRestarts] = useState(0);
  const [match, setMatch] = useState<Match>();
  const heading = useRef<HTMLHeadingElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);

  async function playOn(call: Call, reached: Match): Promise<void> {
    for (let now = reached; ; now = await call("act", { action: "reply" })) {
      setMatch(now);
      if (now.end || now.mover === reader) return;
      await new Promise((resolve) => setTimeout(resolve, REPLY_AFTER_MS));
    }
  }

  function begin(): void {
    setMatch(undefined);
    task.start(rules, async (call) => playOn(call, await call("begin", { position, first, search, reader })));
  }
  useWhenShown(shown, begin, [rules, position, first, search, reader, restarts]);

  const ready = task.status === "done";
  function act(action: Action): void {
    if (!ready) return;
    hadFocus.current = panel.current?.contains(window.document.activeElement) ?? false;
    task.start(rules, async (call) => playOn(call, await call("act", { action })));
  }
  // The button that was pressed may be gone, and the keyboard's place with it.
  useEffect(() => {
    if (!ready || !hadFocus.current || window.document.activeElement !== window.document.body) return;
    (panel.current?.querySelector<HTMLElement>(".moves button") ?? heading.current)?.focus({ preventScroll: true });
  }, [ready, match]);

  const restart = (): void => setRestarts(restarts + 1);
  const mine = match !== undefined && !match.end && match.mover === reader;
  const scene = useMemo(
    () => info && match && matchScene(info, match, mine && ready ? act : undefined),
    [info, match, ready],
  );
  const last = match?.history.at(-1);
  return (
    <>
      {info?.about && <p class="about">{info.about}</p>}
      <PositionForm action="New game" onSubmit={restart}>
        <PlayerField label="You play" value={reader} onChange={setReader} />
      </PositionForm>
      <div class="beside" ref={panel}>
        <div class="headline" aria-live="polite">
          {match && (
            <>
              <h2 ref={heading} tabIndex={-1} class={`verdict small by-${match.end?.winner ?? match.mover}`}>
                {match.end ? verdictOf(match.end.winner) : mine ? "Your move." : `${NAMES[match.mover]} to move…`}
              </h2>
              <p class="reason">
                {match.end?.why ?? (last ? `${NAMES[last.player]}: ${last.label}` : `You are ${NAMES[reader]}.`)}
              </p>
              {match.points && <p>{`Points: Alice ${match.points.alice}, Bob ${match.points.bob}`}</p>}
            </>
          )}
        </div>
        <div class="picture">{scene && match && <Picture scene={scene} text={match.text} />}</div>
        <div class="stacked details">
          <div class="outcome" aria-live="polite">
            {match?.hint && <p class="aside">{match.hint.advice}</p>}
            {match?.refusal && <p class="aside refusal">{match.refusal}</p>}
          </div>
          <Status task={task} onAgain={restart} quietFor={1.5} />
          {match && (task.status === "running" || ready) && (
            <div class="row">
              <button type="button" disabled={!mine} onClick={() => act("hint")}>
                Hint
              </button>
              <button type="button" disabled={!match.canUndo || !(mine || match.end)} onClick={() => act("undo")}>
                Undo
              </button>
            </div>
          )}
          {mine && (task.status === "running" || ready) && <Options match={match} act={act} />}
          {match && <History match={match} />}
        </div>
      </div>
    </>
  );
}
