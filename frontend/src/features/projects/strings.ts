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
    scheme: "Scheme of labels",
    starter: "Starter model",
    usualStarter: "The usual one",
  },
  about: {
    title: "About the corpus",
    hint: "Each release that you make from now on carries these, in its data card and its manifest.",
    name: "Project name",
    description: "Description",
    descriptionHint: "What the texts are, where they come from and under which terms. In Markdown.",
    licence: "Licence",
    licenceHint: "Choose one, or type your own.",
    citation: "Citation",
    citationHint: "BibTeX, or any text.",
  },
  settings: {
    archive: "Archive",
    archiveHint: "An archived project can be read and released, but takes no work or imports.",
    reopen: "Reopen",
    delete: "Delete the project",
    deleteHint: "To keep it readable, archive it instead.",
    deleteAsk: "Delete…",
    deleteGoes:
      "All its texts, withdrawn ones too, are deleted with everyone’s work, and so are its guideline, uploads, model versions and releases.",
    deleteStays:
      "People’s accounts and the project’s log stay. So do backups, and files that were downloaded.",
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
    scheme: "标签体系",
    starter: "初始模型",
    usualStarter: "默认",
  },
  about: {
    title: "语料信息",
    hint: "此后生成的每个发布都会把这些信息写入数据卡和清单。",
    name: "项目名称",
    description: "简介",
    descriptionHint: "文本的内容、来源和使用条款。可用 Markdown。",
    licence: "许可协议",
    licenceHint: "从列表中选择，或自行填写。",
    citation: "引用方式",
    citationHint: "BibTeX 或任意文字。",
  },
  settings: {
    archive: "归档",
    archiveHint: "归档的项目可以查看和发布，但不再接受标注和导入。",
    reopen: "重新启用",
    delete: "删除项目",
    deleteHint: "如果还需要查看，请改为归档。",
    deleteAsk: "删除…",
    deleteGoes:
      "项目的全部文本（含已撤下的）、所有人的标注，以及标注规范、上传的文件、模型版本和发布都将被删除。",
    deleteStays: "成员的账号和项目日志会保留。备份和已下载的文件也不受影响。",
  },
};

export const { t, useLocale } = defineStrings("projects", en, zh);
