import { expect, test } from "vitest";
import * as whowins from "whowins";
import { EXPORT_HINTS } from "../../web/src/editor/hints.js";

test("every name that the editor would import is exported", () => {
  expect(Object.keys(whowins)).toEqual(expect.arrayContaining(EXPORT_HINTS.map(([name]) => name)));
});
