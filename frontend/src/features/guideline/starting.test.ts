import { expect, test } from "vitest";

import type { Scheme } from "../../api/types";
import { fromScheme } from "./starting";

const zh = (text: string) => ({ en: "", zh: text });
const label = (name: string, category: string | null, definition = "", example = "") => ({
  names: zh(name),
  category,
  definitions: zh(definition),
  examples: zh(example),
});

test("every label has a heading, and a definition stays plain text", () => {
  const scheme = {
    categories: ["因果类", "空类"].map((name) => ({ name, names: zh(name) })),
    labels: [label("其他", null), label("背景", "因果类", "*先*\n# 后", "甲｜乙")],
  };
  expect(fromScheme(scheme as Scheme, (wording) => wording.zh).split("\n\n")).toEqual([
    "## 因果类",
    "### 背景",
    "\\*先\\* \\# 后",
    "> 甲｜乙",
    "## 其他",
  ]);
});
