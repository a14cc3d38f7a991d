// The law in hand, which Check, Prove and Submit share, and the position that refutes one.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPosition } from "../../../src/rules/print.js";
import { fitted } from "../pictures/scene.js";
import type { Claim, Replies } from "../sandbox/protocol.js";
import { type Tab, useSession } from "../session.js";
import { CheckField, TextField } from "./forms.js";

export function claimOf({ claim, drawClaim, grundy }: Claim): Claim {
  return { claim, drawClaim, grundy };
}

function useOpening(grundy: boolean): string {
  const { info } = useSession();
  return grundy ? "The Grundy value is" : info?.kind === "scored" ? "Alice's lead is" : "Alice wins when";
}

/** The fields of the law. They stand in a form, on lines of their own. */
export function ClaimFields({ required = false }: { required?: boolean }): JSX.Element {
  const { document, info, change } = useSession();
  const { claim, drawClaim, grundy } = document;
  const [asked, setAsked] = useState(false);
  const withDraws = asked || drawClaim !== "";

  function askDraws(wanted: boolean): void {
    setAsked(wanted);
    change({ drawClaim: "" });
  }

  function setDrawClaim(text: string): void {
    setAsked(true);
    change({ drawClaim: text });
  }

  return (
    <div class="claim">
      <TextField
        label={useOpening(grundy)}
        required={required}
        hint={required ? undefined : "none: discover one first"}
        value={claim}
        onChange={(text) => change({ claim: text })}
      />
      {withDraws && <TextField label="Otherwise it is a draw when" value={drawClaim} onChange={setDrawClaim} />}
      <div class="row">
        {(grundy || info?.kind === "impartial") && (
          <CheckField label="It gives the Grundy value" value={grundy} onChange={(on) => change({ grundy: on })} />
        )}
        {(withDraws || info?.kind !== "scored") && (
          <CheckField label="With a law for draws" value={withDraws} onChange={askDraws} />
        )}
      </div>
    </div>
  );
}

/** Opens another tab on this law, whatever has been typed there. */
export function CarryButton({ law, to, children }: { law: Claim; to: Tab; children: string }): JSX.Element {
  const { change, showTab } = useSession();

  function carry(): void {
    change(claimOf(law));
    showTab(to);
  }

  return (
    <button type="button" onClick={carry}>
      {children}
    </button>
  );
}

export function SolveButton({ counterexample }: Pick<Replies["check"], "counterexample">): JSX.Element | undefined {
  const { info, change, showTab } = useSession();
  const position = info && fitted(info.shape, counterexample?.position);
  if (!info || position === undefined) return undefined;

  function solve(text: string): void {
    change({ position: text, first: "alice" });
    showTab("Solve");
  }

  return (
    <div class="row">
      <button type="button" onClick={() => solve(formatPosition(info.shape, position))}>
        Solve <code>{counterexample?.text}</code>
      </button>
    </div>
  );
}
