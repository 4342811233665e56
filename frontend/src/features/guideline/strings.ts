import { defineStrings, type Translation } from "../../i18n";

const en = {
  guideline: {
    examples: "Model examples",
    exampleGone: "Finished work no longer has this case",
    removeExample: "Remove this example",
    removeExampleSure: "Remove this model example and its note? The text and its labels stay.",
    none: "This project has no guideline yet.",
    started: "It starts as the scheme’s definitions, and follows them until you save your own.",
    source: "The guideline, in Markdown",
    placeholder: "Write in Markdown. Annotators can open it beside the editor.",
    unsaved: "Not saved yet",
    title: "Guideline",
    history: "History",
    open: "Open it in the editor",
    discard: "Discard",
    discardSure: "Discard your unsaved changes?",
    unclaimed: "Someone left an unsaved guideline in this browser tab.",
    overtaken: "Someone else saved these changes after you began.",
    overtakenHint:
      "Your text is not saved. Copy into it what should stay, then save. Their version stays in the history.",
    saveOver: "Save in place of version {{number}}",
  },
};

const zh: Translation<typeof en> = {
  guideline: {
    examples: "范例",
    exampleGone: "已完成的标注中不再有这个例子",
    removeExample: "移除这个范例",
    removeExampleSure: "要移除这个范例及其说明吗？文本和标注不受影响。",
    none: "本项目还没有标注规范。",
    started: "初始内容取自标签体系的定义；在您保存自己的版本之前，会随标签体系一同更新。",
    source: "标注规范（Markdown）",
    placeholder: "用 Markdown 编写。标注员可在编辑器旁打开。",
    unsaved: "尚未保存",
    title: "标注规范",
    history: "历史版本",
    open: "在编辑框中打开",
    discard: "放弃",
    discardSure: "放弃尚未保存的修改？",
    unclaimed: "有人在此浏览器标签页中留下了一份未保存的标注规范。",
    overtaken: "您开始编辑之后，其他人保存了以下修改。",
    overtakenHint: "您的文本尚未保存。请把需要保留的内容复制进来再保存；对方的版本会留在历史中。",
    saveOver: "保存并取代版本 {{number}}",
  },
};

export const { t, useLocale } = defineStrings("guideline", en, zh);
