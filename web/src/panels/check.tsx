import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { namesOf } from "../../../src/rules/shapes.js";
import type { Claim, Replies } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { Sentences } from "./answer.js";
import { CarryButton, ClaimFields, claimOf, SolveButton } from "./claim.js";
import { CheckField, Form, NumberField } from "./forms.js";
import { Outcome } from "./status.js";

type Checked = Replies["check"] & { readonly law: Claim };

function Result({ checked: { holds, notes, counterexample, law } }: { checked: Checked }): JSX.Element {
  return (
    <>
      <h2 class={`verdict small ${holds ? "tested" : "fails"}`}>{holds ? "Tested, not proved." : "✗ Refuted."}</h2>
      <div class="law">
        <code>{law.claim}</code>
      </div>
      <Sentences lines={notes} />
      <SolveButton counterexample={counterexample} />
      {holds && (
        <div class="row">
          <CarryButton law={law} to="Prove">
            Prove it
          </CarryButton>
        </div>
      )}
    </>
  );
}

export function CheckPanel(): JSX.Element {
  const session = useSession();
  const { info, document } = session;
  const task = useTask<Checked>(session);
  const [seconds, setSeconds] = useState(3);
  const [large, setLarge] = useState(false);

  function check(): void {
    const law = claimOf(document);
    task.start(session.run(), async (call) => ({ ...(await call("check", { ...law, large, seconds })), law }));
  }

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
        <ClaimFields required />
        <NumberField label="Seconds" min={1} value={seconds} onChange={setSeconds} />
        <button type="submit" class="primary">
          Check the claim
        </button>
        <CheckField label="Also positions far beyond search" value={large} onChange={setLarge} />
      </Form>
      <Outcome task={task} budget={seconds}>
        {task.result && <Result checked={task.result} />}
      </Outcome>
    </>
  );
}
