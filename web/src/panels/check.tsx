import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPosition } from "../../../src/rules/print.js";
import { namesOf } from "../../../src/rules/shapes.js";
import { fitted } from "../pictures/scene.js";
import type { GameInfo, Replies } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { Sentences } from "./answer.js";
import { CheckField, Form, NumberField, TextField } from "./forms.js";
import { Status } from "./status.js";

type Checked = Replies["check"] & { readonly claim: string };

function Outcome({ checked: { holds, notes, counterexample, claim } }: { checked: Checked }): JSX.Element {
  const { info, change, showTab } = useSession();
  const position = info && fitted(info.shape, counterexample?.position);

  function solveIt({ shape }: GameInfo): void {
    change({ position: formatPosition(shape, position), first: "alice" });
    showTab("Solve");
  }

  return (
    <>
      <h2 class={`verdict small ${holds ? "holds" : "fails"}`}>{holds ? "✓ Tested, not proved." : "✗ Refuted."}</h2>
      <div class="law">
        <code>{claim}</code>
      </div>
      <Sentences lines={notes} />
      {info && position !== undefined && (
        <div class="row">
          <button type="button" onClick={() => solveIt(info)}>
            Solve <code>{counterexample?.text}</code>
          </button>
        </div>
      )}
    </>
  );
}

export function CheckPanel(): JSX.Element {
  const session = useSession();
  const { info, claim, setClaim } = session;
  const task = useTask<Checked>(session);
  const [seconds, setSeconds] = useState(3);
  const [grundy, setGrundy] = useState(false);
  const [large, setLarge] = useState(false);

  function check(): void {
    task.start(session.run(), async (call) => ({ ...(await call("check", { claim, grundy, large, seconds })), claim }));
  }

  const label = grundy ? "The Grundy value is" : info?.kind === "scored" ? "Alice's lead is" : "Alice wins when";
  return (
    <>
      <p class="about">
        Holds a formula against search on the rules, smallest positions first. Write it as in JavaScript
        {info && (
          <>
            , over{" "}
            <code>
              {namesOf(info.shape)
                .map(({ name }) => name)
                .join(", ")}
            </code>
          </>
        )}
        , with functions such as <code>floor</code>, <code>min</code>, <code>sum</code> and <code>xor</code>.
      </p>
      <Form onSubmit={check}>
        <TextField label={label} value={claim} onChange={setClaim} />
        <NumberField label="Seconds" min={1} value={seconds} onChange={setSeconds} />
        <button type="submit" class="primary">
          Check the claim
        </button>
      </Form>
      <div class="row">
        <CheckField label="Also positions far beyond search" value={large} onChange={setLarge} />
        <CheckField label="It claims the Grundy value" value={grundy} onChange={setGrundy} />
      </div>
      <Status task={task} budget={seconds} />
      <div class="stacked outcome" aria-live="polite">
        {task.status === "done" && task.result && <Outcome checked={task.result} />}
      </div>
    </>
  );
}
