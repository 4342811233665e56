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
  },
  next: {
    title: "Next for you",
    returned_one: "1 answer was sent back to you.",
    returned_other: "{{count}} answers were sent back to you.",
    review_one: "1 text waits for review.",
    review_other: "{{count}} texts wait for review.",
    held_one: "You have 1 text to finish.",
    held_other: "You have {{count}} texts to finish.",
    free: "The next text is ready for you.",
    flagged_one: "1 text is flagged.",
    flagged_other: "{{count}} texts are flagged.",
    release: "Every text is finished.",
    nothing: "Nothing is left for you just now.",
    annotate: "Annotate",
    reviewDisputed: "Review {{count}} disputed",
    reviewAll: "Review {{count}} waiting",
    go: { releases: "Make a release", review: "See the flags" },
  },
  queue: {
    empty: "That queue is empty now.",
    archived: "This project is archived. It can be read, but not changed.",
  },
  menu: {
    projects: "Projects",
    places: "Places",
    account: "Your account and work",
    system: "Server and accounts",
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
  },
  next: {
    title: "您的下一步",
    returned_other: "有 {{count}} 份答案被退回，请修改。",
    review_other: "有 {{count}} 篇文本等待审核。",
    held_other: "您还有 {{count}} 篇文本未完成。",
    free: "下一篇文本已就绪。",
    flagged_other: "有 {{count}} 篇文本被标为有疑问。",
    release: "所有文本均已完成。",
    nothing: "暂时没有需要您处理的文本了。",
    annotate: "开始标注",
    reviewDisputed: "审核 {{count}} 篇分歧",
    reviewAll: "审核 {{count}} 篇待审文本",
    go: { releases: "发布语料", review: "查看疑问" },
  },
  queue: {
    empty: "该队列已清空。",
    archived: "该项目已归档，只能查看，不能修改。",
  },
  menu: {
    projects: "项目",
    places: "项目导航",
    account: "我的账号与工作量",
    system: "服务器与账号",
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
