import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

test.each([
  ["app/a.ts", 'import "../articles/kind";', []],
  ["poems/a.ts", 'import "../features/editor/saver";', []],
  ["features/new/deep/a.ts", 'import "../b"; import "../../../ui/Form";', []],
  ["features/new/a.ts", 'import "../team/Members";', ["sideways"]],
  ["features/new/a.ts", 'export * from "../../articles/kind";', ["upward"]],
  ["poems/a.ts", 'import("../articles/kind");', ["sideways"]],
  ["ui/a.ts", 'import type { Saver } from "../features/editor/saver";', ["upward"]],
  ["api/a.ts", 'type Kind = import("../ui/kind").Kind;', ["upward"]],
  ["i18n/a.ts", 'export { api } from "../api/client";', ["upward"]],
])("in %s, %s", async (file, code, expected) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` });
  const found = messages.filter(({ ruleId }) => ruleId === "wenmai/layers");
  expect(found.map(({ messageId }) => messageId)).toEqual(expected);
});
