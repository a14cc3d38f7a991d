import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replies } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { Sentences } from "./answer.js";
import { CodeBlock, CopyButton } from "./copy.js";
import { Form, NumberField } from "./forms.js";
import { Status } from "./status.js";

type Discovery = Replies["discover"];
type Language = keyof NonNullable<Discovery["code"]>;

const LANGUAGES: Readonly<Record<Language, string>> = { cpp: "C++", python: "Python", js: "JavaScript" };

function Found({ discovery: { law, cases, status, notes, code } }: { discovery: Discovery }): JSX.Element {
  const { info, showTab } = useSession();
  const [language, setLanguage] = useState<Language>("cpp");
  if (law === undefined) {
    return (
      <>
        <h2 class="verdict small">No law was found.</h2>
        <Sentences lines={notes} />
      </>
    );
  }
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
        <button type="button" onClick={() => showTab("Check")}>
          Check it further
        </button>
        {status !== "proved" && (
          <button type="button" onClick={() => showTab("Prove")}>
            Prove it
          </button>
        )}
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

  function discover(): void {
    task.start(session.run(), async (call) => {
      const discovery = await call("discover", { seconds });
      if (discovery.law !== undefined) session.setClaim(discovery.law);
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
      <Status task={task} budget={seconds} />
      <div class="stacked outcome" aria-live="polite">
        {task.status === "done" && task.result && <Found discovery={task.result} />}
      </div>
    </>
  );
}
