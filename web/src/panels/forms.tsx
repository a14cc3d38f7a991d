import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Player } from "../../../src/rules/players.js";
import { useSession } from "../session.js";

export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }): JSX.Element {
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit();
  }
  return (
    <form class="row" onSubmit={submit}>
      {children}
    </form>
  );
}

interface FieldProps<T> {
  readonly label: string;
  readonly value: T;
  onChange(value: T): void;
}

/** Enter submits, as in an input. But an input would drop the line breaks of a pasted board or pair of lists. */
export function TextField({ label, value, onChange, hint }: FieldProps<string> & { hint?: string }): JSX.Element {
  function submitOnEnter(event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
  return (
    <label class="wide">
      {label}
      <textarea
        rows={1}
        value={value}
        placeholder={hint}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onKeyDown={submitOnEnter}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function NumberField({ label, value, onChange, min }: FieldProps<number> & { min: number }): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="number"
        required
        min={min}
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function CheckField({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function PlayerField({ label, value, onChange }: FieldProps<Player>): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as Player)}>
        <option value="alice">Alice</option>
        <option value="bob">Bob</option>
      </select>
    </label>
  );
}

interface PositionFormProps {
  readonly action: string;
  readonly children?: ComponentChildren;
  onSubmit(): void;
}

/** The document's position, which all panels share. What is typed takes effect when it is submitted. */
export function PositionForm({ action, children, onSubmit }: PositionFormProps): JSX.Element {
  const { document, change, run } = useSession();
  const [text, setText] = useState(document.position);
  useLayoutEffect(() => setText(document.position), [document.position]);

  function submit(): void {
    change({ position: text });
    run();
    onSubmit();
  }

  return (
    <Form onSubmit={submit}>
      <TextField label="Position" value={text} onChange={setText} />
      {children}
      <button type="submit" class="primary">
        {action}
      </button>
    </Form>
  );
}
