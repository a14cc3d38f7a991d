import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type PageServer, servePage } from "../../src/node/server.js";

const root = mkdtempSync(join(tmpdir(), "whowins-page-"));
const folder = join(root, "page");
let server: PageServer;

beforeAll(async () => {
  mkdirSync(join(folder, "assets"), { recursive: true });
  writeFileSync(join(folder, "index.html"), "<title>page</title>");
  writeFileSync(join(folder, "assets", "main.js"), "export {};");
  writeFileSync(join(root, "outside.txt"), "not of the page");
  symlinkSync(join(root, "outside.txt"), join(folder, "linked.txt"));
  server = await servePage(folder, 0);
});

afterAll(async () => {
  await server.close();
  rmSync(root, { recursive: true });
});

/** Unlike `fetch`, this sends the path as it is written. */
function statusOf(path: string) {
  return new Promise((resolve, reject) => {
    request(server.url, { path }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });
}

test("serves the page and its assets on loopback, with their types", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(`${server.url}?from=somewhere`)).text()).toBe("<title>page</title>");
  expect((await fetch(`${server.url}assets/main.js`)).headers.get("content-type")).toMatch(/^text\/javascript/);
});

test("serves Z3, with the headers that give it shared memory", async () => {
  const { headers } = await fetch(`${server.url}z3/z3-built.wasm`, { method: "HEAD" });
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-type": "application/wasm",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  });
});

test.each(["/../outside.txt", "/%2e%2e/outside.txt", "/assets/../../outside.txt", "/linked.txt", "/assets/", "/%"])(
  "does not serve %s",
  async (path) => expect(await statusOf(path)).toBe(404),
);

test("answers HEAD without a body, and refuses other methods", async () => {
  const head = await fetch(server.url, { method: "HEAD" });
  expect([head.status, await head.text()]).toEqual([200, ""]);
  expect((await fetch(server.url, { method: "POST" })).status).toBe(405);
});

test("says when the port is in use", async () => {
  const port = Number(new URL(server.url).port);
  await expect(servePage(folder, port)).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringContaining(`port ${port} is in use`),
  });
});

test("says when the page is not built", async () => {
  await expect(servePage(join(root, "missing"), 0)).rejects.toThrow("npm run build");
});
