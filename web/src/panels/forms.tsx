import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { NAMES, type Player } from "../../../src/rules/players.js";
import { shorten } from "../../../src/rules/print.js";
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
export function TextField({
  label,
  value,
  onChange,
  hint,
  required,
}: FieldProps<string> & { hint?: string; required?: boolean }): JSX.Element {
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
        required={required}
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

/** Only a number that fits is passed on. Until there is one, the browser keeps the form from being submitted. */
export function NumberField({ label, value, onChange, min }: FieldProps<number> & { min: number }): JSX.Element {
  const [text, setText] = useState(String(value));
  useLayoutEffect(() => setText(String(value)), [value]);

  function read({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    setText(input.value);
    if (input.validity.valid) onChange(input.valueAsNumber);
  }

  return (
    <label>
      {label}
      <input type="number" required min={min} value={text} onInput={read} />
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

export function ChoiceField<T extends string>({
  label,
  value,
  onChange,
  choices,
}: FieldProps<NoInfer<T>> & { choices: Readonly<Record<T, string>> }): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {Object.entries<string>(choices).map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface PositionFormProps {
  readonly action: string;
  readonly player?: FieldProps<Player>;
  onSubmit(): void;
}

/** The document's position, which all panels share. What is typed takes effect with the form's button or its player. */
export function PositionForm({ action, player, onSubmit }: PositionFormProps): JSX.Element {
  const { document, change, run } = useSession();
  const [text, setText] = useState(document.position);
  useLayoutEffect(() => setText(document.position), [document.position]);

  function submit(): void {
    change({ position: text });
    run();
    onSubmit();
  }

  function choose(side: Player): void {
    change({ position: text });
    player?.onChange(side);
  }

  return (
    <Form onSubmit={submit}>
      <TextField label="Position" value={text} onChange={setText} />
      {player && <ChoiceField {...player} choices={{ alice: NAMES.alice, bob: NAMES.bob }} onChange={choose} />}
      <button type="submit" class="primary">
        {action}
      </button>
      {text !== document.position && (
        <p class="help unsent">
          Below is still <code>{shorten(document.position, 40)}</code>. Press Enter for the new position.
        </p>
      )}
    </Form>
  );
}
