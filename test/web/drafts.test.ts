import { expect, test } from "vitest";
import { Drafts } from "../../web/src/store/drafts.js";
import stored from "../release/0.1.0/stored.json" with { type: "json" };

const VERSION_1 = stored.drafts.storage;

function storage(items: Record<string, string>) {
  return () => ({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => void Object.assign(items, { [key]: value }),
    removeItem: (key: string) => void delete items[key],
  });
}

test("loads drafts of version 1", () => {
  const drafts = new Drafts(storage({ ...VERSION_1 }));
  expect([drafts.game, drafts.theme]).toEqual(["coins", "dark"]);
  expect(drafts.load("coins")).toEqual({ rules: "// mine\n", position: "8 7", first: "bob" });
  expect(drafts.load("queens")).toEqual({});
});

test("writes version 1, and leaves a newer page's drafts alone", () => {
  const newer = { "whowins/v2/draft/coins": "{}" };
  const items = { ...newer };
  const drafts = new Drafts(storage(items));
  Object.assign(drafts, { game: "coins", theme: "dark" });
  expect(drafts.save("coins", { rules: "// mine\n", position: "8 7", first: "bob" })).toBe(true);
  expect(items).toEqual({ ...VERSION_1, ...newer });
});

test("a tab that changes the position keeps the rules that another tab wrote", () => {
  const shared = storage({});
  const [one, other] = [new Drafts(shared), new Drafts(shared)];
  one.save("nim", { rules: "edited" });
  other.save("nim", { position: "1 2" });
  expect(one.load("nim")).toEqual({ rules: "edited", position: "1 2" });
  one.save("nim", { rules: undefined });
  expect(other.load("nim")).toEqual({ position: "1 2" });
});

test("ignores values that it does not know", () => {
  const drafts = new Drafts(storage({ "whowins/v1/theme": "green", "whowins/v1/draft/nim/first": "carol" }));
  expect([drafts.theme, drafts.load("nim").first]).toEqual([undefined, undefined]);
});

test("without storage it says so, and still keeps drafts while the page is open", () => {
  const drafts = new Drafts(() => {
    throw new DOMException("forbidden", "SecurityError");
  });
  expect(drafts.load("nim")).toEqual({});
  expect(drafts.save("nim", { rules: "edited" })).toBe(false);
  expect(drafts.load("nim")).toEqual({ rules: "edited" });
});

test("a claim is three more fields of version 1", () => {
  const sample = {
    "whowins/v1/draft/own/claim": "n % 4",
    "whowins/v1/draft/own/drawClaim": "",
    "whowins/v1/draft/own/grundy": "true",
  };
  const [claim, items] = [{ claim: "n % 4", drawClaim: "", grundy: true }, {}];
  expect(new Drafts(storage(sample)).load("own")).toEqual(claim);
  new Drafts(storage(items)).save("own", claim);
  expect(items).toEqual(sample);
});
