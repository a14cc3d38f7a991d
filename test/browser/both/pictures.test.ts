import { expect } from "vitest";
import { BUILT_IN_NAMES } from "../../../src/games/catalog.js";
import { PANEL, PHONE, type Playground, test } from "./harness.js";

const OWN = ["own", "pair", "piles", "row", "grid", "tree", "graph", "heap"];
const MARKED = `${PANEL} .picture .marked`;

/** Its label, without the points that the list adds. */
const firstMove = async (ui: Playground) => (await ui.texts(`${PANEL} .log span`)).at(-1)?.replace(/ \([+-]\d+\)$/, "");
const counts = async (ui: Playground) => (await ui.texts(`${PANEL} .count`)).map((text) => Number(/\d+$/.exec(text)));

/** Where each marked piece is on the screen, in the order of the document. */
const markedPoints = (ui: Playground) =>
  ui.page.$$eval(MARKED, (pieces) =>
    pieces.map((piece) => {
      const { x, y, width, height } = (piece.querySelector(".stroke, circle") ?? piece).getBoundingClientRect();
      return [x + width / 2, y + height / 2] as const;
    }),
  );

/** The tail and the tip of the marked arrow, each moved to the middle of its square. */
const arrowEnds = (ui: Playground) =>
  ui.page.$eval(`${PANEL} .arrow.winning`, (arrow: SVGPathElement) => {
    const { x, width } = arrow.getBBox();
    return [0, x + width - 8].map((along) => {
      const point = new DOMPoint(along, 0).matrixTransform(arrow.getScreenCTM() ?? undefined);
      return [point.x, point.y] as const;
    });
  });

async function hint(ui: Playground) {
  await ui.press("Hint");
  const advice = await (await ui.find(".aside")).evaluate((it) => it.textContent);
  return /: (.*?)\.( With best play.*)?$/.exec(advice)?.[1];
}

async function takeBack(ui: Playground) {
  await ui.says(/Your move\.|wins\./);
  await ui.press("Undo");
  await ui.says(/Your move\.\s+You are/);
}

test("at every starting point, clicking what Hint marks plays that move, with the hint on show and without", async ({
  ui,
}) => {
  const offered = await ui.page.$$eval("dialog button[value]", (all) => all.map((it) => it.value));
  expect(offered).toEqual(OWN);
  for (const game of [...BUILT_IN_NAMES, ...OWN]) {
    await ui.begin(game);
    const named = await hint(ui);
    expect(named, game).toBeTruthy();
    if (await ui.count(".board")) {
      const [from, to] = await arrowEnds(ui);
      await ui.drag(from, to);
      await expect.poll(() => firstMove(ui), { message: game }).toBe(named);
      continue;
    }
    const points = await markedPoints(ui);
    await ui.page.mouse.click(...points[points.length - 1]);
    await expect.poll(() => firstMove(ui), { message: game }).toBe(named);
    await takeBack(ui);
    // Unprompted, the lowest stone, the highest edge or the innermost card names a move. Cells, pins and vertices are each picked.
    const isPicked = await ui.count(":is(.cell, .pin, .tag.present)");
    const clicks = isPicked ? points : [game === "row" ? points[points.length - 1] : points[0]];
    for (const point of game === "kayles" && points.length === 1 ? [...points, ...points] : clicks) {
      if (!(await firstMove(ui))) await ui.page.mouse.click(...point);
    }
    await expect.poll(() => firstMove(ui), { message: game }).toBe(named);
  }
});

test("pins fall where they stand", async ({ ui }) => {
  const pins = () =>
    ui.page.$$eval(`${PANEL} .pin`, (all) =>
      all.map((it) => (it.matches(".fallen") ? "." : it.matches(".marked") ? "*" : "|")).join(""),
    );
  await ui.begin("kayles", "3");
  await ui.press("Hint");
  await expect.poll(pins).toBe("|*|");
  await ui.press("Hint");
  await ui.press("Pin 3");
  await ui.press("Pin 2");
  await ui.says("Bob wins.");
  await takeBack(ui);
  await ui.enter("9");
  await expect.poll(pins).toBe("|||||||||");
  await ui.press("Pin 8");
  await ui.press("Pin 8");
  await ui.says(/Your move\..*Alice\s+9 to 1 \+ 7/s);
  expect(await ui.page.$$eval(`${PANEL} .pin`, (all) => all.findIndex((it) => it.matches(".by-alice")))).toBe(7);
});

test("of equal cards, those at the ends can be taken, and each goes from its own place", async ({ ui }) => {
  const enabled = () => ui.page.$$eval(`${PANEL} button.card:enabled`, (all) => all.map((it) => it.ariaLabel));
  await ui.begin("row-ends", "7 7 1");
  await expect.poll(enabled).toEqual(["Play card 1, 7", "Play card 3, 1"]);
  await ui.enter("7 7 7 7 7");
  await expect.poll(enabled).toEqual(["Play card 1, 7", "Play card 5, 7"]);
  await ui.press("Play card 5, 7");
  await ui.says(/Your move\..*Bob\s+take the left card.*Alice\s+take the right card/s);
  await expect.poll(enabled).toEqual(["Play card 2, 7", "Play card 4, 7"]);
});

test("stones leave the pile that was clicked, and piles keep the order in which they were typed", async ({ ui }) => {
  await ui.begin("nim", "9 4 4 4 1");
  expect(await counts(ui)).toEqual([9, 4, 4, 4, 1]);
  await ui.click('[title="Take 3 from pile 3, leaving 1"]');
  await ui.says(/Your move\.\s+Bob: take 9/);
  expect(await counts(ui)).toEqual([0, 4, 1, 4, 1]);
  await ui.begin("buddy-nim", "3 | 3");
  await ui.click('[title="Take 2 from pile 1 of table b, leaving 1"]');
  await ui.says(/Your move\..*Table a\s+Bob sits here.*Table b\s+Alice sits here.*Charlie swaps the seats; take 2/s);
});

test("the pointer previews all that a click would take", async ({ ui }) => {
  async function previewed(title: string) {
    await (await ui.find(`${PANEL} [title="${title}"]`)).hover();
    return () => ui.count(".previewed");
  }
  await ui.begin("nim", "52");
  await expect.poll(await previewed("Take 45 from pile 1, leaving 7")).toBe(45);
  await ui.begin("chomp");
  await expect.poll(await previewed("Take 2 from row 2, leaving 4")).toBe(6);
  await ui.press("Solve");
  await expect.poll(await previewed("Take 2 from row 2, leaving 4")).toBe(6);
  await ui.click(`${PANEL} .previewed`);
  await expect.poll(() => ui.value("Position")).toBe("6 4 4 4");
});

test("a limit is no pile, and a refused move is answered with the game's rule", async ({ ui }) => {
  await ui.begin("fibonacci-nim");
  expect([await counts(ui), await ui.text(`${PANEL} .felt .facts`)]).toEqual([[20], "limit 19"]);
  await ui.click(`${PANEL} [title$="leaving 0"]`);
  await ui.says("against the rules. Take from one pile: at first not all of it");
  await ui.begin("chomp");
  await ui.click(`${PANEL} [title="Take 6 from row 1, leaving 0"]`);
  await ui.says("against the rules. Bite off a square");
  await ui.enter("2 3");
  await ui.says(/2 3 is not a valid position of this game.*longest first/);
});

test("an arrow that ends on a queen is drawn over her", async ({ ui }) => {
  await ui.enter("(1,3) (1,4)");
  await ui.press("queen (1,4) to (1,3)");
  await expect.poll(() => ui.count(".arrow.winning")).toBe(1);
  const [x, y] = await ui.square(1, 3.1);
  expect(await ui.page.evaluate((x, y) => document.elementFromPoint(x, y)?.getAttribute("class"), x, y)).toBe(
    "arrow winning",
  );
});

test("on a phone, what an action brings about is in sight", async ({ open }) => {
  const ui = await open("", PHONE);
  await ui.enter("(1,5)");
  await ui.says("queen (1,5) to");
  await ui.click("input", "Line of play");
  await ui.click(`${PANEL} .line li:nth-child(2) button`);
  await expect.poll(() => ui.inSight(".board")).toBe(true);
  await ui.press("Play it out");
  await ui.says("Your move.");
  await ui.page.$eval(`${PANEL} .board`, (board) => board.scrollIntoView({ block: "end" }));
  await ui.drag(await ui.square(1, 5), await ui.square(3, 4));
  await ui.find(".refusal");
  expect(await ui.inSight(".refusal")).toBe(true);
  await ui.enter("(4,4)");
  await ui.says(/Your move.*queen \(4,4\)/s);
  await hint(ui);
  await expect.poll(() => Promise.all([".aside", ".arrow"].map((it) => ui.inSight(it)))).toEqual([true, true]);
  await ui.press("queen (4,4) to (0,0)");
  await ui.says("Alice wins.");
  await expect.poll(() => ui.inSight(".verdict")).toBe(true);
});
