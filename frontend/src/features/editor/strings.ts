import { defineStrings, type Translation } from "../../i18n";

const en = {
  work: {
    back: "Back to the project",
    submit: "Submit",
    next: "Next",
    skip: "Skip",
    blind:
      "This one is annotated without the model's prediction, to measure how far it sways people.",
    locks: {
      reviewed: "A reviewer has approved this version. It can no longer be changed here.",
      taken: "Someone else has this one. Their work is not shown: any labels here are the model's.",
    },
    details: "File and metadata",
    noPrediction: "The model has not read this yet. You can wait, or start by hand.",
    outdated:
      "An admin changed this article's paragraphs after you opened it, so its tree starts afresh.",
    reopen: "Open it again",
    untouched: "Not started",
    imported: "Imported as finished",
    saving: "Saving…",
    saved: "Draft saved",
    submitted: "Submitted",
    changed: "Saved; submit again to update",
    offline: "Not saved yet",
    conflict: "Not saved",
    refused: "Not saved",
    offlineHint:
      "The server cannot be reached. Your edits are kept in this browser and are sent when it is back.",
    keep: {
      mine: "Keep this version",
      theirs: "Load the other version",
    },
    source: "File",
    guideline: "Guideline",
  },
  notes: {
    flag: "Flag",
    flagHint: "Reviewers see it. The text stays out of the queue until the flag is cleared.",
    flagged: "Flagged by {{author}}:",
    sentBack: "Sent back by {{author}} to {{recipient}}:",
    clear: "Clear flag",
  },
  history: {
    title: "History",
    none: "Nothing has been saved yet.",
    draft: "Draft",
    submitted: "Submitted",
    approved: "Approved",
    imported: "Imported",
    older: "Show older",
    restore: "Restore this version",
    restoreHint: "It becomes your newest draft. No version is lost.",
  },
  review: {
    approve: "Approve",
  },
  queue: {
    start: "Annotate",
    review: "Review {{count}} disputed",
  },
};

const zh: Translation<typeof en> = {
  work: {
    back: "返回项目",
    submit: "提交",
    next: "下一篇",
    skip: "跳过",
    blind: "这一篇不显示模型的预测，以便衡量预测对标注的影响。",
    locks: {
      reviewed: "审核员已通过这一版本，此处不能再修改。",
      taken: "这一篇由其他人负责。此处不显示他们的标注；如有标签，均为模型的预测。",
    },
    details: "来源与元数据",
    noPrediction: "模型尚未处理这篇文本。您可以稍等，也可以直接手动标注。",
    outdated: "您打开之后，管理员调整了这篇文章的分段，篇章树需要重新标注。",
    reopen: "重新打开",
    untouched: "尚未开始",
    imported: "导入的已完成标注",
    saving: "正在保存…",
    saved: "草稿已保存",
    submitted: "已提交",
    changed: "已保存，再次提交后生效",
    offline: "尚未保存",
    conflict: "未保存",
    refused: "未保存",
    offlineHint: "无法连接服务器。您的修改已保留在本浏览器中，连接恢复后会自动保存。",
    keep: {
      mine: "保留此处的版本",
      theirs: "载入另一处的版本",
    },
    source: "文件",
    guideline: "标注规范",
  },
  notes: {
    flag: "标记疑问",
    flagHint: "审核员可以看到。疑问清除之前，这篇文本不会再被分发。",
    flagged: "{{author}} 的疑问：",
    sentBack: "{{author}} 退回给 {{recipient}}：",
    clear: "清除疑问",
  },
  history: {
    title: "历史版本",
    none: "还没有保存过任何版本。",
    draft: "草稿",
    submitted: "已提交",
    approved: "已通过",
    imported: "导入",
    older: "更早的版本",
    restore: "恢复此版本",
    restoreHint: "它会成为您最新的草稿，其他版本都会保留。",
  },
  review: {
    approve: "通过",
  },
  queue: {
    start: "开始标注",
    review: "审核 {{count}} 篇分歧",
  },
};

export const { t, useLocale } = defineStrings("editor", en, zh);
