import { expect } from "vitest";
import { type Playground, test } from "./harness.js";

const rules = (game: string) =>
  `import { graph, impartial, int, matrix, move, permutation, scored, text, tree } from "whowins";\nexport default ${game};\n`;

const valuesOf = (ui: Playground, selector: string, attribute: string) =>
  ui.panel.locator(selector).evaluateAll((all, name) => all.map((it) => it.getAttribute(name)), attribute);

const vertex = (ui: Playground, number: number) => ui.panel.locator(`[data-vertex="${number}"] > text`);

test("a tree shows its winning cut, and keeps its places in play", async ({ ui }) => {
  await ui.choose("tree");
  await ui.says("cut 3-6");
  expect(await valuesOf(ui, "[data-edge].marked", "data-edge")).toEqual(["3 6", "6 7", "6 8", "8 9"]);
  await ui.tab("Play");
  await ui.says("Your move.");
  const before = await valuesOf(ui, "[data-vertex]", "transform");
  // A vertical line has no width, so Playwright takes it for hidden.
  const box = await ui.panel.locator('[data-edge="3 6"] .stroke').boundingBox();
  if (!box) throw new Error("the edge is not drawn");
  await ui.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await ui.says(/Your move\..*Bob\s+cut.*Alice\s+cut 3-6/s);
  expect(await ui.panel.locator("[data-edge].gone").count()).toBeGreaterThan(0);
  expect(before).toEqual(expect.arrayContaining(await valuesOf(ui, "[data-vertex]", "transform")));
});

test("a token is moved by a click on a vertex, and a counterexample is drawn", async ({ ui }) => {
  await ui.choose("graph");
  await ui.says("go to 2");
  expect(await ui.panel.locator(".link .head").count()).toBe(7);
  expect(await ui.panel.locator('[data-vertex="1"] .tag').textContent()).toBe("token");
  await ui.tab("Play");
  await ui.says("Your move.");
  await vertex(ui, 2).click();
  await ui.says(/Your move\..*Bob\s+go to 4.*Alice\s+go to 2/s);
  expect(await valuesOf(ui, ".vertex:has(.tag.present)", "data-vertex")).toEqual(["4"]);
  await ui.tab("Table");
  await ui.says(/Vertices and lengths up to.*positions\. With Alice to move/s);
  expect(await ui.panel.getByLabel("Numbers up to").count()).toBe(0);
  await ui.tab("Check");
  await ui.panel.getByLabel("Alice wins when").fill("false");
  await ui.button("Check the claim").click();
  await ui.panel.getByRole("button", { name: /^Solve/ }).click();
  await ui.says("Alice wins.");
  expect(await ui.panel.getByRole("img").getAttribute("aria-label")).toBe("g: a graph with 2 vertices and 1 edge");
});

test("new rules get a position that fits, labels stay text, and a huge graph is not drawn", async ({ ui }) => {
  await ui.says("wins.");
  const cutLast = "moves: (edges) => (edges.length > 0 ? [edges.slice(0, -1)] : [])";
  await ui.run(rules(`impartial({ position: tree({ first: 0, edge: text("<b>") }), ${cutLast} })`));
  await ui.panel.getByRole("button", { name: /^Try/ }).click();
  await ui.says("wins.");
  expect(await ui.panel.locator("[data-vertex]").count()).toBeGreaterThan(3);
  await ui.enter('(0, 1, "<b>")');
  await ui.says("Alice wins.");
  expect(await ui.panel.locator(".network text").allTextContents()).toEqual(["<b>", "0", "1"]);
  await ui.run(rules("impartial({ position: graph(), moves: () => [] })"));
  await ui.enter("(1000000, [(1, 2)])");
  await ui.says("too large to draw");
});

test("a matrix becomes ragged in play, and the payoff is counted", async ({ ui }) => {
  await ui.run(
    rules(`scored({
      position: matrix(int()),
      moves: (rows) => rows.flatMap((row, at) => row.length > 1 ? [move(rows.with(at, row.slice(0, -1)), { points: row.at(-1) })] : []),
      payoff: () => 10,
    })`),
  );
  await ui.enter("[[1, 2], [3, 4]]");
  await ui.says("Alice's lead 12");
  await ui.tab("Play");
  await ui.button("Row 1, column 2: 2").click();
  await ui.says(/Alice wins\..*Points: Alice 12, Bob 4/s);
  expect(await ui.panel.locator(".matrix .entry").allTextContents()).toEqual(["1", "3"]);
});

test("a permutation is a row, and two clicks name a swap", async ({ ui }) => {
  await ui.run(
    rules(`impartial({
      position: permutation(),
      *moves(a) {
        for (let j = 0; j < a.length; j++)
          for (let i = 0; i < j; i++) if (a[i] > a[j]) yield move(a.with(i, a[j]).with(j, a[i]), { label: "swap " + a[i] + a[j] });
      },
    })`),
  );
  await ui.enter("3 2 1");
  await ui.button("swap 31").click();
  expect(await ui.panel.locator(".permutation .entry").allTextContents()).toEqual(["3→1", "2", "1→3"]);
  await ui.tab("Play");
  await ui.button("Place 1: 3").click();
  await ui.button("Place 3: 1").click();
  await ui.says(/Alice wins\..*swap 31/s);
});

test("the editor completes the names of shapes and fields", async ({ ui }) => {
  for (const [typed, offered] of [
    ["import { neigh", "neighbours"],
    ["scored({ position: perm", "permutation"],
    ["scored({ position: int(), pay", "payoff"],
  ]) {
    await ui.write("");
    await ui.page.keyboard.press("Backspace");
    await ui.page.keyboard.type(typed);
    await expect.poll(() => ui.page.locator(".cm-completionLabel").allTextContents()).toContain(offered);
  }
});
