import { defineStrings, type Translation } from "../../i18n";

const en = {
  review: {
    undecided: "Differences to decide: {{count}}",
    decided: "Every difference is decided.",
    same: "There is no difference to decide.",
    own: "Your own edit stands here.",
    help: "1 or 2 takes a side, ↑ ↓ move, and A approves and opens the next. In the other views you can edit the result freely.",
    sendBack: "Send back",
    sendBackHint: "They see it above the text, which comes first in their queue.",
    to: "To",
  },
};

const zh: Translation<typeof en> = {
  review: {
    undecided: "还有 {{count}} 处分歧待裁定",
    decided: "所有分歧均已裁定。",
    same: "没有需要裁定的分歧。",
    own: "此处采用您自己的修改。",
    help: "按 1 或 2 采纳一方，↑ ↓ 切换，A 通过并打开下一篇。也可以在其他视图中直接修改结果。",
    sendBack: "退回",
    sendBackHint: "说明会显示在文本上方，这篇文本会排在其队列的最前面。",
    to: "退回给",
  },
};

export const { t, useLocale } = defineStrings("review", en, zh);
