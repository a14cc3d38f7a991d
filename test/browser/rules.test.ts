import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { standAlone } from "../../src/games/stand-alone.js";
import { test } from "./harness.js";
import { pileRules, TAKE_ONE_TO_THREE } from "./rules.js";

test("edited rules are solved and tabled, and their law is found, copied and checked", async ({ open }) => {
  const ui = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await ui.choose("own");
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.enter("12");
  await ui.says("Bob wins.");

  await ui.tab("Table");
  const plot = ui.panel.getByRole("application");
  for (let step = 0; step < 7; step++) await plot.press("ArrowRight");
  await ui.says("7: Alice wins, Grundy value 3");

  await ui.tab("Discover");
  await ui.button("Find the law").click();
  await ui.says(/Alice wins when.*n % 4/s);
  await ui.panel.getByLabel("As code in").selectOption("js");
  await ui.button("Copy the code").click();
  await ui.button("Copied").waitFor();
  const code = await ui.page.evaluate(() => navigator.clipboard.readText());
  const wins = new Function(code.replace("export default", "return"))();
  expect([10n ** 18n, 10n ** 18n + 1n].map((n) => wins(n))).toEqual([false, true]);

  await ui.button("Check it further").click();
  await ui.button("Check the claim").click();
  await ui.says("Tested, not proved.");
});

test("a wrong claim is refuted, and its counterexample solved", async ({ ui }) => {
  await ui.choose("coins");
  await ui.tab("Check");
  await ui.panel.getByLabel("Alice wins when").fill("x > y");
  await ui.button("Check the claim").click();
  await ui.says("Refuted.");
  await ui.button("Solve (1, 0)").click();
  await ui.says(/Bob wins\..*Alice has 0 moves/s);
});

test("a table of two numbers gives a cell's value on hover", async ({ ui }) => {
  await ui.choose("wythoff");
  await ui.tab("Table");
  await ui.panel.getByLabel("Numbers up to").fill("2");
  await ui.button("Make the table").click();
  await ui.says("9 positions");
  await ui.panel.locator(".tiles").hover();
  await ui.says("(1, 1): Alice wins, Grundy value 2");
});

test("gives the value of a partizan position, or says why there is none", async ({ ui }) => {
  await ui.choose("domineering");
  await ui.tab("Value");
  await ui.enter("2x2");
  await ui.says(/\+-1.*whoever starts wins/s);
  await ui.panel.getByRole("img", { name: /Thermograph.*mast at 0, from temperature 1/ }).waitFor();
  await ui.choose("clobber");
  await ui.tab("Value");
  await ui.enter("xxo");
  await ui.says(/Atomic weight\s+1/);
  await ui.choose("row-ends");
  await ui.tab("Value");
  await ui.says(/cannot be used.*score/s);
});

test("a solution is not believed once its rules are edited", async ({ ui }) => {
  await ui.choose("coins");
  await ui.enter("1 0");
  await ui.says("Bob wins.");
  await ui.run(standAlone(readFileSync("src/games/coins.ts", "utf8")).replace("[2, 3, 5]", "[1, 3, 5]"));
  await ui.says("Alice wins.");
  await ui.page.getByLabel("Trust the solution").check();
  await ui.says("by the game's solution");
});

test.for([
  ["a syntax error", pileRules("(n) => [n -]"), 4],
  ["a name declared twice", `${TAKE_ONE_TO_THREE}\nconst a = 1;\nconst a = 2;`, 9],
  ["an exception in moves", pileRules("(n) => {\n\n    return missing(n);\n  }"), 6],
  ["an exception at the top", `type T = 1;\nnull.x;\n${TAKE_ONE_TO_THREE}`, 2],
  ["a move of the wrong shape", pileRules("(n) => [NaN]"), 4],
  ["a misspelt field", pileRules("(n) => []", "mizere: true"), 5],
  ["an exception in a namespace", `\nnamespace More { export const a = [1].pull(2) }\n${TAKE_ONE_TO_THREE}`, 2],
  ["a fault after a namespace of types", `namespace A { export type T = 1 }\nnull.x;\n${TAKE_ONE_TO_THREE}`, 2],
  ["an import that the page lacks", `\nimport fs from "node:fs";\nfs;\n${TAKE_ONE_TO_THREE}`, 2],
] as const)("%s is marked at its line", async ([, rules, line], { ui }) => {
  await ui.choose("own");
  await ui.run(rules);
  await ui.says(`Go to line ${line}`);
  const marked = await ui.page.locator(".cm-line:has(.cm-lintRange-error)").innerText();
  expect(marked).toBe(rules.split("\n")[line - 1]);
});

test("runs code in a namespace, and several names in one export", async ({ ui }) => {
  await ui.choose("own");
  const takes = "export const LOW = 1, HIGH = 3;\nnamespace Take { export const all = [LOW, 2, HIGH]; }";
  await ui.run(`${takes}\n${pileRules("(n) => Take.all.filter((k) => k <= n).map((k) => n - k)")}`);
  await ui.says("30 to 28");
});

test("an endless loop is stopped, and the page works on", async ({ ui }) => {
  await ui.choose("own");
  await ui.run(pileRules('() => { for (;;) console.log("again"); }'));
  await ui.page.getByText("(the rest is not shown)").waitFor();
  await ui.button("Stop").click();
  await ui.says("Stopped.");
  await expect.poll(() => ui.page.workers().length).toBe(0);
  await ui.run(TAKE_ONE_TO_THREE);
  await ui.says("Alice wins.");
});

test("a long search shows progress, and gives way to another position", async ({ ui }) => {
  await ui.choose("chomp");
  await ui.enter(Array(16).fill(20).join(" "));
  await expect.poll(() => ui.panel.innerText()).toMatch(/[\d,]+ \w+ · \d+ s\s+Stop/);
  await ui.enter("2 1");
  await ui.says("Bob wins.");
});
