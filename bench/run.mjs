// Runs the suites in bench/suites/, or those that are named: npm run bench -- judge startup
// A suite's default export is given a Bench, and records its figures there. A missed target is exit 1.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { Bench, Skipped } from "./harness.mjs";

const known = readdirSync(new URL("suites", import.meta.url))
  .filter((file) => file.endsWith(".mjs"))
  .map((file) => file.slice(0, -".mjs".length));
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". The suites are ${known.join(", ")}.`);
  process.exit(2);
}

function printTable(rows) {
  const verdict = (met) => (met === undefined ? "" : met ? "met" : "MISSED");
  const cells = rows.map(({ what, measured, target, met, detail }) => [what, measured, target, verdict(met), detail]);
  const width = (column) => Math.max(...cells.map((row) => row[column].length));
  for (const row of cells)
    console.log(`  ${row.map((cell, column) => cell.padEnd(width(column))).join("  ")}`.trimEnd());
}

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n${name}`);
  const bench = new Bench();
  try {
    await (await import(`./suites/${name}.mjs`)).default(bench);
  } catch (error) {
    console.log(`  ${error instanceof Skipped ? "skipped" : "FAILED"}: ${error.message}`);
    if (!(error instanceof Skipped)) process.exitCode = 1;
  } finally {
    bench.dispose();
  }
  printTable(bench.rows);
  if (bench.rows.some(({ met }) => met === false)) process.exitCode = 1;
}
