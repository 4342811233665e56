import { defineStrings, type Translation } from "../../i18n";

const en = {
  report: {
    unused_labels: "Labels not taken",
    overlap: "Parts overlap",
    warning: "To check",
    similar: "Near-duplicate",
    left_out: "Partly left out",
    adopted: "Project set up",
    unfinished: "Unfinished",
    capped: "Only the first {{limit}} of each sort are listed.",
  },
};

const zh: Translation<typeof en> = {
  report: {
    unused_labels: "标注未导入",
    overlap: "子集重叠",
    warning: "请核对",
    similar: "近似重复",
    left_out: "有略去内容",
    adopted: "项目设置",
    unfinished: "未完成",
    capped: "每类只列出前 {{limit}} 条。",
  },
};

export const { useLocale } = defineStrings("report", en, zh);
