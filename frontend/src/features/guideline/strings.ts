import { defineStrings, type Translation } from "../../i18n";

const en = {
  guideline: {
    none: "This project has no guideline yet.",
    source: "The guideline, in Markdown",
    placeholder: "Write in Markdown. Annotators can open it beside the editor.",
    unsaved: "Not saved yet",
    title: "Guideline",
  },
};

const zh: Translation<typeof en> = {
  guideline: {
    none: "本项目还没有标注规范。",
    source: "标注规范（Markdown）",
    placeholder: "用 Markdown 编写。标注员可在编辑器旁打开。",
    unsaved: "尚未保存",
    title: "标注规范",
  },
};

export const { t, useLocale } = defineStrings("guideline", en, zh);
