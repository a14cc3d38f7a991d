import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { formatPosition } from "../../../src/rules/print.js";
import type { Shape } from "../../../src/rules/shapes.js";
import { Picture } from "../pictures/picture.js";
import { fitted, frameOf, type Scene } from "../pictures/scene.js";
import type { Answer, GameInfo } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { Line, Moves, Sentences, Verdict } from "./answer.js";
import { CheckField, PlayerField, PositionForm } from "./forms.js";
import { Status } from "./status.js";

interface Props {
  /** Goes up whenever the reader presses Run. */
  readonly runs: number;
  onInfo(rules: string | undefined, info: GameInfo): void;
  /** There is something to show: an answer, a fault or progress. */
  onAnswer(): void;
}

/** A position as it was typed or drawn, in that order, with the rules and the text that it came from. */
interface Drawn {
  readonly rules: string | undefined;
  readonly text: string;
  readonly position: unknown;
}

/** The picture after `step` moves of the line of play. */
function lineScene(info: GameInfo, answer: Answer, step: number): Scene {
  const line = answer.line ?? [];
  const states = [answer.position, ...line.map(({ to }) => to)];
  const { shape, place } = frameOf(info, states[step]);
  return {
    shape,
    position: place(states[step]),
    mover: line[step]?.player ?? line[step - 1].player,
    marked: [],
    past: line.slice(0, step).map(({ player }, index) => ({ player, from: place(states[index]) })),
  };
}

export function SolvePanel({ runs, onInfo, onAnswer }: Props): JSX.Element {
  const session = useSession();
  const { document, rules, info, start, search, change } = session;
  const { position, first } = document;
  const task = useTask<Answer>(session, { keep: true });
  const [line, setLine] = useState(start.picture === "purses");
  const [submits, setSubmits] = useState(0);
  const [read, setDrawn] = useState<Drawn>();
  // Other rules may refuse the same text, or read it otherwise.
  const drawn = read?.rules === rules ? read : undefined;
  const [pointed, setPointed] = useState<number>();
  const [step, setStep] = useState(0);

  function solve(): void {
    setPointed(undefined);
    setStep(0);
    task.start(rules, async (call) => {
      if (!info) onInfo(rules, await call("describe", {}));
      setDrawn({ rules, text: position, position: await call("read", { position }) });
      return call("solve", { position, first, search, line });
    });
  }
  // Before the paint, so that the old answer never stands beside the new position as if it were its own.
  useLayoutEffect(solve, [rules, runs, submits, position, first, search, line]);
  useEffect(() => {
    if (task.progress || !["idle", "running"].includes(task.status)) onAnswer();
  }, [task.status, task.progress]);

  function edit(shape: Shape, next: unknown): void {
    const text = formatPosition(shape, next);
    setDrawn({ rules, text, position: next });
    change({ position: text });
  }

  function point(move: number | undefined): void {
    setPointed(move);
    setStep(0);
  }

  const answer = task.result;
  const fresh = task.status === "done" ? answer : undefined;

  function picture(game: GameInfo): JSX.Element | undefined {
    const { shape, hasStart } = game;
    if (fresh?.line?.[step - 1])
      return <Picture scene={lineScene(game, fresh, step)} text={fresh.line[step - 1].text} />;
    if (!drawn || (drawn.text !== position && task.status !== "running")) return undefined;
    const moves = fresh?.moves.filter((_, index) => (pointed ?? index) === index) ?? [];
    const scene: Scene = {
      shape,
      position: fitted(shape, drawn.position),
      mover: first,
      marked: hasStart ? [] : moves.map(({ to }) => fitted(shape, to)),
      past: [],
      onEdit: (next) => edit(shape, next),
    };
    return <Picture scene={scene} text="This position is too large to draw." />;
  }

  const example = task.fault?.kind === "input" && drawn?.text !== position && info?.example;
  return (
    <>
      {info?.about && <p class="about">{info.about}</p>}
      <PositionForm action="Solve" onSubmit={() => setSubmits(submits + 1)}>
        <PlayerField label="First move" value={first} onChange={(player) => change({ first: player })} />
      </PositionForm>
      <div class="beside" aria-busy={task.status === "running"}>
        <div class="stacked headline">
          <Status task={task} onAgain={solve} />
          {example && (
            <button type="button" onClick={() => change({ position: example })}>
              Try <code>{example}</code>
            </button>
          )}
          <div class="outcome" aria-live="polite">
            {answer && <Verdict answer={answer} />}
          </div>
        </div>
        <div class="picture">{info && picture(info)}</div>
        {answer && (
          <div class="stacked details outcome">
            <Sentences lines={answer.reason.split("\n")} />
            <Moves answer={answer} pointed={pointed} onPoint={point} />
            <div class="row">
              <button type="button" onClick={() => session.showTab("Play")}>
                Play it out
              </button>
              <CheckField label="Line of play" value={line} onChange={setLine} />
            </div>
            {line && <Line answer={answer} step={step} onStep={setStep} />}
          </div>
        )}
      </div>
    </>
  );
}
