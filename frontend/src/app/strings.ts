import { defineStrings, type Translation } from "../i18n";

const en = {
  places: {
    texts: "Texts",
    quality: "Quality",
    models: "Models",
    publishing: "Publishing",
    setup: "Set-up",
  },
  pages: {
    items: "List",
    import: "Import",
    progress: "Progress",
    agreement: "Agreement",
    review: "Review",
    search: "Search",
    audit: "Audit",
    models: "Models",
    releases: "Releases",
    tables: "Tables",
    team: "Team",
    guideline: "Guideline",
    scheme: "Scheme",
    queue: "Queue and tutor",
    "pre-annotation": "Pre-annotation",
    settings: "Project",
    log: "Log",
  },
  queue: {
    empty: "Nothing is left for you just now.",
    archived: "This project is archived. It can be read, but not changed.",
  },
  menu: {
    projects: "Projects",
    places: "Places",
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
  places: {
    texts: "文本",
    quality: "质量",
    models: "模型",
    publishing: "发布",
    setup: "设置",
  },
  pages: {
    items: "列表",
    import: "导入",
    progress: "进度",
    agreement: "一致性",
    review: "审核",
    search: "检索",
    audit: "质检",
    models: "模型",
    releases: "发布版本",
    tables: "语料报表",
    team: "团队",
    guideline: "标注规范",
    scheme: "标签体系",
    queue: "队列与练习",
    "pre-annotation": "预标注",
    settings: "项目",
    log: "日志",
  },
  queue: {
    empty: "暂时没有需要您处理的文本了。",
    archived: "该项目已归档，只能查看，不能修改。",
  },
  menu: {
    projects: "项目",
    places: "项目导航",
    account: "我的账号",
    system: "后台进程与任务",
    logOut: "退出登录",
  },
  errors: {
    notFound: "页面不存在。",
    crashed: "页面出错了。您的修改已保留，刷新后即可继续。",
  },
};

export type PlaceName = keyof typeof en.places;
export type PageName = keyof typeof en.pages;

export const { t, useLocale } = defineStrings("app", en, zh);
