import { defineStrings, type Translation } from "../../i18n";

const en = {
  log: {
    title: "Log",
    deleted: "Logs of deleted projects",
    hint: "Who withdrew, corrected, renamed or deleted what.",
    empty: "Nothing yet.",
    commandLine: "The command line or the server",
  },
};

const zh: Translation<typeof en> = {
  log: {
    title: "操作记录",
    deleted: "已删除项目的操作记录",
    hint: "谁撤回、更正、更名或删除了什么。",
    empty: "暂无记录。",
    commandLine: "命令行或服务器",
  },
};

export const { t, useLocale } = defineStrings("log", en, zh);
