import type { JSX } from "preact";
import { shellWord } from "../../../src/rules/print.js";
import { useSession } from "../session.js";
import { CodeBlock } from "./copy.js";
import { TextField } from "./forms.js";

const FILE = "rules.ts";

function download(text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = FILE;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function ProvePanel(): JSX.Element {
  const { document, start, claim, setClaim } = useSession();
  const builtIn = document.rules === start.rules ? start.command : undefined;
  const words = ["whowins", "prove", builtIn ?? FILE, ...(claim.trim() ? ["--claim", claim.trim()] : [])];
  const command = words.map((word) => (word === "--claim" ? word : shellWord(word))).join(" ");
  return (
    <>
      <p class="about">
        A test covers the positions that it tried, and a proof covers all. The prover needs Z3, which is too large for
        this page, so it runs in your terminal. It takes games on a number or a tuple of numbers.
      </p>
      <TextField label="Law to prove" hint="none: discover it first" value={claim} onChange={setClaim} />
      {builtIn === undefined && (
        <div class="row">
          <button type="button" onClick={() => download(document.rules)}>
            Download {FILE}
          </button>
          <span class="help">In a terminal the rules run with your rights, and in no sandbox.</span>
        </div>
      )}
      <CodeBlock text={command} what="the command">
        <h3>Command, for sh, bash, zsh or fish</h3>
      </CodeBlock>
    </>
  );
}
