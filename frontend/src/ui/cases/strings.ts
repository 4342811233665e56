import { defineStrings, type Translation } from "../../i18n";

const en = {
  cases: {
    none: "No pattern",
    nuclei: { first: "Nucleus first", last: "Nucleus last", all: "All nuclei" },
    review: "Open in review",
    mark: "Make it a model example",
    why: "Why it is a good example (optional)",
    marked: "It now shows in the guideline.",
    example: "Model example",
    compared_one: "The one similar case in other finished texts:",
    compared_other:
      "The {{count}} most similar cases in other finished texts, by their words and shape:",
    noneAlike: "No other finished text has a case like this yet.",
    pending: "This is incomplete: the index is being made. Submissions left: {{count}}.",
  },
};

const zh: Translation<typeof en> = {
  cases: {
    none: "无结构类型",
    nuclei: { first: "核心在前", last: "核心在后", all: "均为核心" },
    review: "在审核中打开",
    mark: "设为范例",
    why: "选作范例的理由（可不填）",
    marked: "已在标注规范中显示。",
    example: "范例",
    compared_other: "其他已完成文本中，用词和结构最相似的 {{count}} 例：",
    noneAlike: "其他已完成的文本中还没有相似的例子。",
    pending: "正在建立索引，结果尚不完整（还有 {{count}} 份标注）。",
  },
};

export const { useLocale } = defineStrings("cases", en, zh);
