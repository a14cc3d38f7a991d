// The tests in this folder run in Chromium, and in Firefox with BROWSER_UNDER_TEST=firefox.
// Puppeteer drives both; Playwright cannot drive a stock Firefox. Every test fails on an uncaught exception in the page.
import { type Browser, type ElementHandle, launch, type Page } from "puppeteer-core";
import { expect } from "vitest";
import { CHROMIUM_FLAGS, findBrowser, servedTest } from "../hosts.js";

export const PANEL = '[role="tabpanel"]:not([hidden])';
export const PHONE = { width: 380, height: 660 };

function launchBrowser(): Promise<Browser> {
  if (process.env.BROWSER_UNDER_TEST === "firefox") {
    return launch({ browser: "firefox", executablePath: findBrowser("firefox"), timeout: 120_000 });
  }
  // Chromium refuses to start as root with its own sandbox.
  const args = [...CHROMIUM_FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return launch({ executablePath: findBrowser("chromium"), args, timeout: 120_000 });
}

/** The page, in the words of someone who uses it. */
export class Playground {
  /** Uncaught exceptions. A test that expects some takes them out. */
  readonly errors: string[] = [];
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  /** Waits for the first enabled element on show that matches `selector` and, if given, has this name or text. */
  async find(selector: string, name?: string) {
    const found = await this.page
      .waitForFunction(
        (selector, name) =>
          [...document.querySelectorAll<HTMLElement>(selector)].find((element) => {
            const names = [element.ariaLabel, element.textContent, element.closest("label")?.firstChild?.textContent];
            const isNamed = !name || [...names, element.closest("label")?.textContent].includes(name);
            return isNamed && element.checkVisibility() && !element.matches(":disabled");
          }),
        { polling: 30 },
        selector,
        name ?? "",
      )
      .catch((cause) => Promise.reject(new Error(`there is no ${selector} ${name ?? ""}`, { cause })));
    return found as ElementHandle<HTMLElement>;
  }

  async click(selector: string, name?: string) {
    await (await this.find(selector, name)).click();
  }

  press(name: string) {
    return this.click("button", name);
  }

  async select(label: string, value: string) {
    await (await this.find("select", label)).select(value);
  }

  async value(label: string) {
    return (await this.find("textarea, input", label)).evaluate((it: HTMLInputElement) =>
      it.type === "checkbox" ? it.checked : it.value,
    );
  }

  async shortcut(key: "a" | "z" | "End") {
    const { keyboard } = this.page;
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await keyboard.down(modifier);
    await keyboard.press(key);
    await keyboard.up(modifier);
  }

  async fill(label: string, text: string) {
    await (await this.find("textarea, input", label)).focus();
    await this.shortcut("a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text.replaceAll("\n", "\r"));
  }

  async enter(position: string) {
    await this.fill("Position", position);
    await this.page.keyboard.press("Enter");
  }

  async choose(game: string) {
    if (await this.page.$(`option[value="${game}"]`)) return this.select("More games", game);
    if (!(await this.page.$(`dialog [value="${game}"]`))) return this.press(game);
    await this.press("Write your own rules");
    await this.click(`dialog [value="${game}"]`);
  }

  /** Solves a position of a game, and starts to play it. */
  async begin(game: string, position?: string) {
    await this.choose(game);
    if (position) await this.enter(position);
    await this.says(/wins\./);
    await this.press("Play it out");
    await this.says("Your move.");
  }

  /** Pastes over the rules. Typing them would have the editor close their brackets. */
  async write(rules: string) {
    const editor = await this.find(".cm-content");
    await editor.focus();
    await this.shortcut("a");
    await editor.evaluate((content, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      content.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
    }, rules);
  }

  async run(rules: string) {
    await this.write(rules);
    await this.press("Run");
  }

  texts(selector: string) {
    // biome-ignore lint/performance/useDomNodeTextContent: the tests read what is on show, line by line
    return this.page.$$eval(selector, (all) => all.map((it) => (it as HTMLElement).innerText));
  }

  async text(selector = PANEL) {
    return (await this.texts(selector)).join("\n");
  }

  count(selector: string) {
    return this.page.$$eval(`${PANEL} ${selector}`, (all) => all.length);
  }

  /** Waits until the open panel has finished its work and says `text`. */
  says(text: string | RegExp) {
    return expect.poll(() => this.text(`${PANEL}:not(:has([aria-busy="true"]))`)).toMatch(text);
  }

  /** Whether all of an element is on the screen, with nothing over its middle. */
  inSight(selector: string) {
    return this.page.$eval(`${PANEL} ${selector}`, (element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      return (
        top >= -1 &&
        bottom <= innerHeight + 1 &&
        element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2))
      );
    });
  }

  /** The middle of a square of the board, on the screen. */
  square(x: number, y: number) {
    return this.page.$eval(
      `${PANEL} .square-light`,
      (board, x, y) => {
        const { left, bottom, width } = board.getBoundingClientRect();
        const size = width / Number(board.getAttribute("width"));
        return [left + (x + 0.5) * size, bottom - (y + 0.5) * size] as const;
      },
      x,
      y,
    );
  }

  async drag(from: readonly [number, number], to: readonly [number, number]) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 3 });
    await mouse.up();
  }
}

interface Fixtures {
  browser: Browser;
  /** Opens a tab. The tabs of one test share their storage. */
  open(address?: string, viewport?: { width: number; height: number }): Promise<Playground>;
  ui: Playground;
}

// biome-ignore-start lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
export const test = servedTest.extend<Fixtures>({
  browser: [
    async ({}, use) => {
      const browser = await launchBrowser();
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],
  open: async ({ browser, url }, use) => {
    const context = await browser.createBrowserContext();
    const opened: Playground[] = [];
    await use(async (address = "", viewport = { width: 1400, height: 900 }) => {
      const page = await context.newPage();
      page.setDefaultTimeout(120_000);
      const ui = new Playground(page);
      opened.push(ui);
      await page.setViewport(viewport);
      await page.goto(new URL(address, url).href);
      await ui.find("main");
      return ui;
    });
    await context.close();
    expect(opened.flatMap(({ errors }) => errors)).toEqual([]);
  },
  ui: async ({ open }, use) => use(await open()),
});
// biome-ignore-end lint/correctness/noEmptyPattern: see above
