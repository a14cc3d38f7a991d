import { expect } from "vitest";
import { type Playground, test } from "./harness.js";

async function begin(ui: Playground, game: string, position: string) {
  await ui.choose(game);
  await ui.enter(position);
  await ui.says(/wins\./);
  await ui.tab("Play");
  await ui.says("Your move.");
}

test("a lost game of coins is played to its end, and taken back", async ({ ui }) => {
  await begin(ui, "coins", "4 11");
  await ui.button("take 2").click();
  await ui.says(/Your move\.\s+Bob: take/);
  await ui.button("take 2").click();
  await ui.says("Bob wins.");
  await ui.button("Undo").click();
  await ui.says("Your move.");
  expect(await ui.panel.locator(".log li").count()).toBe(2);
});

test("a won game of queens is won by dragging, with a wrong move explained", async ({ ui }) => {
  await begin(ui, "queens", "(1,5)");
  await ui.drag([1, 5], [3, 4]);
  await ui.panel.locator(".refusal").waitFor();
  await ui.button("Hint").click();
  await ui.says(/wins.*\(1,5\) to \(1,2\)|\(1,5\) to \(1,2\).*wins/);
  await ui.drag([1, 5], [1, 2]);
  await ui.says(/Your move\.\s+Bob: queen \(1,2\)/);
  const square = await ui.panel.locator(".queen").getAttribute("data-square");
  await ui.drag(String(square).split(",").map(Number) as [number, number], [0, 0]);
  await ui.says("Alice wins.");
});

test("taking from the other table makes Charlie swap the seats", async ({ ui }) => {
  await begin(ui, "buddy-nim", "1 | 3");
  const table = (name: string) => ui.panel.getByRole("region", { name: `Table ${name}` });
  await table("b").getByTitle("leaving 2").click();
  await ui.says(/Your move\.\s+Bob: take 1 from the pile of 1/);
  expect(await table("b").innerText()).toMatch(/Alice sits here.*:\s+2$/s);
  await table("b").getByTitle("leaving 0").click();
  await ui.says("Alice wins.");
});

test("a domino is placed by its cells", async ({ ui }) => {
  await begin(ui, "domineering", "3x2");
  await ui.button("Row 2, column 1: .").click();
  await ui.button("Row 3, column 1: .").click();
  await ui.button("Row 2, column 1: #").waitFor();
  await ui.button("Row 3, column 1: #").waitFor();
});

test("as Bob, the reader waits for the engine, which keeps its win in a scored game", async ({ ui }) => {
  await begin(ui, "row-ends", "3 9 1 2");
  await ui.panel.getByLabel("You play").selectOption("bob");
  await ui.says("Alice 2, Bob 0");
  await ui.button("Play card 1, 3").click();
  await ui.button("Play card 3, 1").click();
  await ui.says(/Alice wins\..*Alice 11, Bob 4/s);
});

test("piles too large to list are played by typing the next position", async ({ ui }) => {
  await begin(ui, "nim", "10^18 5");
  await ui.panel.getByLabel("next position").fill("5 5");
  await ui.button("Move").click();
  await ui.says(/Your move\.\s+Bob:/);
});
