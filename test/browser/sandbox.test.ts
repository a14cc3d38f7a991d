import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { expect, onTestFinished } from "vitest";
import { pileRules, TAKE_ONE_TO_THREE, test } from "./harness.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A plain static host with the page under a sub-path. It also answers /probe for any origin, and notes each call. */
async function staticHost() {
  const probes: string[] = [];
  const server = createServer(async ({ url = "" }, response) => {
    if (url.startsWith("/probe")) {
      probes.push(url);
      response.writeHead(200, { "access-control-allow-origin": "*", "content-type": "text/javascript" }).end();
      return;
    }
    const file = /^\/some\/where\/((?:assets\/)?[\w.-]*)$/.exec(url)?.[1] || "index.html";
    const body = await readFile(new URL(`../../dist/web/${file}`, import.meta.url));
    response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, probes };
}

test("on a static host, rules reach neither that host, nor storage, nor the page", async ({ open }) => {
  const { origin, probes } = await staticHost();
  const ui = await open(`${origin}/some/where/`);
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
  const printed = ui.page.locator("details pre");
  await expect.poll(() => printed.innerText()).toContain("page");
  const names = ["fetch", "request", "script", "module", "database", "cache", "storage", "page"];
  expect((await printed.innerText()).trim().split("\n")).toEqual(names.map((name) => `${name} failed`));
  await ui.says("Alice wins.");

  // The page itself may call its host, which shows that a call would have been noted.
  await ui.page.evaluate(() => fetch("/probe?from=page").then(() => {}));
  expect(probes).toEqual(["/probe?from=page"]);
  for (const error of ui.errors.splice(0)) expect(error).toMatch(/Content Security Policy/);
});

test("the built page names the packages in it, and Z3 is not among them", async () => {
  const licenses = await readFile(new URL("../../dist/web/licenses.txt", import.meta.url), "utf8");
  expect(licenses).toMatch(/^sucrase \d/m);
  expect(licenses).not.toContain("z3-solver");
});

test("rules that spoil the library's answer get a message, not a broken page", async ({ ui }) => {
  await ui.choose("own");
  await ui.run(
    pileRules("() => []").replace(
      "export default impartial(",
      "export default ((game) => ({ ...impartial(game), kind: 7 }))(",
    ),
  );
  await ui.says("an answer that the page cannot read");
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.says("Alice wins.");
});
