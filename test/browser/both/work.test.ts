// No action, other tab or failure loses the reader's work, or shows an old answer as a new one.
import { expect, onTestFinished } from "vitest";
import stored from "../../release/0.1.0/stored.json" with { type: "json" };
import { serve } from "../hosts.js";
import { pileRules, TAKE_ONE_TO_THREE } from "../rules.js";
import { PANEL, test } from "./harness.js";

const ENDLESS = pileRules("() => { for (;;); }");

test("two tabs on one game follow each other, and a reload keeps each tab's own game", async ({ open }) => {
  const one = await open();
  await one.choose("own");
  await one.enter("13");
  const other = await open();
  await other.find(".cm-content");
  await one.page.bringToFront();
  await one.run(`// mine\n${TAKE_ONE_TO_THREE}`);
  await other.page.bringToFront();
  await expect.poll(() => other.text(".cm-content")).toMatch(/^\/\/ mine/);
  await other.click(".cm-content");
  await other.shortcut("End");
  await other.page.keyboard.type("// x");
  await other.enter("5");
  await other.choose("coins");
  await one.page.bringToFront();
  await expect.poll(() => one.text(".cm-content")).toMatch(/\/\/ x$/);
  await one.page.reload();
  await one.says("13 to 12");
  await expect.poll(() => one.text(".cm-content")).toMatch(/^\/\/ mine.*\/\/ x$/s);
});

test("links and drafts of format 1 open", async ({ open }) => {
  const ui = await open(stored.links[0].fragment);
  await ui.press("Run these rules");
  await ui.says("Bob wins.");
  expect([await ui.value("Position"), await ui.text(".cm-content")]).toEqual([
    "7",
    expect.stringContaining("// misère"),
  ]);
  await ui.page.evaluate((items) => void Object.assign(localStorage, items), stored.drafts.storage);
  const next = await open();
  await expect.poll(() => next.text(".cm-content")).toContain("// mine");
  expect(await next.value("Position")).toBe("8 7");
});

test("Stop, in a hint or in the engine's turn, and the game's own button keep the game", async ({ ui }) => {
  await ui.choose("chomp");
  await ui.enter("12x20");
  await ui.press("Play");
  await ui.says("Your move.");
  await ui.press("bite at row 1, column 20");
  await ui.click(`${PANEL} button`, "Stop");
  await ui.says(/Bob to move.*Stopped\..*Alice\s+bite at row 1, column 20/s);
  await ui.press("Undo");
  await ui.says("Your move.");
  await ui.press("Hint");
  await ui.click(`${PANEL} button`, "Stop");
  await ui.press("bite at row 1, column 2");
  await ui.says(/Bob wins\..*Alice\s+bite at row 1, column 2/s);

  await ui.begin("coins");
  await ui.press("take 2");
  await ui.says(/Your move\.\s+Bob: take/);
  await ui.press("coins");
  await ui.press("Hint");
  await ui.says(/holds out longest.*Alice\s+take 2/s);
  await ui.press("Solve");
  await ui.press("Play it out");
  await ui.says(/Your move\.\s+You are Alice/);
});

test("a verdict is never shown as that of a position that was only typed", async ({ ui }) => {
  await ui.choose("nim");
  await ui.says("Alice wins.");
  await ui.fill("Position", "2 2");
  await ui.says("Below is still 3 5 7 9");
  await ui.select("First move", "bob");
  await ui.says(/Alice wins\..*2 \^ 2\s=\s0/s);
  expect(await ui.count(".unsent")).toBe(0);
});

test("a button carries the law above it, and a claim survives a reload", async ({ ui }) => {
  await ui.choose("own");
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.press("Discover");
  await ui.press("Find the law");
  await ui.says("Check it further");
  const law = await ui.text(`${PANEL} .law code`);
  for (const button of ["Check it further", "Prove it"]) {
    await ui.press("Check");
    await ui.fill("Alice wins when", "n > 5");
    await ui.press("Discover");
    await ui.press(button);
    expect(await ui.value("Alice wins when")).toBe(law);
  }
  await ui.click("input", "It gives the Grundy value");
  await ui.fill("The Grundy value is", "n % 4");
  await ui.page.reload();
  await ui.press("Prove");
  expect([await ui.value("The Grundy value is"), await ui.value("It gives the Grundy value")]).toEqual(["n % 4", true]);
});

test("the laws that the contest games and nim open on are true", async ({ ui }) => {
  for (const game of ["queens", "buddy-nim", "coins", "nim"]) {
    await ui.choose(game);
    await ui.press("Check");
    await ui.fill("Seconds", "1");
    await ui.press("Check the claim");
    await ui.says("Tested, not proved.");
  }
});

test("rules that loop can be stopped from any tab", async ({ ui }) => {
  await ui.choose("own");
  await ui.press("Prove");
  await ui.run(ENDLESS);
  await ui.press("Stop Solve");
  await ui.press("Solve");
  await ui.says("Stopped.");
});

test("with the server gone, Run says so, and works again once it is back", async ({ open }) => {
  let server = await serve();
  onTestFinished(() => server.stop());
  const ui = await open(server.url);
  await ui.says("Alice wins.");
  await ui.write(TAKE_ONE_TO_THREE);
  await server.stop();
  await ui.press("Run");
  await ui.says("server does not answer");
  server = await serve(Number(new URL(server.url).port));
  await ui.enter("12");
  await ui.says("Bob wins.");
});

test("Reset is undone at once, by the key or the button", async ({ ui }) => {
  await ui.choose("own");
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.press("Reset");
  await ui.says("Bob wins.");
  await ui.shortcut("z");
  await ui.press("Run");
  await ui.says("30 to 28");
  await ui.press("Reset");
  await ui.says("Bob wins.");
  await ui.press("Undo the reset");
  await ui.says("30 to 28");
});

test("the focus stays in the picture when its last pile goes, and returns to the moves in play", async ({ ui }) => {
  const focused = () =>
    ui.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  await ui.choose("nim");
  await (await ui.find("button", "Remove pile 4")).press("Enter");
  await expect.poll(focused).toBe("Add a pile");
  await ui.begin("coins");
  await (await ui.find("button", "take 2")).press("Enter");
  await ui.says(/Your move\.\s+Bob/);
  await expect.poll(focused).toBe("take 2");
});

test("a number field that is left empty reaches no job", async ({ ui }) => {
  await ui.choose("nim");
  await ui.press("Table");
  await ui.says("101 positions");
  await ui.fill("Numbers up to", "");
  await ui.click("input", "One part of the sum");
  await ui.says(/Lengths up to.*\d positions/s);
});
