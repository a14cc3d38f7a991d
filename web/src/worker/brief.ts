// The page refuses replies past its sizes, so long texts are cut here and large states are left out.
import type { AnswerMove } from "../../../src/engine/answer.js";
import { shorten } from "../../../src/rules/print.js";
import { isSmall, MAX_TEXT, type Move } from "../sandbox/protocol.js";

const MAX_LABEL = 400;

export function brief(text: unknown): string {
  return shorten(String(text), MAX_TEXT);
}

export function briefState(state: unknown): unknown {
  return isSmall(state) ? state : undefined;
}

export function briefMove({ to, label, text, points, equalParts }: AnswerMove): Move {
  const gain = points ? ` (${points > 0 ? "+" : ""}${points})` : "";
  const copies = equalParts ? ` (in any of ${equalParts} equal parts)` : "";
  return { to: briefState(to), label: shorten(label, MAX_LABEL) + gain + copies, text: shorten(text, MAX_LABEL) };
}
