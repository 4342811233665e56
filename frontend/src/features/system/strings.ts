import { defineStrings, type Translation } from "../../i18n";

const en = {
  system: {
    title: "Workers and jobs",
    noScheduler: "No scheduler is running, so a job that is lost will not be started again.",
    queue: {
      files: "Import and export",
      predict: "Pre-annotation",
      train: "Retraining",
    },
    served_one: "{{count}} worker",
    served_other: "{{count}} workers",
    unserved: "No worker",
    since: "Waiting since {{time}}",
    workers: "Workers",
    workersHint: "The job of a worker that falls silent goes back to its queue.",
    column: {
      name: "Host and process",
      takes: "Takes",
      device: "Device",
      heartbeat: "Last heartbeat",
      doing: "Doing",
    },
    scheduler: "Scheduler",
    secondsAgo: "{{seconds}} s ago",
    minutesAgo: "{{minutes}} min ago",
    silent: "Silent",
    idle: "Idle",
    job: "Job {{id}}: {{kind}}",
    failed: "Failed jobs",
    failedHint: "The logs name each job by its number.",
    none: "No failed job is waiting to be tried again.",
  },
};

const zh: Translation<typeof en> = {
  system: {
    title: "后台进程与任务",
    noScheduler: "调度进程未运行，丢失的任务不会重新开始。",
    queue: {
      files: "导入与导出",
      predict: "预标注",
      train: "重新训练",
    },
    served_other: "{{count}} 个进程",
    unserved: "没有进程",
    since: "自 {{time}} 起等待",
    workers: "后台进程",
    workersHint: "进程失联后，它的任务会重新排队。",
    column: {
      name: "主机与进程",
      takes: "负责",
      device: "设备",
      heartbeat: "最近心跳",
      doing: "当前任务",
    },
    scheduler: "调度",
    secondsAgo: "{{seconds}} 秒前",
    minutesAgo: "{{minutes}} 分钟前",
    silent: "失联",
    idle: "空闲",
    job: "任务 {{id}}：{{kind}}",
    failed: "失败的任务",
    failedHint: "可按任务编号查找日志。",
    none: "没有等待重试的失败任务。",
  },
};

export const { t, useLocale } = defineStrings("system", en, zh);
