import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { byRarity, MEASURE_NAMES, measureOf, outcomeOf } from "../../../src/io/table/measure.js";
import { counted } from "../../../src/rules/print.js";
import { isList, isTreeOrGraph, type Shape } from "../../../src/rules/shapes.js";
import { describeValue, Plot } from "../pictures/plot.js";
import type { GameInfo, Row, Table } from "../sandbox/protocol.js";
import { useTask } from "../sandbox/use-task.js";
import { useSession } from "../session.js";
import { CheckField, Form, NumberField } from "./forms.js";
import { Status } from "./status.js";
import { leavesOf, suggested } from "./table-extent.js";
import { useWhenShown } from "./use-when-shown.js";

const MAX_LISTED = 200;

function leavesIn({ shape, isSum }: GameInfo, part: boolean): readonly Shape[] {
  return leavesOf(part && isSum && isList(shape) ? shape.item : shape);
}

/** Positions that make no plot, by outcome. The rarer outcome comes first, as it shows the pattern. */
function Listing({ rows }: { rows: readonly Row[] }): JSX.Element {
  const measure = measureOf(rows);
  const groups = useMemo(() => byRarity(rows).map((winner) => rows.filter((row) => row.winner === winner)), [rows]);
  return (
    <div class="stacked listing">
      {measure !== "winner" && <p class="help">Beside each position: {MEASURE_NAMES[measure]}.</p>}
      {groups.map((group) => (
        <section key={group[0].winner} class={`by-${group[0].winner}`}>
          <h3>{`${outcomeOf(group[0].winner)}: ${counted(group.length, "position")}`}</h3>
          <ul>
            {group.slice(0, MAX_LISTED).map((row, index) => (
              <li key={index} title={describeValue(row)}>
                <code>{row.text}</code>
                {(row.grundy ?? row.score) !== undefined && <b>{row.grundy ?? row.score}</b>}
              </li>
            ))}
          </ul>
          {group.length > MAX_LISTED && <p class="help">These are the first {MAX_LISTED}.</p>}
        </section>
      ))}
    </div>
  );
}

export function TablePanel({ shown }: { shown: boolean }): JSX.Element {
  const session = useSession();
  const { rules, info, search } = session;
  const task = useTask<Table>(session);
  const [part, setPart] = useState(true);
  const [typed, setTyped] = useState<{ to?: number; length?: number }>({});
  const [submits, setSubmits] = useState(0);
  const leaves = info ? leavesIn(info, part) : [];
  const { to, length } = { ...suggested(leaves), ...typed };

  function submit(): void {
    session.run();
    setSubmits(submits + 1);
  }

  function make(): void {
    task.start(rules, async (call) => {
      // Rules that have only just been run have not yet told the page their shape.
      const extent = { ...suggested(leavesIn(await call("describe", {}), part)), ...typed };
      return call("table", { ...extent, part, search });
    });
  }
  useWhenShown(shown, make, [rules, search, part, submits]);

  const table = task.status === "done" ? task.result : undefined;
  const plotted = table?.rows.length && [1, 2].includes(table.axes.length);
  return (
    <>
      <Form onSubmit={submit}>
        {leaves.some(({ kind }) => kind === "int") && (
          <NumberField label="Numbers up to" min={0} value={to} onChange={(to) => setTyped({ ...typed, to })} />
        )}
        {leaves.some(({ kind }) => kind !== "int") && (
          <NumberField
            label={leaves.some(isTreeOrGraph) ? "Vertices and lengths up to" : "Lengths up to"}
            min={1}
            value={length}
            onChange={(length) => setTyped({ ...typed, length })}
          />
        )}
        <button type="submit" class="primary">
          Make the table
        </button>
        {info?.isSum && <CheckField label="One part of the sum" value={part} onChange={setPart} />}
      </Form>
      <Status task={task} />
      {table && (plotted ? <Plot table={table} /> : <Listing rows={table.rows} />)}
      {table && <p class="help">{table.summary}</p>}
    </>
  );
}
