import { defineStrings, type Translation } from "../../i18n";

const en = {
  dashboard: {
    nothing: "Nothing to show yet",
    progress: "Progress",
    days: "Answers a day",
    minutes: "Active time per text",
    minutesHint: "Answers, by whole minutes",
    corrections: "Corrections per text",
    correctionsHint: "First-round answers, by how many nodes or heads differ from the prediction",
    unchanged: "Predictions accepted unchanged",
    unchangedHint: "By the model version that the annotator saw",
    noAgreement:
      "No text has two independent answers yet. An admin can give texts to several people under Set-up, Queue and tutor.",
    agreement: "Agreement",
    agreementHint:
      "Between independent first answers, pair by pair. Scores are percentages; Cohen's κ is over the spans that both have.",
    pairsLeftOut:
      "Pairs left out: {{dependent}} not independent, {{waiting}} waiting for another answer, {{withdrawn}} on withdrawn texts.",
    segmentation: "Segments",
    compared: "Compared",
    everyone: "Everyone",
    between: "Between whom",
    sway: {
      title: "How far the model sways people",
      hint: "The higher the figures with the prediction stand above those without, the more people follow it.",
      shown: "Between people, prediction shown",
      blind: "Between people, prediction hidden",
      modelShown: "With the model, prediction shown",
      modelBlind: "With the model, prediction hidden",
    },
    confusion: "Confusion of labels",
    confusionHint: "Rows are the first person of each pair, and columns the second.",
    peopleHint: "Time and corrections are means per answer.",
    answers: "Answers",
    meanMinutes: "Active minutes",
    meanCorrections: "Corrections",
    everyAnswer: "Every answer, CSV",
    by: "Break down by",
    byNothing: "Nothing",
    groups: "By {{field}}",
    groupsHint:
      "Minutes and corrections are means per answer, and the last columns are agreement. Choose a value to see all figures for it alone.",
    moreGroups: "These are the {{count}} commonest values. The CSV has all.",
    noValue: "(none)",
    texts: "Texts",
    only: "Below, only texts with {{field}}: {{value}}",
    showAll: "Show all",
    people: "People",
  },
};

const zh: Translation<typeof en> = {
  dashboard: {
    nothing: "暂无数据",
    progress: "进度",
    days: "每日提交量",
    minutes: "每篇的标注用时",
    minutesHint: "按整分钟统计的答案数",
    corrections: "每篇的修改数",
    correctionsHint: "按与预测不同的节点或中心词个数统计的首轮答案数",
    unchanged: "未经修改即被接受的预测",
    unchangedHint: "按标注员所见的模型版本统计",
    noAgreement:
      "还没有文本得到两份独立的答案。管理员可在“设置”的“队列与练习”中把文本交给多人标注。",
    agreement: "一致性",
    agreementHint: "两两比较独立完成的首次答案。得分为百分比；Cohen's κ 基于双方共有的范围计算。",
    pairsLeftOut:
      "未计入的答案对：{{dependent}} 对并非独立完成，{{waiting}} 对的文本尚未答完，{{withdrawn}} 对的文本已撤下。",
    segmentation: "切分",
    compared: "比较次数",
    everyone: "全体成员",
    between: "比较对象",
    sway: {
      title: "模型对标注的影响",
      hint: "显示预测时的数值比不显示时高出越多，说明标注越受模型左右。",
      shown: "标注员之间：显示预测",
      blind: "标注员之间：不显示预测",
      modelShown: "与模型之间：显示预测",
      modelBlind: "与模型之间：不显示预测",
    },
    confusion: "标签混淆矩阵",
    confusionHint: "行是每对中的第一人，列是第二人。",
    peopleHint: "用时和修改数均为每份答案的平均值。",
    answers: "答案数",
    meanMinutes: "用时（分钟）",
    meanCorrections: "修改数",
    everyAnswer: "每份答案 CSV",
    by: "分组依据",
    byNothing: "不分组",
    groups: "按{{field}}分组",
    groupsHint:
      "用时和修改数为每份答案的平均值，最后几列为一致性。点选某个取值，可单独查看它的全部统计。",
    moreGroups: "这里只列出最常见的 {{count}} 个取值，CSV 中包含全部。",
    noValue: "（无）",
    texts: "篇数",
    only: "以下仅统计{{field}}为“{{value}}”的文本",
    showAll: "显示全部",
    people: "成员",
  },
};

export const { t, useLocale } = defineStrings("dashboard", en, zh);
