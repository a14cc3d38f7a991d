import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatPosition } from "../../../src/rules/print.js";
import type { Shape } from "../../../src/rules/shapes.js";
import { follow, frameOf, shapeFrame } from "../pictures/frame.js";
import { Picture } from "../pictures/picture.js";
import type { Scene } from "../pictures/scene.js";
import type { Answer, GameInfo } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import type { Start } from "../starts.js";
import { Line, LineSteps, Moves, Sentences, Verdict } from "./answer.js";
import { CheckField, PositionForm } from "./forms.js";
import { reveal } from "./reveal.js";
import { Status } from "./status.js";

interface Props {
  /** Goes up whenever the reader presses Run. */
  readonly runs: number;
  onInfo(rules: string | undefined, info: GameInfo): void;
  /** There is something to show: an answer, a fault or progress. */
  onAnswer(): void;
  onPlay(): void;
}

/** A position as it was typed or drawn, in that order, with the rules and the text that it came from. */
interface Drawn {
  readonly rules: string | undefined;
  readonly text: string;
  readonly position: unknown;
}

/** The picture after `step` moves of the line of play. */
function lineScene(info: GameInfo, picture: Start["picture"], answer: Answer, step: number): Scene {
  const line = answer.line ?? [];
  const made = line.slice(0, step);
  const frame = frameOf(info, picture, answer.position, [made[step - 1].to]);
  return { ...follow(frame, answer.position, made), mover: (line[step] ?? made[step - 1]).player, marked: [] };
}

export function SolvePanel({ runs, onInfo, onAnswer, onPlay }: Props): JSX.Element {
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
  const frame = useRef<HTMLDivElement>(null);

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

  /** On a narrow screen, the lists are below the picture that they change. */
  function show(move: number | undefined, made: number): void {
    setPointed(move);
    setStep(made);
    reveal(frame.current);
  }

  const answer = task.result;
  const fresh = task.status === "done" ? answer : undefined;

  function picture(game: GameInfo): JSX.Element | undefined {
    const { shape, hasStart } = game;
    if (fresh?.line?.[step - 1])
      return <Picture scene={lineScene(game, start.picture, fresh, step)} text={fresh.line[step - 1].text} />;
    if (!drawn || (drawn.text !== position && task.status !== "running")) return undefined;
    const own = hasStart ? shapeFrame(shape) : frameOf(game, start.picture, drawn.position, []);
    const layout = own.layoutOf(drawn.position);
    const moves = hasStart || layout === undefined ? [] : (fresh?.moves ?? []);
    const scene: Scene = {
      kind: own.kind,
      shape: own.shape,
      position: layout,
      mover: first,
      marked: moves.flatMap((move, index) =>
        (pointed ?? index) === index ? own.ways(layout, move, first).slice(0, 1) : [],
      ),
      past: [],
      onEdit: (next) => edit(shape, own.positionOf(next)),
    };
    return <Picture scene={scene} text="This position is too large to draw." />;
  }

  const example = task.fault?.kind === "input" && drawn?.text !== position && info?.example;
  return (
    <>
      {info?.about && <p class="about">{info.about}</p>}
      <PositionForm
        action="Solve"
        player={{ label: "First move", value: first, onChange: (player) => change({ first: player }) }}
        onSubmit={() => setSubmits(submits + 1)}
      />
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
        <div class="picture" ref={frame}>
          {line && fresh && <LineSteps answer={fresh} step={step} onStep={setStep} />}
          {info && picture(info)}
        </div>
        {answer && (
          <div class="stacked details outcome">
            <Sentences lines={answer.reason.split("\n")} />
            <Moves answer={answer} pointed={pointed} onPoint={(move) => show(move, 0)} />
            <div class="row">
              <button type="button" onClick={onPlay}>
                Play it out
              </button>
              <CheckField label="Line of play" value={line} onChange={setLine} />
            </div>
            {line && <Line answer={answer} step={step} onStep={(made) => show(undefined, made)} />}
          </div>
        )}
      </div>
    </>
  );
}
