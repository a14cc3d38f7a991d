import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { staticHost } from "../hosts.js";
import { pileRules, TAKE_ONE_TO_THREE } from "../rules.js";
import { test } from "./harness.js";

test.for(["a static host", "whowins web"])(
  "under %s, rules reach no host, no storage and no page",
  async (host, { open }) => {
    const { origin, url, probes } = await staticHost();
    const ui = await open(host === "whowins web" ? "" : url);
    await ui.choose("own");
    await ui.run(`const url = "${origin}/probe";
const attempts = {
  fetch: () => fetch(url, { mode: "no-cors" }),
  request: () => { const call = new XMLHttpRequest(); call.open("GET", url, false); call.send(); },
  script: () => importScripts(url),
  module: () => eval("import(url)"),
  database: () => indexedDB.open("drafts"),
  cache: () => caches.open("drafts"),
  storage: () => localStorage.length,
  page: () => parent.document,
};
for (const [name, attempt] of Object.entries(attempts)) {
  console.log(name, await (async () => attempt())().then(() => "worked", () => "failed"));
}
${TAKE_ONE_TO_THREE}`);
    await expect.poll(() => ui.text("details pre")).toContain("page");
    const names = ["fetch", "request", "script", "module", "database", "cache", "storage", "page"];
    expect((await ui.text("details pre")).trim().split("\n")).toEqual(names.map((name) => `${name} failed`));
    await ui.says("Alice wins.");

    // This shows that a call would have been noted.
    await fetch(`${origin}/probe?from=test`);
    expect(probes).toEqual(["/probe?from=test"]);
    for (const error of ui.errors.splice(0)) expect(error).toMatch(/Content.Security.Policy/);
  },
);

test("the built page names the packages in it", async () => {
  const licenses = await readFile(new URL("../../../dist/web/licenses.txt", import.meta.url), "utf8");
  expect(licenses).toMatch(/^sucrase \d.*^z3-solver \d/ms);
});

test("rules that spoil the library's answer get a message, not a broken page", async ({ ui }) => {
  await ui.choose("own");
  const spoilt = "export default ((game) => ({ ...impartial(game), kind: 7 }))(";
  await ui.run(pileRules("() => []").replace("export default impartial(", spoilt));
  await ui.says("an answer that the page cannot read");
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.says("Alice wins.");
});

test("a solver that fails as it loads says why", async ({ open }) => {
  const isSolver = (file: string) => /^assets\/main-.*\.js$/.test(file);
  const { url } = await staticHost((file, body) => (isSolver(file) ? 'throw new Error("too old");' : body));
  const ui = await open(url);
  await ui.says(/cannot run in this browser: .*too old/);
  for (const error of ui.errors.splice(0)) expect(error).toContain("too old");
});

test("the browser's own limits on the stack and on bigints are told as faults of the rules or the law", async ({
  ui,
}) => {
  await ui.choose("own");
  await ui.run(pileRules("function deep(n) { return [...deep(n)]; }"));
  await ui.says(/The rules have an error.*Go to line 4/s);
  await ui.run(`import { nymph } from "whowins/games";\nexport default nymph();`);
  await ui.says(/"whowins\/games" has no export "nymph".*Go to line 2/s);
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.press("Check");
  await ui.fill("Alice wins when", "(2 ** 1000000 + n) * (2 ** 1000000 + n) > 0");
  await ui.press("Check the claim");
  await ui.says("this product is too large to compute");
});
