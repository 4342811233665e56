import { defineStrings, type Translation } from "../../i18n";

const en = {
  projects: {
    title: "Projects",
    new: "New project",
    kind: "What will you annotate?",
    none: "You are not in any project yet.",
    completion: "{{done}} of {{total}} finished",
    archived: "Archived",
    noModel: "Start without a model",
    noModelHint: "Nothing is pre-annotated until you train or upload one.",
  },
  settings: {
    name: "Project name",
    archive: "Archive",
    archiveHint: "An archived project can be read and released, but takes no work or imports.",
    reopen: "Reopen",
  },
};

const zh: Translation<typeof en> = {
  projects: {
    title: "项目",
    new: "新建项目",
    kind: "标注任务",
    none: "您还没有加入任何项目。",
    completion: "已完成 {{done}} 篇，共 {{total}} 篇",
    archived: "已归档",
    noModel: "不使用初始模型",
    noModelHint: "在训练或上传模型之前，不做预标注。",
  },
  settings: {
    name: "项目名称",
    archive: "归档",
    archiveHint: "归档的项目可以查看和发布，但不再接受标注和导入。",
    reopen: "重新启用",
  },
};

export const { t, useLocale } = defineStrings("projects", en, zh);
