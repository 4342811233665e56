import { defineStrings, type Translation } from "../../i18n";

const en = {
  items: {
    all: "All",
    search: "Search titles and file names",
    noMatch: "Nothing matches.",
    title: "Title",
    source: "File",
    status: "Status",
    model: "Model",
    people: "People",
    anyone: "Anyone",
    mark: "Mark",
    anyMark: "Any mark",
    marks: {
      flagged: "Flagged",
      double: "For two people",
      blind: "No prediction",
      skipped: "Skipped",
    },
    submitted: "Submitted",
  },
  bulk: {
    hint: "Select texts to act on them",
    page: "Select this page",
    one: "Select {{title}}",
    selected: "{{count}} selected",
    all: "Select all {{count}}",
    assign: "Assign to",
    unassign: "Unassign",
    double: "Two people",
    single: "One person",
    unflag: "Clear flags",
    outcome: "Changed {{changed}} of {{matched}}",
  },
};

const zh: Translation<typeof en> = {
  items: {
    all: "全部",
    search: "搜索标题或文件名",
    noMatch: "没有符合条件的内容。",
    title: "标题",
    source: "文件",
    status: "状态",
    model: "模型",
    people: "人员",
    anyone: "所有人",
    mark: "标记",
    anyMark: "不限标记",
    marks: {
      flagged: "有疑问",
      double: "双人标注",
      blind: "不显示预测",
      skipped: "被跳过",
    },
    submitted: "已提交",
  },
  bulk: {
    hint: "勾选文本后可批量操作",
    page: "选择本页",
    one: "选择{{title}}",
    selected: "已选 {{count}} 篇",
    all: "选择全部 {{count}} 篇",
    assign: "分配给",
    unassign: "取消分配",
    double: "双人标注",
    single: "单人标注",
    unflag: "清除疑问",
    outcome: "{{matched}} 篇中有 {{changed}} 篇已更改",
  },
};

export const { t, useLocale } = defineStrings("items", en, zh);
