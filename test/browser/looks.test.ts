import { expect } from "vitest";
import { test } from "./harness.js";
import { TAKE_ONE_TO_THREE } from "./rules.js";

const TABS = ["Play", "Table", "Discover", "Check", "Value", "Prove", "Submit", "Solve"];

test.for([380, 1400])("at %i pixels nothing overflows, and every control has a name", async (width, { open }) => {
  const ui = await open("", { viewport: { width, height: 800 } });
  for (const game of ["queens", "buddy-nim", "domineering"]) {
    await ui.choose(game);
    await ui.says(/wins\./);
    for (const tab of TABS) {
      await ui.tab(tab);
      await ui.says(/\w/);
      expect(await ui.page.evaluate(() => document.documentElement.scrollWidth), `${game}: ${tab}`).toBe(width);
      const controls = await ui.page.locator("body").ariaSnapshot();
      expect(controls).not.toMatch(/- (button|textbox|combobox|checkbox|spinbutton|application)(:| \[|$)/m);
    }
  }
});

test("follows the system's light or dark, until the reader chooses", async ({ open }) => {
  const ui = await open("", { colorScheme: "dark" });
  const red = () => ui.page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await red()).toBeLessThan(50);
  await ui.button("Switch between light and dark").click();
  await ui.page.reload();
  await expect.poll(red).toBeGreaterThan(200);
});

test("the keyboard walks the tabs, and is not trapped in the editor", async ({ ui }) => {
  await ui.page.getByRole("tab", { name: "Solve" }).press("ArrowLeft");
  await ui.says("Write the program");
  await ui.editor.press("Shift+Tab");
  expect(await ui.page.evaluate(() => document.activeElement?.textContent)).toBe("Run");
});

const PHONE = { viewport: { width: 380, height: 800 }, hasTouch: true, isMobile: true };

test("the editor opens at the rules, and leaves the page where it is", async ({ open }) => {
  const { page } = await open("", PHONE);
  const long = `${"// A helper.\n".repeat(60)}${TAKE_ONE_TO_THREE}`;
  await page.evaluate((rules) => localStorage.setItem("whowins/v1/draft/queens/rules", rules), long);
  await page.reload();
  await expect.poll(() => page.locator(".cm-scroller").evaluate((editor) => editor.scrollTop)).toBeGreaterThan(0);
  expect(await page.evaluate(() => window.scrollY)).toBe(0);
});

test("a finger drags a queen", async ({ open }) => {
  const ui = await open("", PHONE);
  await ui.editor.waitFor();
  await ui.enter("(2,7)");
  await ui.says("queen (2,7)");
  await ui.page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))));
  const touch = await ui.page.context().newCDPSession(ui.page);
  for (const [step, row] of [7, 6, 5, 4].entries()) {
    const [x, y] = await ui.square(2, row);
    await touch.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => ui.position.inputValue()).toBe("(2, 4)");
});
