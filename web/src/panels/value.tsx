import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shorten } from "../../../src/rules/print.js";
import { Thermograph } from "../pictures/thermograph.js";
import type { Replies } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { CopyButton } from "./copy.js";
import { PositionForm } from "./forms.js";
import { Status } from "./status.js";
import { useWhenShown } from "./use-when-shown.js";

const MAX_SHOWN = 3000;

const OUTCOMES: Readonly<Record<Replies["value"]["outcome"], string>> = {
  L: "Alice wins, whoever starts",
  R: "Bob wins, whoever starts",
  N: "whoever starts wins",
  P: "whoever starts loses",
};

export function ValuePanel({ shown }: { shown: boolean }): JSX.Element {
  const session = useSession();
  const { rules, document, search } = session;
  const { position } = document;
  const task = useTask<Replies["value"]>(session);
  const [submits, setSubmits] = useState(0);
  const again = (): void => setSubmits(submits + 1);
  useWhenShown(shown, () => task.start(rules, (call) => call("value", { position, search })), [
    rules,
    position,
    search,
    submits,
  ]);

  const facts = task.status === "done" ? task.result : undefined;
  return (
    <>
      <p class="about">
        The canonical form says what a position is worth in any sum of games. Alice is Left, so she likes positive
        values. The notation is CGSuite's.
      </p>
      <PositionForm action="Find the value" onSubmit={again} />
      <Status task={task} onAgain={again} />
      <div class="stacked outcome" aria-live="polite">
        {facts && (
          <>
            <div class="law">
              <code>{shorten(facts.value, MAX_SHOWN)}</code>
              <CopyButton text={facts.value} what="the value" />
            </div>
            <dl class="terms">
              <dt>Outcome</dt>
              <dd>{`${facts.outcome}: ${OUTCOMES[facts.outcome]}`}</dd>
              <dt>Temperature</dt>
              <dd>{facts.temperature}</dd>
              <dt>Mean</dt>
              <dd>{facts.mean}</dd>
              <dt>Stops</dt>
              <dd>{`${facts.leftStop} if Alice starts, ${facts.rightStop} if Bob does`}</dd>
              {facts.atomicWeight !== undefined && (
                <>
                  <dt>Atomic weight</dt>
                  <dd>{shorten(facts.atomicWeight, MAX_SHOWN)}</dd>
                </>
              )}
            </dl>
            {facts.thermograph && <Thermograph {...facts} thermograph={facts.thermograph} />}
          </>
        )}
      </div>
    </>
  );
}
