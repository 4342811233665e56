import { defineStrings, type Translation } from "../../i18n";

const en = {
  projects: {
    title: "Projects",
    new: "New project",
    kind: "What will you annotate?",
    none: "You are not in any project yet.",
    completion: "{{done}} of {{total}} finished",
  },
};

const zh: Translation<typeof en> = {
  projects: {
    title: "项目",
    new: "新建项目",
    kind: "标注任务",
    none: "您还没有加入任何项目。",
    completion: "已完成 {{done}} 篇，共 {{total}} 篇",
  },
};

export const { t, useLocale } = defineStrings("projects", en, zh);
