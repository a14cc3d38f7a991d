// Playwright and Chromium on the built page, as `whowins web` serves it. Every test fails on a console error or a foreign request.
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { expect } from "vitest";
import { BUILT_IN_NAMES } from "../../src/games/catalog.js";
import { CHROMIUM_FLAGS, findBrowser, servedTest } from "./hosts.js";

/** The page, in the words of someone who uses it. */
export class Playground {
  /** Console errors and uncaught exceptions. A test that expects some takes them out. */
  readonly errors: string[] = [];
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  get panel() {
    return this.page.getByRole("tabpanel");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Rules", exact: true });
  }

  get position() {
    return this.panel.getByLabel("Position", { exact: true });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  async choose(game: string) {
    if (["queens", "buddy-nim", "coins"].includes(game)) await this.button(game).click();
    else if (BUILT_IN_NAMES.includes(game)) await this.page.getByLabel("More games").selectOption(game);
    else {
      await this.button("Write your own rules").click();
      await this.page.locator(`dialog [value="${game}"]`).click();
    }
  }

  async enter(position: string) {
    await this.position.fill(position);
    await this.position.press("Enter");
  }

  async write(rules: string) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(rules);
  }

  async run(rules: string) {
    await this.write(rules);
    await this.button("Run").click();
  }

  /** Waits until the open panel has finished its work and says `text`. */
  says(text: string | RegExp) {
    const settled = async () =>
      (await this.panel.locator('[aria-busy="true"]').count()) ? "" : this.panel.innerText();
    return expect.poll(settled).toMatch(text);
  }

  /** The middle of a square of the board, on the screen. */
  square(x: number, y: number) {
    return this.panel.locator(".board svg").evaluate(
      (svg: SVGSVGElement, [x, y]) => {
        const side = Number(svg.querySelector(".square-light")?.getAttribute("width"));
        const point = new DOMPoint(x + 0.5, side - y - 0.5).matrixTransform(svg.getScreenCTM() ?? undefined);
        return [point.x, point.y] as const;
      },
      [x, y],
    );
  }

  async drag(from: [number, number], to: [number, number]) {
    const { mouse } = this.page;
    await mouse.move(...(await this.square(...from)));
    await mouse.down();
    await mouse.move(...(await this.square(...to)), { steps: 4 });
    await mouse.up();
  }
}

interface Fixtures {
  browser: Browser;
  open(address?: string, options?: BrowserContextOptions): Promise<Playground>;
  ui: Playground;
}

// biome-ignore-start lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
export const test = servedTest.extend<Fixtures>({
  browser: [
    async ({}, use) => {
      const browser = await chromium.launch({ executablePath: findBrowser("chromium"), args: CHROMIUM_FLAGS });
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],
  open: async ({ browser, url }, use) => {
    const opened: Playground[] = [];
    const foreign: string[] = [];
    await use(async (address = "", options = {}) => {
      const target = new URL(address, url);
      const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
      context.setDefaultTimeout(60_000);
      context.on("request", (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(target.origin)) foreign.push(request.url());
      });
      const ui = new Playground(await context.newPage());
      opened.push(ui);
      await ui.page.goto(target.href);
      return ui;
    });
    for (const { page } of opened) await page.context().close();
    expect(opened.flatMap(({ errors }) => errors)).toEqual([]);
    expect(foreign).toEqual([]);
  },
  ui: async ({ open }, use) => use(await open()),
});
// biome-ignore-end lint/correctness/noEmptyPattern: see above
