// Only what several folders say. The rest is in the strings.ts of each folder.
import type { Translation } from "./types";

export const en = {
  common: {
    pageTitle: "{{page}} · Wenmai",
    loading: "Loading",
    close: "Close",
    cancel: "Cancel",
    retry: "Try again",
    home: "Go to Wenmai’s first page",
    older: "Show older",
    save: "Save",
    saved: "Saved",
    copy: "Copy",
    copied: "Copied",
    automatic: "Automatic",
    name: "Name",
    create: "Create",
    shownOnce: "Copy it now. It is not shown again.",
    undo: "Undo",
    redo: "Redo",
    comment: "Comment",
    usePrediction: "Use prediction",
    review: "Review",
  },
  errors: {
    offline: "The server cannot be reached. Check that Wenmai is running.",
    server: "The server failed with status {{status}}. Its log has the details.",
    timeout: "The server took too long to answer. Try again.",
  },
  status: {
    new: "Waiting",
    predicted: "Pre-annotated",
    started: "In progress",
    disputed: "Disputed",
    finished: "Finished",
  },
  jobs: {
    kind: {
      import: "Import",
      predict: "Pre-annotation",
      train: "Retraining",
      export: "Export",
      bulk: "Changing many texts",
      undo_import: "Undoing an import",
      erase: "Erasure",
      delete_project: "Deleting the project",
    },
    status: {
      queued: "Queued",
      running: "Running",
      succeeded: "Done",
      failed: "Failed",
      cancelled: "Cancelled",
    },
  },
  team: {
    roles: {
      admin: "Admin",
      reviewer: "Reviewer",
      annotator: "Annotator",
    },
  },
  models: {
    version: "Version {{number}}",
  },
};

export const zh: Translation<typeof en> = {
  common: {
    pageTitle: "{{page}} · 文脉",
    loading: "加载中",
    close: "关闭",
    cancel: "取消",
    retry: "重试",
    home: "前往文脉首页",
    older: "显示更早的",
    save: "保存",
    saved: "已保存",
    copy: "复制",
    copied: "已复制",
    automatic: "自动",
    name: "名称",
    create: "创建",
    shownOnce: "请立即复制，之后不会再显示。",
    undo: "撤销",
    redo: "重做",
    comment: "说明",
    usePrediction: "恢复为预测",
    review: "审核",
  },
  errors: {
    offline: "无法连接服务器，请确认文脉正在运行。",
    server: "服务器出错（状态码 {{status}}），详情见服务器日志。",
    timeout: "服务器响应超时，请重试。",
  },
  status: {
    new: "待预标注",
    predicted: "已预标注",
    started: "标注中",
    disputed: "有分歧",
    finished: "已完成",
  },
  jobs: {
    kind: {
      import: "导入",
      predict: "预标注",
      train: "重新训练",
      export: "导出",
      bulk: "批量修改",
      undo_import: "撤销导入",
      erase: "永久删除",
      delete_project: "删除项目",
    },
    status: {
      queued: "排队中",
      running: "进行中",
      succeeded: "已完成",
      failed: "失败",
      cancelled: "已取消",
    },
  },
  team: {
    roles: {
      admin: "管理员",
      reviewer: "审核员",
      annotator: "标注员",
    },
  },
  models: {
    version: "版本 {{number}}",
  },
};
