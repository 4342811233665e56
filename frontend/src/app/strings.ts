import { defineStrings, type Translation } from "../i18n";

const en = {
  tabs: {
    search: "Search",
    audit: "Audit",
    statistics: "Tables",
    guideline: "Guideline",
    scheme: "Scheme",
    dashboard: "Dashboard",
    import: "Import",
    team: "Team",
    models: "Models",
    releases: "Releases",
    settings: "Settings",
  },
  queue: {
    empty: "Nothing is left for you just now.",
    archived: "This project is archived. It can be read, but not changed.",
  },
  menu: {
    projects: "Projects",
    account: "Your account",
    system: "Workers and jobs",
    logOut: "Log out",
  },
  errors: {
    notFound: "There is no such page.",
    crashed: "This page ran into an error. Your edits are kept; reload it to go on.",
  },
};

const zh: Translation<typeof en> = {
  tabs: {
    search: "检索",
    audit: "质检",
    statistics: "语料报表",
    guideline: "标注规范",
    scheme: "标签体系",
    dashboard: "统计",
    import: "导入",
    team: "团队",
    models: "模型",
    releases: "发布",
    settings: "设置",
  },
  queue: {
    empty: "暂时没有需要您处理的文本了。",
    archived: "该项目已归档，只能查看，不能修改。",
  },
  menu: {
    projects: "项目",
    account: "我的账号",
    system: "后台进程与任务",
    logOut: "退出登录",
  },
  errors: {
    notFound: "页面不存在。",
    crashed: "页面出错了。您的修改已保留，刷新后即可继续。",
  },
};

export const { t, useLocale } = defineStrings("app", en, zh);
