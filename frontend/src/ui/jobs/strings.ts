import { defineStrings, type Translation } from "../../i18n";

const en = {
  jobs: {
    stage: {
      download: "Downloading the encoder, which happens only once: {{amount}} MB",
      encode: "Encoding texts: {{amount}}",
      train: "Training: {{amount}}",
      evaluate: "Scoring on the held-out items: {{amount}}",
      calibrate: "Calibrating confidences, epoch {{amount}}",
      predict: "Pre-annotating: {{amount}}",
      import: "Reading: {{amount}}",
      export: "Writing: {{amount}}",
      change: "Changing: {{amount}}",
      delete: "Deleting: {{amount}}",
      clean: "Clearing files and the database’s free space…",
    },
    outcome: {
      held_out: "Held out",
      imported: "Imported",
      duplicate: "Duplicate",
      refused: "Refused",
      predicted: "Pre-annotated",
      failed: "Failed",
      trained: "Learned from",
      exported: "Exported",
      disputed: "Disputed",
      incomplete: "Waiting",
      flagged: "Flagged",
      empty_part: "Empty part",
      answers: "Annotators’ answers",
    },
    waiting: "Waiting for a worker…",
    noWorker: "No worker is running. This starts as soon as one is.",
    byHand: "You can still annotate by hand.",
    epoch: "Epoch {{number}}",
    heldOutLoss: "Held out: {{first}} → {{last}}",
  },
};

const zh: Translation<typeof en> = {
  jobs: {
    stage: {
      download: "正在下载编码器（仅需一次）：{{amount}} MB",
      encode: "正在编码文本：{{amount}}",
      train: "正在训练：{{amount}}",
      evaluate: "正在用留出文本评测：{{amount}}",
      calibrate: "正在校准置信度，轮次：{{amount}}",
      predict: "正在预标注：{{amount}}",
      import: "正在读取：{{amount}}",
      export: "正在写出：{{amount}}",
      change: "正在修改：{{amount}}",
      delete: "正在删除：{{amount}}",
      clean: "正在清理文件和数据库的空闲空间…",
    },
    outcome: {
      held_out: "已留出",
      imported: "已导入",
      duplicate: "重复",
      refused: "未导入",
      predicted: "已预标注",
      failed: "失败",
      trained: "用于训练",
      exported: "已导出",
      disputed: "有分歧",
      incomplete: "未答完",
      flagged: "有疑问",
      empty_part: "空的子集",
      answers: "个人答案",
    },
    waiting: "正在等待后台进程…",
    noWorker: "没有正在运行的后台进程。后台进程启动后，任务会自动开始。",
    byHand: "您仍可手动标注。",
    epoch: "第 {{number}} 轮",
    heldOutLoss: "留出集：{{first}} → {{last}}",
  },
};

export const { t, useLocale } = defineStrings("jobs", en, zh);
