// Each folder here holds what one release offered. Later versions may add to it, but not remove or change any of it.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Drafts } from "../../web/src/store/drafts.js";
import { decodeLink } from "../../web/src/store/link.js";
import { folderWith, ROOT, whowins } from "../cli/run.js";

const HERE = join(ROOT, "test/release");
const RELEASES = readdirSync(HERE).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

interface Result {
  args: string[];
  input?: string;
  code: number;
  json: unknown;
}

/** The path and type of each field, such as `.moves[].label: string`. A null may come to hold a value. */
function fieldsOf(json: unknown, path = ""): string[] {
  if (json === null) return [path];
  if (Array.isArray(json)) return [path, `${path}: array`, ...json.flatMap((item) => fieldsOf(item, `${path}[]`))];
  const inner = typeof json === "object" ? Object.entries(json) : [];
  return [path, `${path}: ${typeof json}`, ...inner.flatMap(([key, field]) => fieldsOf(field, `${path}.${key}`))];
}

const missing = (released: string[], now: string[]) => released.filter((item) => !now.includes(item));

test("each release's program type-checks against the built package", () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", HERE], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

describe.each(RELEASES)("release %s", (release) => {
  const read = (name: string) => JSON.parse(readFileSync(join(HERE, release, name), "utf8"));

  test.each(Object.entries<string[]>(read("flags.json")))("the flags of %s", async (command, flags) => {
    const { stdout } = await whowins([...command.split(" ").slice(1), "--help"]);
    // It matters whether a flag takes a value, but not what the help calls that value.
    const unnamed = (flag: string) => flag.replace(/<.*/, "<>");
    const listed = stdout.match(/(?<=^ {2})-\S+( --\S+)?( <\S+>)?/gm) ?? [];
    expect(missing(flags.map(unnamed), listed.map(unnamed))).toEqual([]);
  });

  const results = read("results.json").map((result: Result) => [result.args.join(" "), result]);

  test.each<[string, Result]>(results)("the JSON fields of %s", async (_command, { args, input, code, json }) => {
    const cwd = folderWith();
    cpSync(join(HERE, release, "files"), cwd, { recursive: true });
    const ran = await whowins([...args, "--json"], { cwd, input });
    expect(ran.code, ran.stderr).toBe(code);
    expect(missing(fieldsOf(json), fieldsOf(JSON.parse(ran.stdout)))).toEqual([]);
  });

  const { checkpoints, links, drafts } = read("stored.json");

  test.each<{ file: string; args: string[]; gives: object }>(checkpoints)(
    "$file is resumed",
    async ({ file, args, gives }) => {
      const cwd = folderWith({ [file]: readFileSync(join(HERE, release, "files", file)) });
      const { stdout } = await whowins([...args, "--checkpoint", file, "--json"], { cwd });
      expect(JSON.parse(stdout)).toMatchObject(gives);
    },
  );

  test.each<{ fragment: string; gives: object }>(links)("a link to $gives.game opens", async ({ fragment, gives }) => {
    expect(await decodeLink(fragment)).toMatchObject(gives);
  });

  test("drafts load", () => {
    const loaded = new Drafts(() => ({ getItem: (key) => drafts.storage[key] ?? null, setItem() {}, removeItem() {} }));
    expect({ game: loaded.game, theme: loaded.theme, ...loaded.load(drafts.gives.game) }).toMatchObject(drafts.gives);
  });
});
