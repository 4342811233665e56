import { defineStrings, type Translation } from "../../i18n";

const en = {
  review: {
    undecided: "Differences to decide: {{count}}",
    decided: "Every difference is decided.",
    same: "There is no difference to decide.",
    own: "Your own edit stands here.",
    help: "A number key takes that side, ↑ ↓ move, and A approves and opens the next. In the other views you can edit the result freely.",
    sendBack: "Send back",
    pointAt: "Point at",
    pointAtHint:
      "Each gets a thread with your comment. To point elsewhere, select that in the editor first.",
    sendBackHint:
      "They see it in their inbox and above the text, which comes first in their queue.",
    to: "To",
    reload: "Reload the page",
    comma: ", ",
    take: "Take the answer of {{name}}",
    nextDifference: "Next difference",
    previousDifference: "Previous difference",
    takeAll: "Take all from",
    proposed: "This is a proposal. The protected labels stay final until you approve others.",
    swayed: "Submitted after seeing a dispute, a comment or other labels: {{names}}",
  },
};

const zh: Translation<typeof en> = {
  review: {
    undecided: "还有 {{count}} 处分歧待裁定",
    decided: "所有分歧均已裁定。",
    same: "没有需要裁定的分歧。",
    own: "此处采用您自己的修改。",
    help: "按数字键采纳相应一方，↑ ↓ 切换，A 通过并打开下一篇。也可以在其他视图中直接修改结果。",
    sendBack: "退回",
    pointAt: "指出位置",
    pointAtHint: "每处都会以您的意见开启一条讨论。如需指出别处，请先在编辑器中选中。",
    sendBackHint: "说明会显示在对方的消息中和文本上方，这篇文本会排在其队列的最前面。",
    to: "退回给",
    reload: "刷新页面",
    comma: "、",
    take: "采用 {{name}} 的答案",
    nextDifference: "下一处分歧",
    previousDifference: "上一处分歧",
    takeAll: "全部采纳",
    proposed: "这是一项提议。在您通过之前，仍以受保护的标注为准。",
    swayed: "在看到分歧、说明或其他标注之后提交：{{names}}",
  },
};

export const { t, useLocale } = defineStrings("review", en, zh);
