import { expect } from "vitest";
import { encodeLink } from "../../web/src/store/link.js";
import { type Playground, test } from "./harness.js";
import { pileRules, TAKE_ONE_TO_THREE } from "./rules.js";

const FOREIGN = `console.log("they" + " ran");\n${TAKE_ONE_TO_THREE}`;
const linkTo = (rules: string) => encodeLink({ game: "own", rules, position: "12", first: "alice" });
const stored = (ui: Playground) => ui.page.evaluate(() => JSON.stringify({ ...localStorage }));

async function expectWaiting(ui: Playground) {
  await ui.button("Run these rules").waitFor();
  await expect.poll(() => ui.editor.innerText()).toContain('"they" + " ran"');
  expect(await ui.button("Reset").count()).toBe(0);
  // No frame, so no worker: there is nowhere for the rules to have run.
  expect(ui.page.frames()).toHaveLength(1);
}

test("a shared link carries the rules and the position to another browser", async ({ ui, open }) => {
  await ui.choose("own");
  await ui.run(FOREIGN);
  await ui.enter("12");
  await ui.button("Share").click();
  const other = await open(await ui.page.getByLabel("link to these rules").inputValue());
  await expectWaiting(other);
  await other.button("Run these rules").click();
  await other.says("Bob wins.");
  await other.page.getByText("they ran").waitFor();
});

test("a link's rules wait again after an edit and a reload, and never enter the drafts", async ({ open }) => {
  const link = await linkTo(FOREIGN);
  const ui = await open(link);
  await ui.write(`${FOREIGN}// a note`);
  await expectWaiting(ui);
  await ui.button("Run these rules").click();
  await ui.says("Bob wins.");
  await expect.poll(() => ui.page.url()).not.toContain(link);
  await ui.page.reload();
  await expectWaiting(ui);
  expect(await ui.editor.innerText()).toContain("// a note");
  expect(await stored(ui)).toBe("{}");
});

test("a draft survives a reload, another game and a link", async ({ ui, url }) => {
  await ui.choose("own");
  await ui.run(`// mine\n${TAKE_ONE_TO_THREE}`);
  await ui.enter("13");
  await ui.choose("coins");
  await ui.choose("own");
  await ui.page.reload();
  await ui.says("13 to 12");
  const before = await stored(ui);

  await ui.page.goto(url + (await linkTo(FOREIGN)));
  await expectWaiting(ui);
  await ui.button("Back to my draft").click();
  await ui.says("13 to 12");
  await ui.editor.press("ControlOrMeta+z");
  expect(await ui.editor.innerText()).toMatch(/^\/\/ mine/);
  expect(await stored(ui)).toBe(before);

  await ui.page.goBack();
  await expectWaiting(ui);
});

test("a draft on which the tab crashed waits to be run", async ({ ui }) => {
  await ui.choose("own");
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.says("30 to 28");
  await expect.poll(() => ui.page.evaluate(() => sessionStorage.getItem("whowins/v1/running"))).toBe("own");
  // A page that crashes has no chance to tidy its storage.
  await ui.page.evaluate(() => Object.assign(Storage.prototype, { removeItem() {} }));
  await ui.page.reload();
  await ui.page.getByText("Your draft has not been run.").waitFor();
  await ui.button("Run these rules").click();
  await ui.says("30 to 28");
});

test("a link to a built-in's position is answered at once", async ({ open }) => {
  const ui = await open(await encodeLink({ game: "coins", position: "2 2", first: "bob" }));
  await ui.says("Alice wins.");
});

test("a damaged or newer link gets a message, and the draft is shown", async ({ open }) => {
  const ui = await open((await linkTo(FOREIGN)).slice(0, -9));
  await ui.page.getByText("This link is damaged").waitFor();
  await ui.says("Alice wins.");
  await (await open("#v7.abc")).page.getByText("made by a newer playground").waitFor();
});

test("text from a link, its rules and their labels is only ever text", async ({ open }) => {
  const markup = "<img src=x id=planted>";
  const rules = pileRules(`(n) => (n ? [move(0, { label: "${markup}" })] : [])`, `about: "${markup}"`);
  const ui = await open(await encodeLink({ game: markup, rules, position: markup, first: "alice" }));
  await ui.button("Run these rules").click();
  await ui.says(/cannot be used/);
  await ui.enter("1");
  await ui.button(markup).waitFor();
  expect(await ui.page.locator("#planted").count()).toBe(0);
});
