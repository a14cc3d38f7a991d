import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { type Act, matchScene } from "../pictures/match-scene.js";
import { Picture } from "../pictures/picture.js";
import type { Step } from "../pictures/scene.js";
import type { Action, Match } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { verdictOf } from "./answer.js";
import { Form, PositionForm, TextField } from "./forms.js";
import { reveal } from "./reveal.js";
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
        <Form onSubmit={() => act({ typed })}>
          <TextField label="Or the next position" value={typed} onChange={setTyped} />
          <button type="submit">Move</button>
        </Form>
      )}
    </section>
  );
}

function History({ steps }: { steps: readonly Step[] }): JSX.Element | undefined {
  if (steps.length === 0) return undefined;
  return (
    <section>
      <h3>Moves made, latest first</h3>
      <ol class="line log" reversed>
        {steps.toReversed().map(({ player, label }, index) => (
          <li key={index} class={`by-${player}`}>
            <b>{NAMES[player]}</b>
            <span>{label}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** `invitations` goes up whenever Solve asks for a game from its position. */
export function PlayPanel({ shown, invitations }: { shown: boolean; invitations: number }): JSX.Element {
  const session = useSession();
  const { rules, info, start, search, document } = session;
  const { position, first } = document;
  const task = useTask<void>(session, { keep: true });
  const [reader, setReader] = useState<Player>("alice");
  const [restarts, setRestarts] = useState(0);
  const [match, setMatch] = useState<Match>();
  /** By turn, the layout that the reader's click asked for. */
  const chosen = useRef<unknown[]>([]);
  const heading = useRef<HTMLHeadingElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const picture = useRef<HTMLDivElement>(null);

  /** The game is in `record`, not in the worker, so Stop and a limit cost only the work in hand. */
  function send(action: Action, record: Match["record"]): void {
    const opening = { position, first, search, reader };
    task.start(rules, async (call) => {
      let now = await call("play", { opening, record, action });
      for (setMatch(now); !now.end && now.mover !== reader; setMatch(now)) {
        await new Promise((resolve) => setTimeout(resolve, REPLY_AFTER_MS));
        now = await call("play", { opening, record: now.record, action: "reply" });
      }
    });
  }

  function begin(): void {
    setMatch(undefined);
    chosen.current = [];
    send("look", []);
  }
  useWhenShown(shown, begin, [rules, position, first, search, reader, restarts, invitations]);

  const ready = task.status !== "running";
  const act: Act = (action, after) => {
    if (!ready || !match) return;
    chosen.current.length = match.record.length;
    chosen.current.push(after);
    send(action, match.record);
  };

  /** For the buttons, which on a narrow screen are below the picture. */
  function press(action: Action): void {
    act(action);
    reveal(picture.current);
  }

  // The list of moves goes while the engine thinks. The keyboard returns to it.
  useEffect(() => {
    const { activeElement } = window.document;
    if (!ready || !activeElement?.matches(".details") || !panel.current?.contains(activeElement)) return;
    (panel.current.querySelector<HTMLElement>(".moves button") ?? heading.current)?.focus({ preventScroll: true });
  }, [ready, match]);

  const restart = (): void => setRestarts(restarts + 1);
  const mine = match !== undefined && !match.end && match.mover === reader;
  const scene = useMemo(
    () => info && match && matchScene(info, start.picture, match, chosen.current, mine && ready ? act : undefined),
    [info, match, ready],
  );
  const last = scene?.past.at(-1);
  const goOn = !match ? restart : mine || match.end ? undefined : (): void => act("reply");
  return (
    <>
      {info?.about && <p class="about">{info.about}</p>}
      <PositionForm
        action="New game"
        player={{ label: "You play", value: reader, onChange: setReader }}
        onSubmit={restart}
      />
      <div class="beside playing" ref={panel}>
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
        <div class="picture" ref={picture}>
          {scene && match && <Picture scene={scene} text={match.text} />}
        </div>
        <div class="stacked controls">
          <div class="outcome" aria-live="polite">
            {match?.hint && <p class="aside">{match.hint.advice}</p>}
            {match?.refusal && <p class="aside refusal">{match.refusal}</p>}
          </div>
          <Status task={task} again={match && "Go on"} onAgain={goOn} quietFor={1.5} />
          {match && (
            <div class="row">
              <button
                type="button"
                disabled={!mine}
                aria-pressed={match.hint !== undefined}
                onClick={() => (match.hint ? setMatch({ ...match, hint: undefined }) : press("hint"))}
              >
                Hint
              </button>
              <button type="button" disabled={!match.canUndo || !(mine || ready)} onClick={() => press("undo")}>
                Undo
              </button>
            </div>
          )}
        </div>
        <div class="stacked details">
          {mine && <Options match={match} act={press} />}
          {scene && <History steps={scene.past} />}
        </div>
      </div>
    </>
  );
}
