import { defineStrings, type Translation } from "../../i18n";

const en = {
  import: {
    upload: "Upload files",
    drop: "Drop files here, or click to choose them",
    limit: "Up to {{limit}} MB at a time",
    preview: "Preview",
    tooLarge: "These files come to over {{limit}} MB. Upload them in parts.",
    title: "Title (optional)",
    pastedName: "pasted",
  },
  preview: {
    hint: "This is how the files were read. Nothing is in the project yet.",
    start: "Import",
    gold: "Take the labels in the files as finished work",
    goldHint: "For a corpus that you already have. Otherwise its labels are left out.",
    files: "Files",
    unread: "Refused",
    partly: "In part",
    labelled: "Labelled",
    untitled: "No title",
    moreFiles: "More files follow. They are imported too.",
    moreDocuments: "The file goes on. All of it is imported.",
    moreLines: "… and {{more}} more",
    options: {
      encoding: "Encoding",
      text_column: "Text column",
    },
    found: "Automatic ({{found}})",
    share: "Use for all files",
  },
};

const zh: Translation<typeof en> = {
  import: {
    upload: "上传文件",
    drop: "将文件拖到这里，或点击选择",
    limit: "每次不超过 {{limit}} MB",
    preview: "预览",
    tooLarge: "这些文件合计超过 {{limit}} MB，请分批上传。",
    title: "标题（可选）",
    pastedName: "粘贴",
  },
  preview: {
    hint: "以下是文件的读取结果，尚未存入项目。",
    start: "导入",
    gold: "将文件中的标注作为已完成的标注",
    goldHint: "适用于已有的语料库；不勾选则只导入文本。",
    files: "文件",
    unread: "无法读取",
    partly: "部分有误",
    labelled: "含标注",
    untitled: "无标题",
    moreFiles: "还有更多文件，将一并导入。",
    moreDocuments: "该文件还有更多内容，将全部导入。",
    moreLines: "……其余 {{more}} 条从略",
    options: {
      encoding: "编码",
      text_column: "正文所在列",
    },
    found: "自动（{{found}}）",
    share: "应用于所有文件",
  },
};

export const { t, useLocale } = defineStrings("importing", en, zh);
