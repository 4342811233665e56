import { defineStrings, type Translation } from "../i18n";

const en = {
  split: "Split here",
  splitBefore: "Split before {{words}}",
  unsaved: {
    obstacle: "Your changes of the text are not saved. Save or discard them before you submit.",
    show: "Show the changes",
    discard: "Discard them",
  },
  passages: {
    text: "The whole text",
    how: "Marked text is annotated, and grey text is not. Select some to add or drop it.",
    add: "Add selection",
    drop: "Drop selection",
    addLine: "Add line {{number}}",
    dropLine: "Drop line {{number}}",
  },
};

const zh: Translation<typeof en> = {
  split: "在此拆分",
  splitBefore: "在“{{words}}”之前拆分",
  unsaved: {
    obstacle: "您对文本的修改尚未保存。请先保存或放弃，再提交。",
    show: "查看修改",
    discard: "放弃修改",
  },
  passages: {
    text: "全文",
    how: "有底色的文字需要标注，灰色文字不标注。选中文字后，可将其加入或移出。",
    add: "加入所选文字",
    drop: "移出所选文字",
    addLine: "加入第 {{number}} 行",
    dropLine: "移出第 {{number}} 行",
  },
};

export const { useLocale } = defineStrings("passages", en, zh);
