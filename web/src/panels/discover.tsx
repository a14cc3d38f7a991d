import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Language } from "../../../src/tasks/compile/emit.js";
import type { Replies } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { Sentences } from "./answer.js";
import { CarryButton } from "./claim.js";
import { CodeBlock, CopyButton, LANGUAGES } from "./copy.js";
import { Form, NumberField } from "./forms.js";
import { Outcome } from "./status.js";

type Discovery = Replies["discover"];

function Found({
  discovery: { law, drawLaw = "", cases, status, notes, code },
}: {
  discovery: Discovery;
}): JSX.Element {
  const { info } = useSession();
  const [language, setLanguage] = useState<Language>("cpp");
  if (law === undefined) {
    return (
      <>
        <h2 class="verdict small">No law was found.</h2>
        <Sentences lines={notes} />
      </>
    );
  }
  const found = { claim: law, drawClaim: drawLaw, grundy: false };
  return (
    <>
      <div class="row">
        <h2 class="verdict small">{info?.kind === "scored" ? "Alice's lead is" : "Alice wins when"}</h2>
        <span class={`stamp ${status}`}>{status === "proved" ? "proved" : "tested, not proved"}</span>
      </div>
      <div class="law">
        {cases === undefined ? <code>{law}</code> : <code class="cases">{cases}</code>}
        <CopyButton text={law} what="the law" />
      </div>
      <Sentences lines={notes} />
      <div class="row">
        <CarryButton law={found} to="Check">
          Check it further
        </CarryButton>
        {status !== "proved" && (
          <CarryButton law={found} to="Prove">
            Prove it
          </CarryButton>
        )}
        <CarryButton law={found} to="Submit">
          Write the program
        </CarryButton>
      </div>
      {code && (
        <CodeBlock text={code[language].text} note={code[language].note} what="the code">
          <label class="inline">
            As code in
            <select value={language} onChange={(event) => setLanguage(event.currentTarget.value as Language)}>
              {Object.entries(LANGUAGES).map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </CodeBlock>
      )}
    </>
  );
}

export function DiscoverPanel(): JSX.Element {
  const session = useSession();
  const task = useTask<Discovery>(session);
  const [seconds, setSeconds] = useState(30);

  const isUntouched = useRef(true);
  isUntouched.current = [session.start.claim, ""].includes(session.document.claim);

  function discover(): void {
    task.start(session.run(), async (call) => {
      const discovery = await call("discover", { seconds });
      // A claim that the reader wrote gives way only to a button.
      const { law: claim, drawLaw: drawClaim = "" } = discovery;
      if (claim !== undefined && isUntouched.current) session.change({ claim, drawClaim, grundy: false });
      return discovery;
    });
  }

  return (
    <>
      <p class="about">
        Searches small positions, looks for the shortest formula that gives their answers, and then tries to break it on
        larger ones. It uses the moves alone, never a <code>solution</code>.
      </p>
      <Form onSubmit={discover}>
        <NumberField label="Seconds at most" min={1} value={seconds} onChange={setSeconds} />
        <button type="submit" class="primary">
          Find the law
        </button>
      </Form>
      <Outcome task={task} budget={seconds}>
        {task.result && <Found discovery={task.result} />}
      </Outcome>
    </>
  );
}
